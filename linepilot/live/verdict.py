"""Whether the screen says that a level is won.

A board that goes away proves nothing: an advert or a crash does that too. A board that was seen
drawn up to its last steps, and goes away on those steps, does.
"""

from __future__ import annotations

import math
import time
from collections.abc import Set
from typing import Literal

from actuator.device import Device
from linepilot.live.drawing import LAG, Drawing
from linepilot.live.ink import read_ink
from linepilot.live.level import ALIKE, Level
from solver.puzzle import Cell
from vision.reading import Pixels
from vision.screen.frames import around, changed_area, is_black

# The game answered a finished board; it is finished, and the game says nothing; or neither.
Verdict = Literal["announced", "complete", "unfinished"]

_ANSWER_SECONDS = 2.0  # that a game may take to begin its announcement
_BLACK_SECONDS = 10.0  # that it may stay black on the way there
_OVERTURNED = 0.25  # of the cells: more than a finger's glow or a head's last steps can recolour
_VIVID = 60  # levels of a channel; a banner changes pixels by more, a finished line's tint by less


def judge(device: Device, drawing: Drawing, tail: Set[Cell], *, silent: bool) -> Verdict:
    """Watch what follows the last touch. At the latest look only `tail` was left to draw.

    From a `silent` game no answer is awaited.
    """
    level, before = drawing.level, drawing.latest
    ink = read_ink(level, before)
    all_but_covered = ink.bare <= tail
    all_but_right = ink.is_right_but_for(tail)
    ours = tail if level.puzzle.game == "fill" else ink.bare  # in fill a head moves along too
    complete = False
    began = time.monotonic()
    while True:
        waited = time.monotonic() - began
        frame = device.capture()
        if is_black(frame) and waited < _BLACK_SECONDS:
            time.sleep(0.05)
            continue
        if all_but_covered and not complete and _cut_back(drawing, frame, tail):
            return "unfinished"
        if is_black(frame) or _overturned(level, before, frame, tail):
            if complete or (all_but_covered and not is_black(frame)):
                return "announced"
            if not level.is_on(frame, level.puzzle.cells):
                return "unfinished"
        ink = read_ink(level, frame)
        hidden = all_but_right and not ink.is_right_but_for(tail)  # as lines are by a banner
        if complete or ink.complete or hidden or (all_but_right and not ink.bare):
            if all_but_covered and _something_appeared(level, before, frame, ours):
                return "announced"
            if ink.complete and not complete:
                complete, all_but_covered, before, ours = True, True, frame, frozenset()
        if complete and silent:
            return "complete"
        if waited > (_ANSWER_SECONDS if all_but_covered else LAG):
            return "complete" if ink.complete else "unfinished"
        time.sleep(0.03)


def _cut_back(drawing: Drawing, frame: Pixels, tail: Set[Cell]) -> bool:
    """One line has lost its far part, and all else is as it was: the game refused a step."""
    level = drawing.level
    ink = read_ink(level, frame)
    paths = level.solution.paths
    lost = [path[ink.reach(path) :] for path in paths if ink.reach(path) < len(path)]
    same_level_again = ink.bare == level.plain and not drawing.fell_short
    return (
        len(lost) == 1
        and not same_level_again
        and not ink.bare <= tail
        and ink.bare == level.plain.intersection(lost[0])
        and level.is_on(frame, level.puzzle.cells)
    )


def _overturned(level: Level, before: Pixels, frame: Pixels, tail: Set[Cell]) -> bool:
    """Dimmed, covered, cleared or replaced."""
    if frame.shape != before.shape:
        return True
    then, now = level.colours(before), level.colours(frame)
    cells = level.puzzle.cells - tail
    changed = sum(math.dist(then[cell], now[cell]) > ALIKE for cell in cells)
    return changed > _OVERTURNED * len(cells)


def _something_appeared(level: Level, before: Pixels, frame: Pixels, ours: Set[Cell]) -> bool:
    """Anything above half a cell in size, on the board or off it, that we did not draw."""
    pitch, centres = level.reading.pitch, level.reading.centres
    cells = [around([centres[cell]], pitch / 2) for cell in ours]
    return changed_area(before, frame, ignoring=cells, by=_VIVID) > pitch**2 / 2
