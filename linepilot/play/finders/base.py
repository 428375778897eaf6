"""What every finder has in common."""

from __future__ import annotations

from typing import NamedTuple

from linepilot.play.observation import Button, Capture, Focus, Observation, Sighting
from vision.screen.frames import PixelBox, changed_area, likeness

_SAME_PICTURE = 0.9  # correlation, which neither dimming nor a hover's tint lowers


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
    if focus.level is None:
        return False
    before, after = focus.level.frame, capture.frame
    if before.shape != after.shape:
        return True
    return changed_area(before, after, box) > 0 and likeness(before, after, box) < _SAME_PICTURE
