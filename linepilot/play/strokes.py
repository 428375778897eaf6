"""Choosing where the finger goes. A route is the cells that it visits; one cell is a tap."""

from __future__ import annotations

from itertools import pairwise

from actuator.device import Stroke
from linepilot.play.lines import Lines
from solver.puzzle import Path, Puzzle
from vision.reading import Reading
from vision.render.curves import is_warp, towards

_WARP_EXIT = 0.75  # pitches beyond a border cell's centre: inside the ghost cell that lies there


def link_route(puzzle: Puzzle, path: Path, *, other_end: bool) -> Path:
    """By default it begins with a warp rather than end with one, where a lost move goes unseen."""
    return path[::-1] if is_warp(puzzle, *path[-2:]) != other_end else path


def fill_route(lines: Lines, *, afresh: bool) -> Path:
    """From the head of the line, back to where it left the solution, and on to the end."""
    (path,) = lines.level.paths
    if afresh:
        return path
    shared = min(lines.reach(path), len(path) - 1)
    detour = lines.detour(path)
    while not detour and shared > 1 and path[shared - 1] not in lines.level.plain:
        shared -= 1  # a number looks the same whether or not the line has reached it
    return detour[::-1] + path[shared - 1 :]


def stray_ends(lines: Lines) -> list[Path]:
    """A tap on each node whose line has left its path. That clears the line.

    It must go first, because in some games a line stops at another instead of cutting it.
    """
    paths = lines.level.paths if lines.level.puzzle.game == "link" else ()
    ways = [way for path in paths if lines.is_missing(path) for way in (path, path[::-1])]
    return [way[:1] for way in ways if lines.detour(way) and lines.is_clear(way[:1])]


def split_at_warps(puzzle: Puzzle, route: Path) -> tuple[Path, ...]:
    """The finger lifts at a warp. The cell beyond it ends one piece and begins the next."""
    cuts = [i for i, step in enumerate(pairwise(route), start=1) if is_warp(puzzle, *step)]
    # A warp that leads onto the last cell finishes the route; a press there would clear the line.
    bounds = sorted({0, *cuts, len(route) - 1})
    return tuple(route[first : last + 1] for first, last in pairwise(bounds)) or (route,)


def stroke_of(reading: Reading, piece: Path) -> Stroke:
    """A piece that ends beyond a warp takes the finger just off the board."""
    points = [reading.centres[cell] for cell in piece]
    if len(piece) > 1 and is_warp(reading.puzzle, *piece[-2:]):
        width, height = reading.size
        x, y = towards(points[-2], points[-1], -_WARP_EXIT * reading.pitch)
        points[-1] = min(max(x, 1), width - 2), min(max(y, 1), height - 2)
    return Stroke(tuple(points), reading.size)
