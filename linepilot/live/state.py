"""What play remembers between two pictures, and what it can do about the next."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from linepilot.live.durations import LONGEST_LAG
from linepilot.live.level import Level
from linepilot.live.reports import LevelOutcome, LevelReport, Notice
from linepilot.live.request import Request
from solver.puzzle import Border, Cell, Path
from vision.reading import Pixels, Point


class Phase(Enum):
    SEEKING = "Seeking"
    DRAWING = "Drawing"
    CHECKING = "Checking"


class Event(Enum):
    AT_REST = "a solved level holds still"
    NOTHING_TO_DRAW = "nothing is missing, or the level is gone"
    BACK = "the level is back, and something is missing"
    JUDGED = "the judge says won, not won or unseen"
    MISREAD = "more of the board comes into view"


# docs/play.md draws this table.
TRANSITIONS = {
    (Phase.SEEKING, Event.AT_REST): Phase.DRAWING,
    (Phase.DRAWING, Event.NOTHING_TO_DRAW): Phase.CHECKING,
    (Phase.CHECKING, Event.BACK): Phase.DRAWING,
    (Phase.CHECKING, Event.JUDGED): Phase.SEEKING,
    (Phase.CHECKING, Event.MISREAD): Phase.SEEKING,
}


class Press(NamedTuple):
    """The latest touch of a board, from the press to the lift."""

    path: Path  # of the solution, which it serves
    cells: Path
    onward: tuple[Path, ...]  # the presses that must follow, to finish that path
    began: float
    ended: float | None = None


@dataclass(frozen=True)
class Attempt:
    """Our work on one level."""

    level: Level
    began: float
    clear_frame: Pixels  # the latest picture of the level unfinished and uncovered
    sent: Mapping[Path, float]  # when the finger got to the end of each path
    clear_steps: frozenset[Border] = frozenset()  # those that are drawn in that picture
    tries: Mapping[Path, int] = field(default_factory=dict)
    press: Press | None = None
    touched: frozenset[Cell] = frozenset()  # where the finger went down or up
    unanswered: int = 0  # presses since the picture last showed one
    redrawn: bool = False  # the paths that no picture can vouch for were sent again
    # The judge's evidence: what pictures have shown to be drawn.
    seen_up_to_the_last: bool = False
    seen_whole: bool = False

    @property
    def is_sent(self) -> bool:
        return len(self.sent) == len(self.level.paths)

    @property
    def may_have_won(self) -> bool:
        """Whether every path was sent once, though some may be under way again."""
        again = {path for path, tries in self.tries.items() if tries > 1}
        return self.redrawn or self.sent.keys() | again >= set(self.level.paths)


@dataclass(frozen=True)
class State:
    request: Request
    since: float  # when the phase began, or something was last pressed
    phase: Phase = Phase.SEEKING
    attempt: Attempt | None = None  # while seeking, the one before
    outcomes: tuple[LevelOutcome, ...] = ()
    failure: str | None = None  # why play has stopped early; empty if it is no failure
    # What the levels so far have taught.
    game: Level | None = None  # the latest that was drawn to the end, or else the first
    is_silent: bool = False  # it said nothing to the latest win
    prompt_answers: int = 0  # the levels in a row that it covered or replaced as they were finished
    has_next_button: bool = False  # one that comes with a win, and so can prove one
    lag: float = LONGEST_LAG
    slowness: float = 0  # steps down from the quickest pace
    # Since the level began.
    taps: tuple[tuple[str, float], ...] = ()  # each button that was pressed, and when
    said: frozenset[str] = frozenset()

    @property
    def is_over(self) -> bool:
        levels = self.request.levels or (1 if self.request.dry_run else None)
        return self.failure is not None or len(self.outcomes) == levels

    @property
    def is_last_level(self) -> bool:
        return len(self.outcomes) + 1 == self.request.levels


class Button(NamedTuple):
    name: str
    point: Point
    is_new: bool  # it was not in view when the level began
    proves_win: bool  # it is the next button, and not one that may close an advert


class Wait(NamedTuple):
    """Take another picture. A finger that is down stays where it is."""


class MoveOn(NamedTuple):
    """Let the finger that is down go on, or lift at its end."""


class Draw(NamedTuple):
    cells: Path
    slowdown: float  # a multiple of the device's quickest pace
    holds: tuple[int, ...]  # having reached so many cells, the finger waits for `MoveOn`


class Lift(NamedTuple):
    """End the stroke here. If it has ended, lift again, in case the game missed that."""


class Ask(NamedTuple):
    """Let the user box the next button."""


class Tell(NamedTuple):
    report: LevelReport | Notice
    picture: str | None = None  # the name under which the screen is saved


class Show(NamedTuple):
    """Tell the page of `watch` how the level stands, or that none is in view."""

    level: Level | None
    lines: tuple[Path, ...] = ()
    is_unclear: bool = False  # there is more on the board than these lines


Action = Show | Wait | MoveOn | Draw | Button | Lift | Ask | Tell
Step = tuple[State, Action | Event]
