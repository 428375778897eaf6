"""Drawing routes with an eye on the screen, in case the board goes from under the finger."""

from __future__ import annotations

import time
from collections.abc import Sequence
from functools import partial

from actuator.device import Device, Stroke
from actuator.gestures import LAST_STEPS
from linepilot.live.ink import read_ink
from linepilot.live.level import Level
from linepilot.live.routes import strokes, tail
from solver.puzzle import Cell, Path
from vision.reading import Pixels, Point
from vision.screen.frames import is_black

LAG = 0.5  # seconds that a mirrored screen may run behind the finger
_LOOKING_SHARE = 0.1  # of the time, at most: a phone takes half a second over each capture
_QUICK_GLANCE = 0.05  # seconds; one this cheap precedes every press
_GLANCE_GAP = 0.15  # seconds between glances in the middle of a stroke, at least


class Drawing:
    """Our touches on one level, over all attempts."""

    def __init__(self, device: Device, level: Level, capture_seconds: float) -> None:
        self.level = level
        self.latest: Pixels = level.frame  # the latest frame that showed the board
        self.touched: set[Cell] = set()
        self.finished_a_route = False
        self.fell_short = False  # the last stroke was seen to stop before its end
        self.trusts_landmarks = True  # false in a game that is found to change them as it goes
        self._device = device
        self._glanced = time.monotonic()
        self._glance_cost = capture_seconds

    def draw(self, routes: Sequence[Path], pace: float, *, wary: bool) -> bool:
        """Returns whether the board stayed to the end.

        Be `wary` on a board that has lines already. Any route may then win it, so every press
        follows a glance; and a stale frame may look nearly finished, so the lag is waited out.
        """
        self.fell_short = False
        planned = [(route, strokes(self.level.reading, route)) for route in routes]
        for route, parts in planned:
            self.touched.update(route)
            for stroke in parts:
                ending = route if stroke is planned[-1][1][-1] else None
                if not self._device.drag(stroke, pace, partial(self._go_on, stroke, ending, wary)):
                    return False
            self.finished_a_route = True
        return True

    def _go_on(self, stroke: Stroke, ending: Path | None, wary: bool, index: int) -> bool:
        finger = stroke.points[index - 1] if index else None
        last_look = len(stroke.points) - LAST_STEPS
        if ending and index == (last_look if last_look > 1 else 0):
            return self._look_before_the_end(ending, finger, wary)
        if ending and index == len(stroke.points) and self.level.puzzle.game == "fill":
            self.fell_short = self._stays_short(ending)
        if index > max(0, last_look):
            return True  # this near the end, a game may already be celebrating
        since, rest = time.monotonic() - self._glanced, self._glance_cost / _LOOKING_SHARE
        if index == 0:  # only a press can hit a button, so presses come first
            due = wary or self._glance_cost < _QUICK_GLANCE or since > rest
        else:
            due = since > max(2 * rest, _GLANCE_GAP)
        return not due or self._glance(finger)

    def _look_before_the_end(self, route: Path, finger: Point | None, wary: bool) -> bool:
        """Many games take the board away the moment it is won. This look is the proof."""
        deadline = time.monotonic() + LAG
        while True:
            late = time.monotonic() > deadline
            if not self._glance(finger):
                return False
            ink = read_ink(self.level, self.latest)
            if late or (ink.is_right_but_for(tail(route)) and not wary):
                return True
            if ink.bare <= tail(route) and not wary:  # this game may just draw its lines oddly
                deadline = min(deadline, time.monotonic() + _GLANCE_GAP)
            time.sleep(0.02)

    def _stays_short(self, route: Path) -> bool:
        """Some fill games clear an unfinished stroke as the finger lifts, so ask before that."""
        deadline = time.monotonic() + LAG
        while True:
            late = time.monotonic() > deadline
            bare = read_ink(self.level, self._device.capture()).bare
            short = bool(bare) and bare <= tail(route)
            if late or not short:
                return short
            time.sleep(0.02)

    def _glance(self, finger: Point | None) -> bool:
        began = time.monotonic()
        frame = self._device.capture()
        if is_black(frame):  # a mirror's hiccup is over by the next frame
            frame = self._device.capture()
        there = frame.shape == self.level.frame.shape and (
            not self.trusts_landmarks or self.level.is_on(frame, self.touched, finger)
        )
        if there:
            self.latest = frame
        self._glanced = time.monotonic()
        self._glance_cost = self._glanced - began
        return there
