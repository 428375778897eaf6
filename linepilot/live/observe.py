"""What a picture shows. Each question is worked out when it is asked, and only once."""

from __future__ import annotations

import math
import time
from dataclasses import replace
from gettext import gettext
from typing import Literal, NamedTuple

from linepilot.live.buttons import Buttons, Occasion
from linepilot.live.durations import AT_REST, AT_REST_IF_ANIMATED, SLOW_CAPTURE
from linepilot.live.level import Level, same_place
from linepilot.live.request import Request
from linepilot.live.routes import directed
from linepilot.live.state import Attempt, Button
from linepilot.recognition import read_and_solve
from vision.reading import Pixels
from vision.screen import frames
from vision.screen.lines import Progress
from vision.screen.progress import Tracker

_SAME_SCREEN = 0.002  # share of a frame's pixels that may change, as a clock's do
_SAME_SURROUNDINGS = 0.02  # the same, from one level to the next; a notification changes more
_REMARK = 0.2  # of a cell's area: more than a clock's digits
_BLACK = gettext(
    "the screen is black. It may be locked, or the app may forbid capture. On a phone with "
    "several displays, choose one with `--display`."
)
_NO_BOARD = gettext("no board is in view (a dialog, a menu or an advert).")
# A grid of tiles may look like a level and be none. A wrong hint is harmless, but a press is not.
_NO_START = gettext("A board was seen, but it has no marked start. To play it, add `--game fill`.")


class Finger(NamedTuple):
    """How far the latest stroke has got."""

    reached: int = 0  # how many of its cells
    when: float = 0
    is_down: bool = False


class Look(NamedTuple):
    """All that play is told of one moment."""

    frame: Pixels
    taken: float  # when the capture began
    seconds: float = 0  # that it took
    app: str | None = ""  # the one in front; None if the game is hidden, as by the lock screen
    finger: Finger = Finger()

    @property
    def is_slow(self) -> bool:
        return self.seconds > SLOW_CAPTURE


class NoLevel(NamedTuple):
    obstacle: Literal["no board", "covered", "unreadable"]
    message: str


class Observer:
    look: Look

    def __init__(self, request: Request) -> None:
        self.buttons = Buttons(None if request.dry_run else request.next)
        self.app_since = -math.inf  # when another app came to the front
        self._request = request
        self._still: Look | None = None  # the first of the pictures that look alike
        self._read: tuple[Look, Level | NoLevel] | None = None
        self._in_place_since = self._moved = -math.inf  # of the board that was read
        self._tracked: tuple[Level, Tracker] | None = None
        self._progress: tuple[tuple[object, ...], Progress] | None = None

    def see(self, look: Look) -> None:
        """Takes in a new picture. If it differs only by video noise, the previous one is kept."""
        still = self._still
        if still and look.app != self.look.app:
            self.app_since = look.taken
        if still and self.changed_share(self.look.frame, look.frame) == 0:
            look = look._replace(frame=self.look.frame)
        elif not still or self.changed_share(still.frame, look.frame) > _SAME_SCREEN:
            self._still = look
        self.look = look

    @property
    def still_for(self) -> float:
        return self.look.taken - (self._still or self.look).taken

    def board(self, game: Level | None, at_most_every: float = 0) -> Level | NoLevel:
        look, (then, board) = self.look, self._read or (self.look, None)
        box = board.box if isinstance(board, Level) else None
        is_recent = look.taken < then.taken + at_most_every
        if board and look.app == then.app and (is_recent or self._is_as_in(then.frame, box)):
            return board
        new = self.read(game)
        levels = [each for each in (board, new) if isinstance(each, Level)]
        if len(levels) < 2 or not same_place(*levels):
            self._in_place_since = self._moved = look.taken
        elif self.changed_share(then.frame, look.frame, box) > _SAME_SCREEN:
            self._moved = look.taken  # less than that is only video getting sharper
        self._read = look, new
        return new

    def _is_as_in(self, frame: Pixels, box: frames.PixelBox | None) -> bool:
        """What lies around a board counts too: a notification may have hidden a row of it."""
        return (
            self.changed_share(frame, self.look.frame, box) == 0
            and self.changed_share(frame, self.look.frame) < _SAME_SURROUNDINGS
        )

    @property
    def board_is_at_rest(self) -> bool:
        """Whether the board that `board` last returned has stopped moving."""
        at_rest = min(self._moved + AT_REST, self._in_place_since + AT_REST_IF_ANIMATED)
        return self.look.taken >= at_rest

    def progress(self, attempt: Attempt) -> Progress:
        asked = attempt.level, attempt.clear_frame, self.look.frame
        if not self._progress or [*map(id, asked)] != [*map(id, self._progress[0])]:
            self._progress = asked, self.track(attempt)
        return self._progress[1]

    def button(self, attempt: Attempt | None, occasion: Occasion) -> Button | None:
        before = attempt.level.frame if attempt else None
        return self.buttons.find(self.look.frame, self.look.taken, self.still_for, before, occasion)

    # Only the methods below look at pixels, so a stand-in need replace only these.

    changed_share = staticmethod(frames.changed_share)

    def has_remark(self, attempt: Attempt) -> bool:
        """Whether words or a button have come beside the board since just before the last move."""
        frame, level = self.look.frame, attempt.level
        share = frames.changed_share_outside(attempt.clear_frame, frame, [level.box])
        return share * frame[..., 0].size > _REMARK * level.reading.pitch**2

    def track(self, attempt: Attempt) -> Progress:
        level = attempt.level
        paths = [directed(level.reading, p, attempt.tries.get(p, 1)) for p in level.paths]
        if not self._tracked or self._tracked[0] is not level or self._tracked[1].paths != paths:
            self._tracked = level, Tracker(level.frame, level.reading, paths)
        return self._tracked[1].progress(self.look.frame, attempt.clear_frame)

    def read(self, game: Level | None) -> Level | NoLevel:
        frame, asked, began = self.look.frame, self._request, time.perf_counter()
        if frames.is_black(frame):
            return NoLevel("no board", _BLACK)
        found = read_and_solve(frame, game=asked.game, cover=asked.cover, timeout=asked.timeout)
        reading = found.reading
        if found.status == "no-board":
            return NoLevel("no board", _NO_BOARD)
        if reading and reading.covered:
            return NoLevel("covered", gettext("something lies over the board."))
        is_marked = reading and (reading.puzzle.pairs or reading.puzzle.start or asked.game)
        if not (reading and found.solution and is_marked):
            why = _NO_START if found.solution else found.message
            message = gettext("the board cannot be played. {message}").format(message=why)
            return NoLevel("unreadable", message)
        level = Level(frame, reading, found.solution, frames.main_colours(frame, reading))
        new = frames.changed_share_outside(game.frame, frame, (game.box, level.box)) if game else 1
        if game and game.reading.size == reading.size:
            level = replace(level, largest_before=max(game.largest_before, game.box.longer_side))
        return replace(
            level,
            brightness=frames.brightness(frame, reading),
            app=self.look.app or "",
            is_familiar=new < _SAME_SURROUNDINGS,
            read_seconds=max(0, time.perf_counter() - began - found.solve_seconds),
            solve_seconds=found.solve_seconds,
        )
