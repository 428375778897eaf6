"""Getting from a win to the next level, by a point or by the pictures of buttons."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence

from actuator.device import Device, size_of
from linepilot.errors import InputError
from linepilot.live.settings import NextPoint
from linepilot.live.watch import STILL
from vision.reading import Pixels
from vision.screen.buttons import find_button
from vision.screen.frames import Box, around, changed_area

TAP_SECONDS = 0.06
_TAP_AGAIN = 1.5  # seconds after which a tap that changed nothing is taken as lost
_TAPS = 5  # on a point, after one win
_LATE_DIALOG = 2.0  # seconds to wait for a button to appear at the point, before tapping blind
_STRANGE_SCREEN = 10.0  # the same, where the point looks unlike the button of earlier levels
_POINT_REACH = 0.04  # of the frame's shorter side, around the point
_PULSE = 0.2  # share of a button's pixels that may glitter while it stays the same button
_SAME_SCREEN = 0.02  # share of a frame's pixels that may change, as a clock does


class Advancer:
    """Waits for the user or the game to bring the next level. Subclasses tap."""

    def won(self, board: Pixels) -> None:
        """A level that looked like this has been won."""

    def offer(self, frame: Pixels) -> None:
        """This frame has no level to play."""


class ByPictures(Advancer):
    def __init__(self, device: Device, pictures: Sequence[Pixels]) -> None:
        self._device = device
        self._pictures = pictures
        self._searched: Pixels | None = None
        self._found: Box | None = None
        self._tapped: tuple[Box, float] | None = None

    def won(self, board: Pixels) -> None:
        self._tapped = None

    def offer(self, frame: Pixels) -> None:
        began = time.monotonic()
        if self._searched is None or changed_area(self._searched, frame):
            boxes = (find_button(frame, picture) for picture in self._pictures)
            self._searched, self._found = frame, next(filter(None, boxes), None)
        box = self._found
        if box is None or self._just_tapped(box):
            return
        time.sleep(max(0, began + STILL - time.monotonic()))
        now = self._device.capture()
        if _alike(frame, now, box) or self._has_grown(now, box):
            self._device.tap(box.centre, TAP_SECONDS)
            self._tapped = box, time.monotonic()

    def _has_grown(self, frame: Pixels, box: Box) -> bool:
        """Whether a button that throbs, and so never holds still, is still on that spot."""
        reach = max(box.right - box.left, box.bottom - box.top)
        near = around([box.centre], 0.7 * reach)
        if self._searched is None or frame.shape != self._searched.shape:
            return False
        for found in filter(None, (find_button(near.cut(frame), each) for each in self._pictures)):
            centre = near.left + found.centre[0], near.top + found.centre[1]
            return math.dist(centre, box.centre) < 0.03 * reach
        return False

    def _just_tapped(self, box: Box) -> bool:
        if self._tapped is None:
            return False
        last, when = self._tapped
        same = math.dist(last.centre, box.centre) < (box.bottom - box.top) / 2
        return same and time.monotonic() - when < _TAP_AGAIN


class ByPoint(Advancer):
    """Taps on the first screen to settle after a win, and again only if that screen stays."""

    def __init__(self, device: Device, point: NextPoint) -> None:
        frame = device.capture()
        width, height = size_of(frame)
        if not (0 <= point.x < width and 0 <= point.y < height):
            raise InputError(
                f"the next button's point {point.x:g},{point.y:g} is outside the {width}x{height} "
                "capture. Count pixels from the top left corner of a `--dry-run` picture."
            )
        self._device = device
        self._point = point
        self._spot = around([point], _POINT_REACH * min(width, height))
        self._button: Pixels | None = None  # the frame on which the point was last tapped
        self._board: Pixels | None = None  # None while there is no win to follow up
        self._since = 0.0
        self._taps = 0

    def won(self, board: Pixels) -> None:
        self._board, self._since, self._taps = board, time.monotonic(), 0

    def offer(self, frame: Pixels) -> None:
        if self._board is None or self._taps == _TAPS:
            return
        if time.monotonic() - self._since < self._delay(frame, self._board):
            return
        time.sleep(STILL)
        if _alike(frame, self._device.capture(), self._spot):
            self._device.tap(self._point, TAP_SECONDS)
            self._button, self._since, self._taps = frame, time.monotonic(), self._taps + 1

    def _delay(self, frame: Pixels, board: Pixels) -> float:
        known = self._button is not None and _alike(self._button, frame, self._spot)
        if self._taps:
            assert self._button is not None
            moved_on = changed_area(self._button, frame) > _SAME_SCREEN * frame[..., 0].size
            return _TAP_AGAIN if known and not moved_on else math.inf
        if _alike(board, frame, self._spot):
            return _LATE_DIALOG
        return 0 if known or self._button is None else _STRANGE_SCREEN


class ByPicking(Advancer):
    """Asks for the button once a screen without a level has settled, then goes by its picture."""

    def __init__(self, device: Device, pick: Callable[[Pixels], Pixels]) -> None:
        self._device = device
        self._pick = pick
        self._since = time.monotonic()
        self._picked: ByPictures | None = None

    def won(self, board: Pixels) -> None:
        self._since = time.monotonic()
        if self._picked:
            self._picked.won(board)

    def offer(self, frame: Pixels) -> None:
        if self._picked:
            self._picked.offer(frame)
        elif time.monotonic() - self._since > _LATE_DIALOG:
            self._picked = ByPictures(self._device, [self._pick(frame)])


def _alike(before: Pixels, after: Pixels, box: Box) -> bool:
    if before.shape != after.shape or not box.cut(after).size:
        return False
    return changed_area(before, after, box) <= _PULSE * box.cut(after)[..., 0].size
