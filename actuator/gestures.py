"""Turning a stroke's points into timed touches, the same way on every device."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise
from typing import Protocol

from actuator.device import DeviceError, GoOn, Point, Style
from actuator.signals import deferred_signals

Spot = tuple[int, int]  # a point in the screen's own units

EVENT_GAP = 0.04  # seconds; a longer rest is filled with more moves, in case one is lost
STRAIGHT = math.radians(15)  # a smaller turn is rounding; a hex board's gentlest is 60 degrees
LAST_STEPS = 2  # swipes break this far from the end, where a caller wants a last look


class Finger(Protocol):
    """A device's raw touches."""

    def press(self, spot: Spot) -> None: ...
    def move(self, spot: Spot) -> None: ...
    def lift(self, spot: Spot) -> None: ...
    def tap(self, spot: Spot, pace: float) -> None: ...
    def swipe(self, run: Sequence[Spot], pace: float) -> None: ...


def perform(finger: Finger, spots: Sequence[Spot], style: Style, pace: float, go_on: GoOn) -> bool:
    """Draw through `spots` in the given style. Returns whether the end was reached."""
    if style == "drag":
        return trace(finger, spots, pace, go_on)
    if style == "tap" or len(spots) == 1:
        for index, spot in enumerate(spots):
            if not go_on(index):
                return False
            finger.tap(spot, pace)
        return True
    for first, last in straight_runs(spots):
        if not go_on(first + 1 if first else 0):
            return False
        finger.swipe(spots[first : last + 1], pace)
    return True


def trace(finger: Finger, spots: Sequence[Spot], pace: float, go_on: GoOn = lambda _: True) -> bool:
    """One unbroken drag. Games look once a frame, so the finger rests on every spot."""
    if not go_on(0):
        return False
    quickest = math.inf
    at = spots[0]
    with deferred_signals() as stop, _lifting(lambda: finger.lift(at)):
        for index, at in enumerate(spots):
            # No later move makes up for the last one, so that is always sent twice.
            events = max(math.ceil(pace / EVENT_GAP), 1 + (0 < index == len(spots) - 1))
            for event in range(events):
                sent = time.monotonic()
                if index == event == 0:
                    finger.press(at)
                else:  # a move to where the finger already is would be swallowed
                    finger.move((at[0] + event % 2, at[1]))
                landed = time.monotonic()
                quickest = min(quickest, landed - sent)
                moving_on = event == events - 1 and index + 1 < len(spots)
                if stop or (moving_on and not go_on(index + 1)):
                    return False
                # The next event needs `quickest` to land, which is part of this rest.
                time.sleep(max(0, landed + pace / events - quickest - time.monotonic()))
        go_on(len(spots))  # the answer changes nothing: the finger lifts
    time.sleep(pace)  # or the game may never see a frame with the finger up
    return True


@contextmanager
def _lifting(lift: Callable[[], None]) -> Iterator[None]:
    """A `finally` in which a lift that fails as well does not hide the first cause."""
    try:
        yield
    except BaseException:
        with suppress(DeviceError):
            lift()
        raise
    lift()


def straight_runs(points: Sequence[Point]) -> list[tuple[int, int]]:
    """The indices of the first and the last point of each straight stretch."""
    headings = [math.atan2(b[1] - a[1], b[0] - a[0]) for a, b in pairwise(points)]
    turns = {
        index
        for index, (before, after) in enumerate(pairwise(headings), start=1)
        if abs(math.remainder(after - before, math.tau)) > STRAIGHT
    }
    last = len(points) - 1
    return list(pairwise(sorted({0, *turns, max(0, last - LAST_STEPS), last})))
