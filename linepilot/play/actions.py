"""What the state machine can ask of the loop."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from actuator.device import Stroke
from linepilot.play.level import Level
from linepilot.play.observation import Button
from linepilot.play.reports import LevelReport, Notice


@dataclass(frozen=True)
class LookAgain:
    """Capture a new frame."""


@dataclass(frozen=True)
class Reconsider:
    """Observe the same frame again, with the new state's focus."""


@dataclass(frozen=True)
class Draw:
    stroke: Stroke
    slowdown: float  # a multiple of the device's quickest pace
    glances: bool  # look at the screen on the way
    holds: bool  # look at it at the end too, before lifting
    # From this many seconds after the press a picture should show its echo. The next stroke's slow
    # capture may then begin, while this one is still being drawn.
    overlap_from: float | None = None


@dataclass(frozen=True)
class Proceed:
    """Go on with the stroke that is under way. Any action but this and `LookAgain` ends it."""


@dataclass(frozen=True)
class Release:
    """Lift again, in case the game missed it."""


@dataclass(frozen=True)
class Tap:
    button: Button


@dataclass(frozen=True)
class Tell:
    """Report, with the pictures that explain it, and then reconsider."""

    report: LevelReport | Notice
    pictures: Literal["plan", "not-won", "stuck"] | None = None
    level: Level | None = None


Action = LookAgain | Reconsider | Draw | Proceed | Release | Tap | Tell
