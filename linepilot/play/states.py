"""The states of play. docs/play.md draws them; `step` moves between them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from linepilot.play.actions import Action, Reconsider
from linepilot.play.level import Level
from linepilot.play.record import LevelRecord
from linepilot.play.timing import Timing
from vision.read.progress import Progress


@dataclass(frozen=True)
class Waiting:
    """No level is in play."""

    last: Level | None = None  # the one just won or planned, which may still be on the screen


@dataclass(frozen=True)
class Drawing:
    record: LevelRecord


@dataclass(frozen=True)
class Frozen:
    """Strokes leave no trace, so nothing is touched until the picture moves."""

    record: LevelRecord
    shown: Progress


@dataclass(frozen=True)
class Interrupted:
    """The board is covered, and not finished."""

    record: LevelRecord


@dataclass(frozen=True)
class Provisional:
    """Every path was drawn, but the board was covered before the win could be seen."""

    record: LevelRecord


@dataclass(frozen=True)
class Finished:
    """Every cell was seen drawn. The game is given a moment to answer."""

    record: LevelRecord
    releases: int = 0


@dataclass(frozen=True)
class Ended:
    failure: str | None = None
    unconfirmed: bool = False  # the last win


Phase = Waiting | Drawing | Frozen | Interrupted | Provisional | Finished | Ended


@dataclass(frozen=True)
class Limits:
    levels: int | None = None
    patience: float | None = None
    dry_run: bool = False


@dataclass(frozen=True)
class State:
    limits: Limits
    phase: Phase
    since: float  # when the phase began
    done: int = 0  # levels won, or planned
    timing: Timing = field(default_factory=Timing)
    announces_wins: bool | None = None  # None until the game's first
    has_next_button: bool = False  # one that proves a win has been seen and pressed
    taps: tuple[tuple[str, float], ...] = ()  # the buttons pressed since the last stroke, and when
    button_only: bool = False  # the next look is only for the button, which is quick
    said: frozenset[str] = frozenset()  # what has been reported since the last level began
    warned_of_blindness: bool = False


Step = tuple[State, Action]


def enter(state: State, phase: Phase, now: float) -> Step:
    return replace(state, phase=phase, since=now, button_only=False), Reconsider()
