"""What the state machine is told about one frame. Times are those of `time.monotonic`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from linepilot.play.level import Level
from linepilot.play.lines import Lines
from vision.reading import Pixels, Point

Obstacle = Literal["black", "no board", "covered", "unreadable"]

_LONGEST_PROCESSING = 0.5  # seconds; a process that took longer was suspended or starved


class Capture(NamedTuple):
    frame: Pixels
    began: float
    seconds: float


class Focus(NamedTuple):
    """What is worth finding out. Reading and searching take long, so only some states ask."""

    level: Level | None = None  # the one whose lines to look at
    read: bool = False  # whether to read whatever board is in view
    # How hard to look for a button: not at all; only where it was last; or all over the frame.
    # Where the level is won, or seems so, its words may be read too.
    button: Literal["no", "expected", "search", "seems won", "won"] = "no"


@dataclass(frozen=True)
class Sighting:
    """A level that can be played."""

    level: Level
    appeared: float  # from then on it has been in view
    since: float  # from then on it has lain in this place
    animated: bool = False  # parts of it move


@dataclass(frozen=True)
class NoLevel:
    obstacle: Obstacle
    since: float
    message: str = ""  # the reader's


@dataclass(frozen=True)
class Button:
    """A way on to the next level."""

    name: str
    point: Point
    since: float  # from then on it has looked like this, in this place
    steady: bool  # it is where an earlier picture showed it, and so is not sliding in
    new: bool  # it was not in view when the level began
    proves_win: bool  # it is the next button, and not one that may close an advert
    recognised: bool = True  # false where an advert could pass for it, as at a bare point


@dataclass(frozen=True)
class FingerReport:
    """How far the latest stroke has got."""

    reached: int = 0  # how many of its points
    when: float = 0
    drawing: bool = False  # the stroke is under way, and waits for leave to go on
    down: bool = False  # the finger is on the screen meanwhile; else going on takes a press


@dataclass(frozen=True)
class Observation:
    taken: float  # when the capture began
    capture_seconds: float
    still_since: float  # when the screen last changed
    delayed: bool = False  # reading or searching has aged this picture; it allows no press
    lines: Lines | None = None  # of the level in focus
    over_level: bool = False  # that level's screen still shows, as it does around a dialog
    board: Sighting | NoLevel | None = None  # None if no reading was asked for
    button: Button | None = None
    finger: FingerReport = FingerReport()

    @property
    def shows_our_lines(self) -> bool:
        return self.lines is not None and self.lines.show_the_solution

    def is_fresh(self, now: float) -> bool:
        """Whether a press may rest on this picture."""
        return not self.delayed and now < self.taken + self.capture_seconds + _LONGEST_PROCESSING
