"""`--next auto`: finding the button by its label, and from then on by its picture."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from linepilot.play.finders.base import Find, shows_a_fresh_level
from linepilot.play.finders.by_picture import KnownButton, PictureFinder
from linepilot.play.observation import Button, Capture, Focus, Observation
from vision.reading import Pixels
from vision.screen.buttons import find_button, is_button_at, is_findable
from vision.screen.frames import around, changed_area
from vision.screen.labels import NEXT_LEVEL_LABELS, find_label

_MARGIN = 0.15  # of a label's height, kept around it in its picture
_READING_GAP = 5.0  # seconds; reading takes one or two, and most waits are for an advert to end


class _Candidate(NamedTuple):
    """A button that has been read, and has not yet led to a level."""

    known: KnownButton
    since: float
    trusted: bool  # it is not likely to be an advert's


class WordFinder(PictureFinder):
    def __init__(self, buttons: list[KnownButton], labels: Sequence[str]) -> None:
        super().__init__(buttons)
        self._labels = (*NEXT_LEVEL_LABELS, *labels)
        self._candidate: _Candidate | None = None
        self._tapped: list[KnownButton] = []
        self._read: Pixels | None = None
        self._knows_the_way = False  # a button has been pressed before, so reading can wait
        self._idle_since: float | None = None

    def find(self, capture: Capture, focus: Focus, seen: Observation) -> Find:
        found = super().find(capture, focus, seen)
        if found.button or focus.button == "no":
            return found
        if button := self._candidate_in(capture, focus, steady=True):
            return found._replace(button=button)
        if not self._is_time_to_read(capture, focus, seen):
            return found
        self._read, self._idle_since = capture.frame, None
        self._candidate = self._read_button(capture, focus, seen)
        return Find(self._candidate_in(capture, focus, steady=False), slow=True)

    def tapped(self, button: Button) -> None:
        self._knows_the_way, self._idle_since = True, None
        if self._candidate and self._candidate.known.name == button.name:
            self._tapped.append(self._candidate.known)

    def level_began(self) -> None:
        self.buttons = list({each.name: each for each in (*self.buttons, *self._tapped)}.values())
        self._candidate, self._tapped, self._read, self._idle_since = None, [], None, None

    def _is_time_to_read(self, capture: Capture, focus: Focus, seen: Observation) -> bool:
        if focus.button not in ("won", "seems won") or shows_a_fresh_level(seen):
            return False
        if self._idle_since is None:
            self._idle_since = capture.began
        if self._knows_the_way and capture.began - self._idle_since < _READING_GAP:
            return False
        return self._read is None or changed_area(self._read, capture.frame) > 0

    def _read_button(self, capture: Capture, focus: Focus, seen: Observation) -> _Candidate | None:
        frame = capture.frame
        label = find_label(frame, self._labels)
        if label is None:
            return None
        box = label.box
        picture = around([box[:2], box[2:]], _MARGIN * (box.bottom - box.top)).cut(frame).copy()
        place = find_button(frame, picture) if is_findable(picture) else None
        # The user's own words may be those of a button that closes an advert.
        proves_win = label.words in NEXT_LEVEL_LABELS
        known = KnownButton(f'"{label.words}"', picture, proves_win, place)
        # An advert may show these words too. But it hides the level, and seldom comes first.
        first_after_a_win = focus.button == "won" and not self._tapped
        trusted = first_after_a_win or seen.over_level
        return _Candidate(known, capture.began, trusted)

    def _candidate_in(self, capture: Capture, focus: Focus, *, steady: bool) -> Button | None:
        if self._candidate is None:
            return None
        known, since, trusted = self._candidate
        if known.place is None or not is_button_at(capture.frame, known.picture, known.place):
            return None
        button = known.seen_at(known.place, capture, focus, steady=steady)
        return replace(button, since=since, recognised=trusted)
