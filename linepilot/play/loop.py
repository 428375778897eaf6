"""The loop around the state machine. It and its `Camera` alone touch the device and wait."""

from __future__ import annotations

import math
import time
from dataclasses import replace

from actuator.device import Device
from linepilot.play import pictures
from linepilot.play.actions import Action, Draw, LookAgain, Proceed, Release, Tap, Tell
from linepilot.play.camera import Camera, sleep_until
from linepilot.play.endings import leave_unconfirmed
from linepilot.play.machine import focus_of, step
from linepilot.play.observation import Button, Capture, FingerReport
from linepilot.play.observe import Observer, ScreenObserver
from linepilot.play.reports import Notice, Reporter, Summary
from linepilot.play.request import Request
from linepilot.play.states import Ended, Limits, Provisional, State, Waiting

TAP_SECONDS = 0.06
_SPARE_CELLS = 4  # the rests on a stroke's last cell and after it, and some for a late event
_MOST_STEPS = 20  # on one picture: two states must not pass it back and forth for ever
_LOOK_GAP = 0.02  # seconds between two captures, at least
_GLANCE_GAP = 0.3  # the same, in the middle of a drag
_IDLE_GAP, _IDLE_AFTER = 0.1, 1.5  # the same, once nothing has been touched for so many seconds


def play(
    device: Device, request: Request, report: Reporter, observer: Observer | None = None
) -> Summary:
    """Play until enough levels are won or one is not. The summary is reported however it ends."""
    began = time.monotonic()
    loop = _Loop(device, request, report, observer or ScreenObserver(request, report))
    try:
        loop.run()
    finally:
        state = loop.state
        if isinstance(state.phase, Provisional):
            state, unconfirmed = leave_unconfirmed(state, state.phase.record)
            report(unconfirmed)
        end = state.phase if isinstance(state.phase, Ended) else Ended()
        won = 0 if request.dry_run else state.done
        summary = Summary(won, time.monotonic() - began, end.failure, end.unconfirmed)
        if not request.dry_run:
            report(summary)
    return summary


class _Loop:
    def __init__(
        self, device: Device, request: Request, report: Reporter, observer: Observer
    ) -> None:
        levels = (request.levels or 1) if request.dry_run else request.levels
        limits = Limits(levels, request.patience, request.dry_run)
        self.state = State(limits, Waiting(), time.monotonic())
        self._device, self._camera, self._observer = device, Camera(device), observer
        self._report, self._folder = report, request.folder
        self._finger = FingerReport()
        self._capture: Capture | None = None  # None when a new one is needed
        self._steps = 0  # that were taken on it
        self._touched = -math.inf
        self._rested = -math.inf  # when the finger may press again

    def run(self) -> None:
        while not isinstance(self.state.phase, Ended):
            self._perform(self._decide())

    def _decide(self) -> Action:
        self._steps += 1
        if self._capture is None or self._steps > _MOST_STEPS:
            self._steps = 0
            idle = time.monotonic() > self._touched + _IDLE_AFTER
            self._capture = self._camera.capture(_IDLE_GAP if idle else _LOOK_GAP)
        seen = self._observer.observe(self._capture, focus_of(self.state))
        self.state, action = step(self.state, replace(seen, finger=self._finger), time.monotonic())
        return action

    def _perform(self, action: Action) -> None:
        match action:
            case Draw():
                self._draw(action)
            case Tap(button):
                self._tap(button)
            case Release():
                self._device.release()
            case Tell():
                assert self._capture is not None
                self._report(pictures.with_pictures(action, self._capture.frame, self._folder))
        if isinstance(action, Draw | Tap | Release | LookAgain):
            self._capture = None

    def _tap(self, button: Button) -> None:
        sleep_until(self._rested)
        self._device.tap(button.point, TAP_SECONDS)
        self._touched = time.monotonic()
        self._observer.tapped(button)
        self._report(Notice(f"Pressed {button.name}."))
        time.sleep(TAP_SECONDS)  # a capture begun at once would still show the button

    def _draw(self, draw: Draw) -> None:
        points, down = len(draw.stroke.points), self._device.style == "drag"

        def go_on(index: int) -> bool:
            if index == 0:
                return True
            self._finger = FingerReport(index, time.monotonic(), drawing=True, down=down)
            elapsed = time.monotonic() - pressed
            if down and draw.overlap_from is not None and elapsed >= draw.overlap_from:
                self._camera.have_ready_in((points - index + _SPARE_CELLS) * elapsed / index)
            glances = draw.glances and time.monotonic() - self._camera.began > _GLANCE_GAP
            if down and not (draw.holds if index == points else glances):
                return True
            action: Action = LookAgain()
            while isinstance(action, LookAgain):
                self._capture = None
                action = self._decide()
            return isinstance(action, Proceed)

        pace = draw.slowdown * self._device.quickest_pace
        sleep_until(self._rested)
        pressed = time.monotonic()
        self._finger, self._touched = FingerReport(0, pressed), math.inf
        if self._device.drag(draw.stroke, pace, go_on) and self._finger.reached < points:
            self._finger = FingerReport(points, time.monotonic())
        self._finger = replace(self._finger, drawing=False, down=False)
        # The game must see a frame with the finger up. A quick look fits into that rest; a slow
        # one waits for it, so as to show what the lift has done.
        self._touched = time.monotonic()
        self._rested = self._touched + pace
        sleep_until(self._touched + pace / 4 if draw.glances else self._rested)
