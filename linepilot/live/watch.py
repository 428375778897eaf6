"""Waiting for a board that holds still, and finding one again after drawing on it."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from actuator.device import Device
from linepilot.live.level import Level
from linepilot.live.news import Report
from linepilot.live.settings import Settings
from linepilot.recognition import Recognition, read_and_solve
from solver.puzzle import Path
from vision.reading import Pixels, Reading
from vision.screen.frames import changed_area, is_black

if TYPE_CHECKING:
    from linepilot.live.drawing import Drawing

STILL = 0.15  # seconds without change that make a picture still; reading it takes most of them
_STEADY = 0.6  # seconds that a board with moving parts must read the same instead
_SAME_PLACE = 0.04  # pitches by which two readings of a board at rest may differ
_SAME_CELLS = 0.15  # the same, where lines have been drawn in between and blur the fit
_POLL = 0.03  # seconds
_QUIET = 1.0  # seconds of waiting that are not worth a word
_RETURN = 15.0  # seconds for an interrupted level to come back


@dataclass(frozen=True, eq=False)
class Look:
    frame: Pixels
    sight: Recognition
    taken: float  # when the frame was captured
    read_seconds: float

    @property
    def level(self) -> Level | None:
        reading, solution = self.sight.reading, self.sight.solution
        return Level(self.frame, reading, solution) if reading and solution else None


class Watcher:
    def __init__(self, device: Device, settings: Settings, report: Report) -> None:
        self.device = device
        self.capture_seconds = 0.0  # that the latest took
        self._settings = settings
        self._report = report
        self._read: Look | None = None
        self._said: set[str] = set()

    def look(self) -> Look:
        """Capture and read. A screen that has not changed is not read twice."""
        began = time.monotonic()
        frame, taken = self.device.capture(), time.monotonic()
        self.capture_seconds = taken - began
        if self._read is None or changed_area(self._read.frame, frame):
            asked = self._settings
            sight = read_and_solve(frame, game=asked.game, cover=asked.cover, timeout=asked.timeout)
            seconds = max(0, time.monotonic() - taken - sight.solve_seconds)
            self._read = Look(frame, sight, taken, seconds)
        return Look(frame, self._read.sight, taken, self._read.read_seconds)

    def next_level(
        self, is_over: Callable[[Level], bool], meanwhile: Callable[[Pixels], None]
    ) -> tuple[Level, Look]:
        """Wait for a level to play, showing each frame without one to `meanwhile`."""
        began = time.monotonic()
        self._said.clear()
        steady: Look | None = None  # since when the board has read the same
        while True:
            look = self.look()
            level = look.level
            if level is None or is_over(level):
                steady = None
                self._say(began, _waiting_for(look))
                meanwhile(look.frame)
                time.sleep(_POLL)
                continue
            if steady is None or not _in_place(level, steady.sight.reading, _SAME_PLACE):
                steady = look
            frame = self._again(look)
            if not changed_area(look.frame, frame, level.box) or (
                look.taken - steady.taken > _STEADY and level.is_on(frame, ())
            ):
                return level, look
            self._say(began, "Waiting for the board to hold still.")

    def find_again(self, drawing: Drawing) -> tuple[Path, ...] | None:
        """Bring `drawing` up to date. Returns the lines read on its board; None if that is gone."""
        began = time.monotonic()
        self._said.clear()
        while time.monotonic() - began < _RETURN:
            look, old = self.look(), drawing.level
            new, frame = look.level, self._again(look)
            landmarks = all(old.is_on(each, drawing.touched) for each in (look.frame, frame))
            if new and old.is_level_of(new.reading):
                if not new.is_on(frame, new.puzzle.cells):
                    continue
                if _in_place(old, new.reading, _SAME_CELLS):
                    drawing.trusts_landmarks = landmarks
                elif changed_area(look.frame, frame, new.box) > new.reading.pitch**2:
                    continue  # it is still on its way
                else:
                    drawing.level = new
                drawing.latest = frame
                return new.reading.drawn
            if new and not new.reading.drawn:
                return None  # another level
            if landmarks:  # our own lines can make a board unreadable
                drawing.latest = frame
                return ()
            self._say(began, "Waiting for the board to come back.")
        return None

    def _again(self, look: Look) -> Pixels:
        time.sleep(max(0, look.taken + STILL - time.monotonic()))
        return self.device.capture()

    def _say(self, since: float, news: str) -> None:
        if news not in self._said and time.monotonic() - since > _QUIET:
            self._said.add(news)
            self._report(news)


def _in_place(level: Level, other: Reading | None, pitches: float) -> bool:
    if other is None or other.size != level.reading.size or not level.is_level_of(other):
        return False
    slack = max(1.5, pitches * other.pitch)
    return all(math.dist(at, other.centres[c]) <= slack for c, at in level.reading.centres.items())


def _waiting_for(look: Look) -> str:
    if look.level:
        return "Waiting for the next level: this one is finished."
    if is_black(look.frame):
        return "Waiting: the screen is black. It may be locked, or the app may forbid capture."
    if look.sight.status == "no-board":
        return "Waiting: no board is in view (a dialog, a menu or an advert)."
    if look.sight.status == "timeout":
        return "Waiting: this board was not solved in time. A longer `--timeout` may do it."
    return "Waiting: no board can be read with confidence (a dialog or an advert may be over it)."
