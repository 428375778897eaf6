"""What every finder has in common."""

from __future__ import annotations

from typing import NamedTuple

from linepilot.play.observation import Button, Capture, Focus, Observation, Sighting
from vision.screen.frames import PixelBox, shows_something_else


class Find(NamedTuple):
    button: Button | None = None
    slow: bool = False  # it took a search, which has aged the picture


class ButtonFinder:
    """Finds nothing: the user or the game brings the next level."""

    def find(self, capture: Capture, focus: Focus, seen: Observation) -> Find:
        return Find()

    def tapped(self, button: Button) -> None:
        """This button was pressed."""

    def level_began(self) -> None:
        """Whatever was pressed since the last one has led to a level."""


def shows_a_fresh_level(seen: Observation) -> bool:
    """Then no button is needed, and searching for one would only delay the first stroke."""
    if not isinstance(seen.board, Sighting):
        return False
    reading = seen.board.level.reading
    return len(reading.painted.union(*reading.drawn)) <= 1


def is_new(box: PixelBox, capture: Capture, focus: Focus) -> bool:
    """Whether that part of the screen shows something else than when the level began."""
    return focus.level is not None and shows_something_else(focus.level.frame, capture.frame, box)
