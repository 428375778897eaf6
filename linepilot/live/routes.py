"""Choosing what to draw. A route is the cells that the finger visits; one cell is a tap."""

from __future__ import annotations

from itertools import pairwise

from actuator.device import Stroke
from linepilot.live.ink import Ink
from linepilot.live.level import Level
from solver.puzzle import Cell, Path, Puzzle
from vision.reading import Reading
from vision.render.curves import is_warp, towards

_WARP_EXIT = 0.75  # pitches beyond a border cell's centre: inside the ghost cell that lies there


def link_routes(level: Level, ink: Ink, lines: tuple[Path, ...] | None) -> list[Path]:
    """Clear the lines that are in the way, then draw each path that is not there.

    `lines` are those that the level came with, or None once we have drawn on it ourselves.
    """
    paths = level.solution.paths
    strays = set(ink.foreign.values()) | {
        index
        for index, path in enumerate(paths)
        for line in lines or ()
        if line[0] in (path[0], path[-1]) and not set(line) <= set(path)
    }
    wanted = [
        path
        for index, path in enumerate(paths)
        if index in strays
        or ink.reach(path) < len(path)
        or not (lines is None or path in lines or path[::-1] in lines)
    ]
    # The win cannot come before the last bare cell, and it must not come with routes to go.
    wanted.sort(key=lambda path: not ink.bare.isdisjoint(path))
    # In some games a line stops at another instead of cutting it. A tap on a node clears its line.
    taps: list[Path] = [(paths[index][end],) for index in sorted(strays) for end in (0, -1)]
    return taps + [_oriented(level.puzzle, path) for path in wanted]


def fill_route(level: Level, line: Path) -> Path:
    """From the head of `line`, back to where it left the solution, and on to the end."""
    (path,) = level.solution.paths
    shared = next(
        (i for i, (a, b) in enumerate(zip(line, path, strict=False)) if a != b), len(line)
    )
    if shared == 0:
        return path
    shared = min(shared, len(path) - 1)
    return line[shared:][::-1] + path[shared - 1 :]


def nudge(level: Level, earlier: int) -> list[Path]:
    """For a board that looks finished while the game says nothing, each time a little more.

    The game may have missed the last lift; or a last step, which not every game shows; or more.
    """
    puzzle = level.puzzle
    paths = [_oriented(puzzle, path) for path in level.solution.paths]
    last_steps = [
        path[max(i for i, cell in enumerate(path[:-1]) if cell not in puzzle.bridges) :]
        for path in paths
        if len(path) > 1
    ]
    return (last_steps[-1:], last_steps, paths)[min(earlier, 2)]


def strokes(reading: Reading, route: Path) -> list[Stroke]:
    """At a warp the finger leaves the board, lifts, and picks the line up on the far side."""
    centres, (width, height) = reading.centres, reading.size
    runs = [[centres[route[0]]]]
    for a, b in pairwise(route):
        if is_warp(reading.puzzle, a, b):
            x, y = towards(centres[a], centres[b], -_WARP_EXIT * reading.pitch)
            runs[-1].append((min(max(x, 1), width - 2), min(max(y, 1), height - 2)))
            runs.append([])
        runs[-1].append(centres[b])
    if len(runs) > 1 and len(runs[-1]) == 1:
        runs.pop()  # the warp has joined the pair, and a press on the node would clear the line
    return [Stroke(tuple(run), reading.size) for run in runs]


def _oriented(puzzle: Puzzle, path: Path) -> Path:
    """Begin with a warp rather than end with one: there a lost move would go unseen."""
    ends_in_warp = puzzle.game == "link" and is_warp(puzzle, *path[-2:])
    return path[::-1] if ends_in_warp else path


def tail(route: Path) -> frozenset[Cell]:
    """The cells still to be drawn at the last look before a route ends."""
    return frozenset(route[-3:])
