"""`--next X,Y`: telling when the button, and not an advert, is at that point."""

from __future__ import annotations

from typing import NamedTuple

from actuator.device import size_of
from linepilot.errors import InputError
from linepilot.play.finders.base import ButtonFinder, Find, is_new
from linepilot.play.observation import Button, Capture, Focus, Observation
from linepilot.play.request import NextPoint
from vision.reading import Pixels
from vision.screen.frames import PixelBox, around, changed_share

_REACH = 0.06  # of the frame's shorter side, around the point
_GLITTER = 0.2  # share of a button's pixels that may change while it stays the same button
_SAME_WORDS = 0.03  # the same, where only its words tell it from an advert's button


class _Appearance(NamedTuple):
    frame: Pixels
    over_level: bool

    def matches(self, other: _Appearance, box: PixelBox) -> bool:
        allowed = _GLITTER if self.over_level else _SAME_WORDS
        alike = changed_share(self.frame, other.frame, box) <= allowed
        return alike and self.over_level == other.over_level


class PointFinder(ButtonFinder):
    """Tells how the screen looks at the point, and learns the look that has led to a level."""

    def __init__(self, point: NextPoint) -> None:
        self._point = point
        self._resting: Capture | None = None  # the first of the frames that look alike there
        self._latest: _Appearance | None = None
        self._tapped: _Appearance | None = None
        self._learnt: _Appearance | None = None

    def find(self, capture: Capture, focus: Focus, seen: Observation) -> Find:
        frame, (x, y) = capture.frame, self._point
        width, height = size_of(frame)
        if not (0 <= x < width and 0 <= y < height):
            if self._resting:
                return Find()  # the screen has turned
            raise InputError(
                f"the next button's point {x:g},{y:g} is outside the {width}x{height} "
                "capture. Count pixels from the top left corner of a `--dry-run` picture."
            )
        box = around([self._point], _REACH * min(width, height))
        if self._resting is None or changed_share(self._resting.frame, frame, box) > _GLITTER:
            self._resting = capture
        if focus.button == "no" or focus.level is None:
            return Find()
        self._latest = _Appearance(frame, seen.over_level)
        button = Button(
            f"the point {x:g},{y:g}",
            (x, y),
            self._resting.began,
            steady=True,
            new=is_new(box, capture, focus),
            proves_win=True,
            recognised=self._learnt is not None and self._learnt.matches(self._latest, box),
        )
        return Find(button)

    def tapped(self, button: Button) -> None:
        self._tapped = self._latest

    def level_began(self) -> None:
        self._learnt, self._tapped = self._tapped or self._learnt, None
