"""`--next PICTURE...`: finding buttons by how they look."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from linepilot.play.finders.base import ButtonFinder, Find, is_new, shows_a_fresh_level
from linepilot.play.observation import Button, Capture, Focus, Observation
from vision.reading import Pixels
from vision.screen.buttons import find_button, is_button_at
from vision.screen.frames import PixelBox, changed_area


@dataclass(eq=False)
class KnownButton:
    name: str
    picture: Pixels
    proves_win: bool
    place: PixelBox | None = None  # where it was last seen

    def seen_at(self, place: PixelBox, capture: Capture, focus: Focus, *, steady: bool) -> Button:
        new = is_new(place, capture, focus)
        return Button(self.name, place.centre, capture.began, steady, new, self.proves_win)


def several_buttons(pictures: Sequence[Pixels]) -> list[KnownButton]:
    """Any of several may be the one that closes an advert, so none proves a win."""
    return [KnownButton(f"button {n}", picture, False) for n, picture in enumerate(pictures, 1)]


def only_button(picture: Pixels) -> list[KnownButton]:
    return [KnownButton("the next button", picture, True)]


class PictureFinder(ButtonFinder):
    """Looks where each button was last, which is quick, and only then searches the frame."""

    def __init__(self, buttons: list[KnownButton]) -> None:
        self.buttons = buttons
        self._searched: Pixels | None = None

    def find(self, capture: Capture, focus: Focus, seen: Observation) -> Find:
        frame = capture.frame
        if focus.button == "no" or not self.buttons:
            return Find()
        searches = (
            focus.button != "expected"
            and not shows_a_fresh_level(seen)
            and (self._searched is None or changed_area(self._searched, frame) > 0)
        )
        searched = False
        for known in self.buttons:
            if known.place and is_button_at(frame, known.picture, known.place):
                return Find(known.seen_at(known.place, capture, focus, steady=True), searched)
            if searches:
                self._searched, searched = frame, True
                if place := find_button(frame, known.picture):
                    known.place = place
                    return Find(known.seen_at(place, capture, focus, steady=False), slow=True)
        return Find(slow=searched)
