"""Telling a new level from a finished one that is still on the screen."""

from __future__ import annotations

import math

from linepilot.live.attempts import Result
from linepilot.live.ink import read_ink
from linepilot.live.level import ALIKE, Level
from vision.reading import Pixels
from vision.screen.frames import around, likeness

_MOSTLY = 0.5  # of a board's cells; a banner leaves more in view
_SAME_PICTURE = 0.95  # correlation, which dimming does not lower
_A_PIECE = 0.8  # of its area, at most; with faint lines, two whole levels can correlate too
_HARDLY = 0.15  # of its cells; a banner hides fewer behind the colour of an empty one


def is_leftover(level: Level, last: Result | None) -> bool:
    """The same level with its lines gone is new: games do repeat themselves."""
    lines = level.reading.drawn
    if lines and read_ink(level, level.frame).complete:
        return True
    if last is None or level.frame.shape != last.frame.shape:
        return False
    old = last.level
    cells = old.plain & {cell for path in old.solution.paths for cell in path}
    then, now = old.colours(last.frame), old.colours(level.frame)
    bare = read_ink(old, level.frame).bare
    as_left = sum(math.dist(then[cell], now[cell]) < ALIKE for cell in cells - bare)
    if old.is_level_of(level.reading):
        return max(as_left, len(cells & set().union(*lines))) > _MOSTLY * len(cells)
    # What shows of a won board, beside a dialog or under a banner, can read as another level.
    if level.box.area < _A_PIECE * old.box.area and _shows_in(last.frame, level):
        return True
    return as_left > _MOSTLY * len(cells) and len(bare) < _HARDLY * len(cells)


def _shows_in(frame: Pixels, level: Level) -> bool:
    """Whether most cells look as they did in `frame`, dimming aside. A dialog may cut the rest."""
    squares = [around([at], level.reading.pitch / 2) for at in level.reading.centres.values()]
    same = sum(likeness(frame, level.frame, square) > _SAME_PICTURE for square in squares)
    return same > _MOSTLY * len(squares)
