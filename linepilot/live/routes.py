"""Where the finger goes. A press is the cells that it visits before it lifts; one cell is a tap."""

from __future__ import annotations

from itertools import pairwise, takewhile

from actuator.device import Stroke, Style
from actuator.gestures import straight_runs
from linepilot.live.level import steps_of
from linepilot.live.state import Attempt
from solver.puzzle import Path, border
from vision.reading import Reading
from vision.render.curves import is_warp, towards
from vision.screen.lines import Progress

_WARP_EXIT = 0.75  # pitches beyond a border cell's centre: inside the ghost cell that lies there


def presses(attempt: Attempt, path: Path, progress: Progress, style: Style | None) -> list[Path]:
    """The presses for the next try at a path. Each try differs, as games accept different ones."""
    reading, tries = attempt.level.reading, attempt.tries.get(path, 0)
    if reading.puzzle.game == "link":
        route = directed(reading, path, tries + 1)
        # A tap on a node clears its line. In some games a line stops at another.
        wrong = [line for line in reading.drawn if not steps_of(line) <= attempt.level.steps]
        taps = [route[:1]] if tries else [] if attempt.tries else [line[:1] for line in wrong]
        return taps + _split(reading, route, style)
    if tries:
        seen = progress.drawn - progress.assumed
        reach = len(list(takewhile(lambda step: border(*step) in seen, pairwise(path))))
        route = path if tries % 3 == 2 else path[min(reach, len(path) - 2) :]
    else:  # from the head of the player's line, back to where it left the solution, and on
        line = reading.drawn[0] if reading.drawn and reading.drawn[0][0] == path[0] else path[:1]
        shared = len(
            list(takewhile(lambda both: both[0] == both[1], zip(line, path, strict=False)))
        )
        route = line[shared:][::-1] + path[shared - 1 :]
    return _split(reading, route, style)


def directed(reading: Reading, path: Path, attempt: int) -> Path:
    """The way in which that attempt, counted from 1, draws a path. Link's go to and fro."""
    if reading.puzzle.game == "fill":
        return path
    # Draw a warp first rather than last, where a lost move would go unseen.
    return path[::-1] if is_warp(reading.puzzle, *path[-2:]) == (attempt % 2 == 1) else path


def _split(reading: Reading, route: Path, style: Style | None) -> list[Path]:
    """The finger lifts at a warp, and in a swipe at each corner. That cell begins the next press.

    A tap goes by the step that it makes, so that a picture can show whether it took.
    """
    if style == "tap":
        return [route[:1], *pairwise(route)]
    cuts = {i for i, step in enumerate(pairwise(route), start=1) if is_warp(reading.puzzle, *step)}
    # A warp that leads onto the last cell finishes the route; a press there would clear the line.
    pieces = [route[a : b + 1] for a, b in pairwise(sorted({0, *cuts, len(route) - 1}))]
    if style != "swipe":
        return pieces
    return [p[a : b + 1] for p in pieces for a, b in straight_runs(stroke_of(reading, p).points)]


def stroke_of(reading: Reading, cells: Path) -> Stroke:
    """The pixels to drag through. At a warp, the stroke ends just off the board."""
    points = [reading.centres[cell] for cell in cells]
    if len(cells) > 1 and is_warp(reading.puzzle, *cells[-2:]):
        width, height = reading.size
        x, y = towards(points[-2], points[-1], -_WARP_EXIT * reading.pitch)
        points[-1] = min(max(x, 1), width - 2), min(max(y, 1), height - 2)
    return Stroke(tuple(points), reading.size)
