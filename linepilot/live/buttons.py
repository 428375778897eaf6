"""Finding the buttons that lead on. Once one is found, it is known by its picture."""

from __future__ import annotations

import math
from dataclasses import dataclass
from gettext import gettext
from typing import Literal

from linepilot.errors import InputError
from linepilot.live.durations import ADVERT, AT_REST, NOTIFICATION, TOAST
from linepilot.live.request import Next, NextButtons, NextPoint
from linepilot.live.state import Button
from vision.reading import Pixels
from vision.screen.buttons import find_button, is_button_at, trimmed
from vision.screen.frames import PixelBox, around, changed_share, is_new, shows_through
from vision.screen.labels import ANOTHER_LEVEL_LABELS, NEXT_LEVEL_LABELS, find_label

_POINT_REACH = 0.06  # of the frame's shorter side
_GLITTER = 0.2  # share of a button's pixels that may change while it is at rest

# How hard to look: only where a button was before; all over the frame; or for a new one too.
# That is trusted "after a win", and "if over the level" only where the level's screen shows.
Occasion = Literal["in place", "anywhere", "if over the level", "after a win"]


@dataclass
class _Known:
    picture: Pixels
    proves_win: bool
    place: PixelBox | None = None  # where it was last seen
    is_always_there: bool = False  # then it is never new, though the mouse may light it up


class Buttons:
    def __init__(self, way: Next | None) -> None:
        self._way = way
        self.known: dict[str, _Known] = {}
        self._searched: Pixels | None = None
        self._read: tuple[Pixels | None, float] = None, -math.inf
        self._occasion: Occasion = "in place"  # of that reading
        self._resting: tuple[Pixels, float] | None = None  # how the point has looked, and from when
        self._level: Pixels | None = None
        self._missed_since: float | None = None  # in that level
        pictures = way.pictures if isinstance(way, NextButtons) else ()
        if isinstance(way, NextButtons) and len(pictures) == 1 and way.labels is None:
            self.learn(pictures[0])
        else:  # any of several may be the one that closes an advert
            self.known = {
                gettext("button {number}").format(number=n): _Known(p, False)
                for n, p in enumerate(pictures, 1)
            }

    def learn(self, picture: Pixels) -> None:
        self.known[gettext("the next button")] = _Known(picture, True)
        self._searched = None

    def find(
        self, frame: Pixels, taken: float, still: float, level: Pixels | None, occasion: Occasion
    ) -> Button | None:
        """A button that has stayed in one place for two pictures, and so is not sliding in.

        `level` is the picture from when the level began; `still` is how long nothing has moved.
        """
        for name, known in self.known.items():
            if known.place and is_button_at(frame, known.picture, known.place):
                self._missed_since = None
                known.is_always_there |= level is not None and not is_new(level, frame, known.place)
                return Button(name, known.place.centre, not known.is_always_there, known.proves_win)
        if level is not self._level:
            self._level, self._missed_since = level, None
        if occasion == "in place":
            return None
        if frame is not self._searched and not isinstance(self._way, NextPoint):
            self._searched = frame
            for known in self.known.values():
                known.place = _place_of(known, frame, level)
        if self._missed_since is None:
            self._missed_since = taken
        if level is not None and isinstance(self._way, NextPoint) and occasion != "anywhere":
            self._watch_point(self._way, frame, taken, still > TOAST, level, occasion)
        elif level is not None and isinstance(self._way, NextButtons):
            self._read_words(self._way, frame, taken, still, level, occasion)
        return None

    def _read_words(
        self,
        way: NextButtons,
        frame: Pixels,
        taken: float,
        still: float,
        level: Pixels,
        occasion: Occasion,
    ) -> None:
        """Looks for a label by OCR. That takes seconds, so it is rarer once one is known."""
        read, when = self._read
        missed_for = taken - max(when, self._missed_since or 0)
        wait = NOTIFICATION / 2 if any(name[0] == '"' for name in self.known) else 0
        if (
            way.labels is None
            or (frame is read and occasion == self._occasion)
            or missed_for < wait + (still < AT_REST)
        ):
            return
        # An advert may show the usual words too. But it hides the level, and seldom comes first.
        is_won, is_over_level = occasion == "after a win", shows_through(level, frame)
        trusted = is_won or (occasion == "if over the level" and is_over_level)
        again = ANOTHER_LEVEL_LABELS * (is_won and is_over_level)
        if not (labels := (*NEXT_LEVEL_LABELS * trusted, *way.labels, *again)):
            return
        self._read, self._occasion = (frame, taken), occasion
        if label := find_label(frame, labels):
            picture = label.box.cut(frame).copy()
            # The user's own words may be those of a button that closes an advert.
            proves_win = label.words in NEXT_LEVEL_LABELS
            place = trimmed(picture, label.box)
            self.known[f'"{label.words}"'] = _Known(picture, proves_win, place)

    def _watch_point(
        self,
        point: NextPoint,
        frame: Pixels,
        taken: float,
        all_still: bool,
        level: Pixels,
        occasion: Occasion,
    ) -> None:
        """Accepts the point as a button once it has kept still for longer than an advert would."""
        height, width = frame.shape[:2]
        reach = min(_POINT_REACH * min(width, height), *point, width - point.x, height - point.y)
        if reach < 1:
            return  # the screen has turned
        box = around([point], reach - 1)
        rested = self._resting and self._resting[1] >= (self._missed_since or 0)
        if not (self._resting and rested) or changed_share(self._resting[0], frame, box) > _GLITTER:
            self._resting = frame, taken
        if taken - self._resting[1] > (
            TOAST if all_still or shows_through(level, frame) else ADVERT
        ):
            picture = box.cut(frame).copy()
            name = gettext("the point {x:g},{y:g}").format(x=point.x, y=point.y)
            self.known[name] = _Known(picture, occasion == "after a win", trimmed(picture, box))


def _place_of(known: _Known, frame: Pixels, level: Pixels | None) -> PixelBox | None:
    """Where it is now, or else was last. An advert or a preview may show it too, but smaller."""
    found, usual = find_button(frame, known.picture), known.place
    if found and not usual and level is not None:
        usual = find_button(level, known.picture)
    return found if found and (not usual or 2 * found.area > usual.area) else usual


def check_point(way: NextPoint, frame: Pixels) -> None:
    height, width = frame.shape[:2]
    if not (0 < way.x < width - 1 and 0 < way.y < height - 1):
        raise InputError(
            gettext(
                "the next button's point {x:g},{y:g} is outside the {width}x{height} capture. "
                "Count pixels from the top left corner of a `--dry-run` picture."
            ).format(x=way.x, y=way.y, width=width, height=height)
        )
