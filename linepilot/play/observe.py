"""From a frame to an observation. What has not changed is not read twice."""

from __future__ import annotations

import time
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from linepilot.play.finders.base import ButtonFinder
from linepilot.play.finders.by_asking import AskingFinder
from linepilot.play.finders.by_picture import PictureFinder, numbered, sole
from linepilot.play.finders.by_point import PointFinder
from linepilot.play.finders.by_words import WordFinder
from linepilot.play.level import Level
from linepilot.play.lines import Lines
from linepilot.play.observation import (
    Button,
    Capture,
    Focus,
    NoLevel,
    Observation,
    Obstacle,
    Sighting,
)
from linepilot.play.reports import Reporter
from linepilot.play.request import NextButtons, NextPoint, Request
from linepilot.recognition import Recognition, read_and_solve
from vision.reading import Pixels
from vision.screen.frames import around, changed_area, changed_share, is_black
from vision.screen.progress import read_progress

_SAME_SCREEN = 0.002  # share of a frame's pixels that may change, as a clock's do


class Observer(Protocol):
    def observe(self, capture: Capture, focus: Focus) -> Observation: ...

    def tapped(self, button: Button) -> None:
        """If a level follows, this was the next button."""


class ScreenObserver:
    def __init__(self, request: Request, report: Reporter) -> None:
        self._request = request
        self._finder = _finder_for(request, report)
        self._still: Capture | None = None  # the first of the frames that look alike
        self._delayed: Capture | None = None  # the latest on which slow work was done
        self._read: tuple[Pixels, Sighting | NoLevel] | None = None
        self._lines: tuple[Pixels, Lines] | None = None
        self._level: Level | None = None

    def observe(self, capture: Capture, focus: Focus) -> Observation:
        if self._still is None or changed_share(self._still.frame, capture.frame) > _SAME_SCREEN:
            self._still = capture
        if focus.level is not self._level:
            self._level = focus.level
            self._finder.level_began()
        lines = self._lines_of(focus.level, capture.frame) if focus.level else None
        board = self._board(capture) if focus.read else None
        seen = Observation(capture.began, capture.seconds, self._still.began, False, lines, board)
        button, searched = self._finder.find(capture, focus, seen)
        if searched:
            self._delayed = capture
        return replace(seen, button=button, delayed=self._delayed is capture)

    def tapped(self, button: Button) -> None:
        self._finder.tapped(button)

    def _lines_of(self, level: Level, frame: Pixels) -> Lines:
        if (
            self._lines is None
            or self._lines[1].level is not level
            or (_board_changed(level, self._lines[0], frame))
        ):
            self._lines = frame, Lines(level, read_progress(frame, level.reading, level.frame))
        return self._lines[1]

    def _board(self, capture: Capture) -> Sighting | NoLevel:
        frame = capture.frame
        earlier_frame, earlier = self._read or (frame, None)
        if earlier and not changed_area(earlier_frame, frame):
            return earlier
        if isinstance(earlier, Sighting) and not _board_changed(
            earlier.level, earlier_frame, frame
        ):
            return earlier
        board = self._read_anew(capture)
        if isinstance(board, Sighting) and isinstance(earlier, Sighting):
            board = replace(board, appeared=earlier.appeared)
            if board.level.lies_as(earlier.level):
                board = replace(board, since=earlier.since, animated=True)
        elif isinstance(board, NoLevel) and isinstance(earlier, NoLevel):
            board = (
                replace(board, since=earlier.since) if board.obstacle == earlier.obstacle else board
            )
        self._read, self._delayed = (frame, board), capture
        return board

    def _read_anew(self, capture: Capture) -> Sighting | NoLevel:
        if is_black(capture.frame):
            return NoLevel("black", capture.began)
        began, asked = time.monotonic(), self._request
        found = read_and_solve(
            capture.frame, game=asked.game, cover=asked.cover, timeout=asked.timeout
        )
        if not (found.reading and found.solution):
            return NoLevel(_obstacle(found), capture.began, found.message)
        seconds = max(0, time.monotonic() - began - found.solve_seconds)
        level = Level(capture.frame, found.reading, found.solution, seconds, found.solve_seconds)
        return Sighting(level, capture.began, capture.began)


def _finder_for(request: Request, report: Reporter) -> ButtonFinder:
    match None if request.dry_run else request.next:
        case NextPoint() as point:
            return PointFinder(point)
        case NextButtons(pictures, tuple(labels)):
            return WordFinder(numbered(pictures), labels)
        case NextButtons(pictures):
            return PictureFinder(sole(*pictures) if len(pictures) == 1 else numbered(pictures))
        case "pick":
            return AskingFinder(request.folder or Path(), report)
    return ButtonFinder()


def _obstacle(found: Recognition) -> Obstacle:
    if found.status == "no-board":
        return "no board"
    return "covered" if found.reading and found.reading.covered else "unreadable"


def _board_changed(level: Level, before: Pixels, after: Pixels) -> bool:
    box = around(level.reading.centres.values(), 1.5 * level.reading.pitch)
    if before.shape == after.shape and not box.cut(after).size:
        return False
    return changed_area(before, after, box) > 0
