"""From a frame to an observation. What has not changed is not read twice."""

from __future__ import annotations

import time
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from linepilot.play.finders.base import ButtonFinder
from linepilot.play.finders.by_asking import AskingFinder
from linepilot.play.finders.by_picture import PictureFinder, only_button, several_buttons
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
from vision.read.progress import read_progress
from vision.reading import Pixels
from vision.screen.frames import (
    changed_area,
    changed_share,
    changed_share_outside,
    is_black,
    shows_through,
)

_SAME_SCREEN = 0.002  # share of a frame's pixels that may change, as a clock's do
_SAME_SURROUNDINGS = 0.02  # the same, from one level to the next; a notification changes more
# A grid of tiles may look like a level and be none. A wrong hint is harmless, but a press is not.
_NO_START = "A board was seen, but it has no marked start. To play it, add `--game fill`."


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
        self._shown: tuple[Level, Capture, bool] | None = None
        self._level: Level | None = None

    def observe(self, capture: Capture, focus: Focus) -> Observation:
        if self._still is None or changed_share(self._still.frame, capture.frame) > _SAME_SCREEN:
            self._still = capture
        if focus.level is not self._level:
            self._level = focus.level
            self._finder.level_began()
        lines = self._lines_of(focus.level, capture.frame) if focus.level else None
        board = self._board(capture) if focus.read else None
        over_level = lines is not None and (lines.in_view or self._shows(lines.level, self._still))
        seen = Observation(
            capture.began, capture.seconds, self._still.began, False, lines, over_level, board
        )
        button, searched = self._finder.find(capture, focus, seen)
        if searched:
            self._delayed = capture
        return replace(seen, button=button, delayed=self._delayed is capture)

    def tapped(self, button: Button) -> None:
        self._finder.tapped(button)

    def _lines_of(self, level: Level, frame: Pixels) -> Lines:
        earlier_frame, lines = self._lines or (frame, None)
        if lines is None or lines.level is not level or _board_changed(level, earlier_frame, frame):
            lines = Lines(level, read_progress(frame, level.reading, level.frame))
            self._lines = frame, lines
        return lines

    def _shows(self, level: Level, still: Capture) -> bool:
        if self._shown is None or self._shown[0] is not level or self._shown[1] is not still:
            self._shown = level, still, shows_through(level.frame, still.frame)
        return self._shown[2]

    def _board(self, capture: Capture) -> Sighting | NoLevel:
        before, earlier = self._read or (capture.frame, None)
        if isinstance(earlier, Sighting):
            changed = _board_changed(earlier.level, before, capture.frame)
        else:
            changed = changed_area(before, capture.frame) > 0
        if earlier is None or changed:
            earlier = _with_time_in_view(self._read_anew(capture), earlier)
            self._read, self._delayed = (capture.frame, earlier), capture
        return earlier

    def _read_anew(self, capture: Capture) -> Sighting | NoLevel:
        if is_black(capture.frame):
            return NoLevel("black", capture.began)
        began, asked = time.monotonic(), self._request
        found = read_and_solve(
            capture.frame, game=asked.game, cover=asked.cover, timeout=asked.timeout
        )
        if not (found.reading and found.solution):
            return NoLevel(_obstacle(found), capture.began, found.message)
        if not (found.reading.puzzle.pairs or found.reading.puzzle.start or asked.game):
            return NoLevel("unreadable", capture.began, _NO_START)
        seconds = max(0, time.monotonic() - began - found.solve_seconds)
        level = Level(capture.frame, found.reading, found.solution, seconds, found.solve_seconds)
        level = replace(level, same_surroundings=_has_surroundings_of(level, self._level))
        return Sighting(level, capture.began, capture.began)


def _finder_for(request: Request, report: Reporter) -> ButtonFinder:
    match None if request.dry_run else request.next:
        case NextPoint() as point:
            return PointFinder(point)
        case NextButtons(pictures, tuple(labels)):
            return WordFinder(several_buttons(pictures), labels)
        case NextButtons(pictures):
            return PictureFinder(
                only_button(*pictures) if len(pictures) == 1 else several_buttons(pictures)
            )
        case "pick":
            return AskingFinder(request.folder or Path(), report)
    return ButtonFinder()


def _with_time_in_view(
    board: Sighting | NoLevel, earlier: Sighting | NoLevel | None
) -> Sighting | NoLevel:
    """Carry over for how long the same thing has been in view."""
    match board, earlier:
        case Sighting(level), Sighting(same, appeared, since) if level.lies_as(same):
            return Sighting(level, appeared, since, animated=True)
        case Sighting(level, _, now), Sighting(same, appeared) if level.has_puzzle_of(same):
            return Sighting(level, appeared, now)
        case NoLevel(obstacle, _, message), NoLevel(before, since) if obstacle == before:
            return NoLevel(obstacle, since, message)
    return board


def _obstacle(found: Recognition) -> Obstacle:
    if found.status == "no-board":
        return "no board"
    return "covered" if found.reading and found.reading.covered else "unreadable"


def _has_surroundings_of(level: Level, other: Level | None) -> bool:
    if other is None:
        return False
    changed = changed_share_outside(other.frame, level.frame, (level.box, other.box))
    return changed < _SAME_SURROUNDINGS


def _board_changed(level: Level, before: Pixels, after: Pixels) -> bool:
    if before.shape == after.shape and not level.box.cut(after).size:
        return False
    return changed_area(before, after, level.box) > 0
