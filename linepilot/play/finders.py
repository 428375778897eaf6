"""Finding the way on to the next level in a frame: by pictures, by a point, or by asking."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from actuator.device import size_of
from linepilot.errors import InputError, SetupError
from linepilot.play import pictures
from linepilot.play.observation import Button, Capture, Focus, Observation, Sighting
from linepilot.play.reports import Notice, Reporter
from linepilot.play.request import NextButtons, NextPoint, Request
from vision.reading import Pixels
from vision.screen import picker
from vision.screen.buttons import find_button, is_button_at, is_findable
from vision.screen.frames import Box, around, changed_area, changed_share, likeness, shows_through

Found = tuple[Button | None, bool]  # and whether it took a search, which ages the picture

_SAME_PICTURE = 0.9  # correlation, which neither dimming nor a hover's tint lowers
_POINT_REACH = 0.06  # of the frame's shorter side, around the point
_GLITTER = 0.2  # share of a button's pixels that may change while it stays the same button
_SAME_WORDS = 0.03  # the same, where only its words tell it from an advert's button
_PICK_AFTER = 2.0  # seconds without a level, so that a dialog has finished opening


class ButtonFinder:
    """Finds nothing: the user or the game brings the next level."""

    def find(self, capture: Capture, focus: Focus, seen: Observation) -> Found:
        return None, False

    def tapped(self, button: Button) -> None:
        """This button was pressed."""

    def level_began(self) -> None:
        """Whatever was pressed last has led to a level."""


def finder_for(request: Request, report: Reporter) -> ButtonFinder:
    match None if request.dry_run else request.next:
        case NextPoint() as point:
            return PointFinder(point)
        case NextButtons(buttons):
            return PictureFinder(buttons)
        case "pick":
            return PickedFinder(request.folder or Path(), report)
    return ButtonFinder()


class PictureFinder(ButtonFinder):
    """Looks where each button was last, which is quick, and only then searches the frame."""

    def __init__(self, buttons: Sequence[Pixels]) -> None:
        self.buttons = list(buttons)
        self._places: dict[int, Box] = {}
        self._searched: Pixels | None = None

    def find(self, capture: Capture, focus: Focus, seen: Observation) -> Found:
        frame = capture.frame
        if focus.button == "no":
            return None, False
        searches = (
            focus.button != "expected"
            and not _shows_a_fresh_level(seen)
            and (self._searched is None or changed_area(self._searched, frame) > 0)
        )
        searched = False
        for index, picture in enumerate(self.buttons):
            place = self._places.get(index)
            if place and is_button_at(frame, picture, place):
                return self._button(index, place, capture, focus, steady=True), searched
            if searches:
                self._searched, searched = frame, True
                if box := find_button(frame, picture):
                    self._places[index] = box
                    return self._button(index, box, capture, focus, steady=False), True
        return None, searched

    def _button(self, index: int, box: Box, capture: Capture, focus: Focus, steady: bool) -> Button:
        only = len(self.buttons) == 1
        name = "the next button" if only else f"button {index + 1}"
        return Button(name, box.centre, capture.began, steady, _is_new(box, capture, focus), only)


class PickedFinder(PictureFinder):
    """Asks for the button once a screen without a level has lasted, then goes by its picture."""

    def __init__(self, folder: Path, report: Reporter) -> None:
        super().__init__(())
        if not picker.has_display():
            raise SetupError(
                "`--next pick` opens a window, and there is no display. "
                "Crop the button from a screenshot and give that picture to `--next`."
            )
        self._folder, self._report = folder, report
        self._since: float | None = None

    def find(self, capture: Capture, focus: Focus, seen: Observation) -> Found:
        if self.buttons:
            return super().find(capture, focus, seen)
        between_levels = focus.button in ("won", "seems won") or (
            focus.read and focus.level is None
        )
        if not between_levels or _shows_a_fresh_level(seen):
            self._since = None
        elif self._since is None:
            self._since = capture.began
        elif capture.began - self._since > _PICK_AFTER:
            self.buttons.append(self._pick(capture.frame))
            return None, True
        return None, False

    def _pick(self, frame: Pixels) -> Pixels:
        self._report(Notice("Box the next button in the window that has opened, then press Enter."))
        try:
            button = picker.pick_box(frame).cut(frame).copy()
        except picker.NoWindowError as error:
            raise SetupError(f"{error}, or give `--next` a picture of the button.") from error
        if not is_findable(button):
            raise InputError(
                "no button was boxed. Drag a box around it, words and all, then press Enter."
            )
        path = pictures.save(self._folder, "next", button)
        self._report(Notice(f"Saved the button. Next time give it to `--next`: {path}"))
        return button


@dataclass(frozen=True, eq=False)
class _Screen:
    """How the screen looked at some time."""

    capture: Capture
    over_level: bool


class PointFinder(ButtonFinder):
    """Tells how the screen looks at the point, and learns the look that has led to a level."""

    def __init__(self, point: NextPoint) -> None:
        self._point = point
        self._resting: Capture | None = None  # the first of the frames that look alike there
        self._latest: _Screen | None = None
        self._tapped: _Screen | None = None
        self._learnt: _Screen | None = None

    def find(self, capture: Capture, focus: Focus, seen: Observation) -> Found:
        frame, (x, y) = capture.frame, self._point
        width, height = size_of(frame)
        if not (0 <= x < width and 0 <= y < height):
            if self._resting:
                return None, False  # the screen has turned
            raise InputError(
                f"the next button's point {x:g},{y:g} is outside the {width}x{height} "
                "capture. Count pixels from the top left corner of a `--dry-run` picture."
            )
        box = around([self._point], _POINT_REACH * min(width, height))
        if self._resting is None or changed_share(self._resting.frame, frame, box) > _GLITTER:
            self._resting = capture
        if focus.button == "no" or focus.level is None:
            return None, False
        over_level = shows_through(focus.level.frame, frame)
        self._latest, learnt = _Screen(capture, over_level), self._learnt
        recognised = (
            learnt is not None
            and learnt.over_level == over_level
            and changed_share(learnt.capture.frame, frame, box)
            <= (_GLITTER if over_level else _SAME_WORDS)
        )
        name, new = f"the point {x:g},{y:g}", _is_new(box, capture, focus)
        button = Button(name, (x, y), self._resting.began, True, new, True, recognised, over_level)
        return button, False

    def tapped(self, button: Button) -> None:
        self._tapped = self._latest

    def level_began(self) -> None:
        self._learnt, self._tapped = self._tapped or self._learnt, None


def _shows_a_fresh_level(seen: Observation) -> bool:
    """Then no button is needed, and searching for one would only delay the first stroke."""
    board = seen.board
    return (
        isinstance(board, Sighting)
        and len(board.level.reading.painted.union(*board.level.reading.drawn)) <= 1
    )


def _is_new(box: Box, capture: Capture, focus: Focus) -> bool:
    if focus.level is None:
        return False
    before, after = focus.level.frame, capture.frame
    if before.shape != after.shape:
        return True
    return changed_area(before, after, box) > 0 and likeness(before, after, box) < _SAME_PICTURE
