"""The loop around `decide`. It alone touches the device and waits."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from gettext import gettext

from actuator.device import Device, Frame
from linepilot.live import pictures
from linepilot.live.buttons import check_point
from linepilot.live.decide import decide
from linepilot.live.durations import (
    A_FRAME,
    ANSWER,
    IDLE_GAP,
    LOOK_GAP,
    SLOW_CAPTURE,
    TAP,
    WATCH_GAP,
)
from linepilot.live.observe import Finger, Look, Observer
from linepilot.live.recording import Recorder
from linepilot.live.reports import LevelReport, Notice, Reporter, Summary
from linepilot.live.request import NextPoint, Request
from linepilot.live.routes import stroke_of
from linepilot.live.state import Action, Ask, Button, Draw, Lift, Phase, Show, State, Tell, Wait
from linepilot.live.watching import follow


def play(
    device: Device, request: Request, report: Reporter, observer: Observer | None = None
) -> Summary:
    """Play until enough levels are over, or it cannot go on. The summary is always reported."""
    request, began = replace(request, style=device.style), time.perf_counter()
    pictures.check_can_ask(request)
    with Recorder(request, began, report) as recorder:
        seen = observer or Observer(request)
        loop = _Loop(device, decide, State(request, began), seen, report, recorder)
        try:
            loop.run()
        finally:
            outcomes, seconds = loop.state.outcomes, time.perf_counter() - began
            failure = loop.state.failure or loop.first_loss
            summary = Summary(outcomes.count("won"), seconds, failure, outcomes.count("unseen"))
            if not request.dry_run:
                report(summary)
    return summary


def watch(device: Device, request: Request, show: Callable[[Show, Frame], None]) -> None:
    """Follow the game until interrupted."""
    state, seen = State(request, time.perf_counter()), Observer(request)
    recorder = Recorder(request, state.since, print)
    _Loop(device, follow, state, seen, print, recorder, show, (WATCH_GAP, WATCH_GAP)).run()


@dataclass
class _Loop:
    _device: Device
    _policy: Callable[[State, Observer, Callable[[], float]], tuple[State, Action]]
    state: State
    _seen: Observer
    _report: Reporter
    _recorder: Recorder
    _show: Callable[[Show, Frame], None] | None = None
    _gaps: tuple[float, float] = LOOK_GAP, IDLE_GAP
    first_loss: str | None = None
    _finger: Finger = field(default_factory=Finger)
    _rested: float = -math.inf  # when the finger may press again
    _taken: float = -math.inf  # when the latest capture began
    _capture_seconds: float = 0

    def run(self) -> None:
        self._look()
        if isinstance(point := self.state.request.next, NextPoint):
            check_point(point, self._seen.look.frame)
        while True:
            action = self._decide()
            self._perform(action)
            if self.state.is_over:
                return
            if not isinstance(action, Tell):
                self._look()

    def _look(self) -> None:
        is_idle = time.perf_counter() > max(self._rested, self.state.since) + ANSWER
        _sleep_until(self._taken + self._gaps[is_idle])
        self._taken = time.perf_counter()
        app, frame = self._device.app_in_front(), self._device.capture()
        self._capture_seconds = time.perf_counter() - self._taken
        self._seen.see(Look(frame, self._taken, self._capture_seconds, app, self._finger))

    def _decide(self) -> Action:
        self.state, action = self._policy(self.state, self._seen, self._recorder.clock)
        self._recorder.note(self._seen.look, action)
        return action

    def _perform(self, action: Action) -> None:
        request, frame = self.state.request, self._seen.look.frame
        match action:
            case Show() if self._show:
                self._show(action, frame)
            case Draw():
                self._draw(action)
            case Button(name, point):
                _sleep_until(self._rested)
                self._device.tap(point, TAP)
                self._report(Notice(gettext("Pressed {name}.").format(name=name)))
                self._rested = time.perf_counter() + TAP
                _sleep_until(self._rested)  # a capture begun at once would still show the button
            case Lift():
                self._device.release()
            case Ask():
                picture = pictures.ask_for_button(frame, request.folder, self._report)
                self._seen.buttons.learn(picture)
                self.state = replace(self.state, since=time.perf_counter())  # that was no waiting
                self._recorder.note_picked(picture, self.state.since)
            case Tell(report):
                if isinstance(report, LevelReport) and report.outcome == "not won":
                    self.first_loss = self.first_loss or str(report)
                self._report(pictures.with_pictures(action, frame, self.state))

    def _draw(self, draw: Draw) -> None:
        assert self.state.attempt and self.state.phase == Phase.DRAWING
        touched = draw.cells[-1:] if self._device.style == "tap" else draw.cells
        stroke = stroke_of(self.state.attempt.level.reading, touched)
        cells, pace = len(draw.cells), draw.slowdown * self._device.quickest_pace

        def go_on(reached: int) -> bool:
            now = time.perf_counter()
            if reached == 0 or self._device.style != "drag":
                return True
            self._finger = Finger(reached, now, is_down=True)
            action: Action = Wait()
            while reached in draw.holds and isinstance(action, Wait):
                if self._capture_seconds > max(self.state.lag, SLOW_CAPTURE):
                    _sleep_until(now + self.state.lag + 2 * A_FRAME)  # or it would be wasted
                self._look()
                action = self._decide()
            return not isinstance(action, Lift)

        _sleep_until(self._rested)
        self._finger = Finger(0, time.perf_counter())
        if self._device.drag(stroke, pace, go_on) and self._finger.reached < cells:
            self._finger = Finger(cells, time.perf_counter())
        self._finger = self._finger._replace(is_down=False)
        # The game must see a frame with the finger up. A quick look fits into that rest; a slow
        # one waits for it, so as to show what the lift has done.
        self._rested = time.perf_counter() + pace
        if self._capture_seconds > pace:
            _sleep_until(self._rested)


def _sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.perf_counter()))
