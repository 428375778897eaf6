"""`--next pick`: letting the user box the button once."""

from __future__ import annotations

from pathlib import Path

from linepilot.errors import InputError, SetupError
from linepilot.play import pictures
from linepilot.play.finders.base import Find, shows_a_fresh_level
from linepilot.play.finders.by_picture import PictureFinder, only_button
from linepilot.play.observation import Capture, Focus, Observation
from linepilot.play.reports import Notice, Reporter
from vision.reading import Pixels
from vision.screen import picker
from vision.screen.buttons import is_findable

_PICK_AFTER = 2.0  # seconds without a level, so that a dialog has finished opening


class AskingFinder(PictureFinder):
    """Asks for the button once a screen without a level has lasted, then goes by its picture."""

    def __init__(self, folder: Path, report: Reporter) -> None:
        super().__init__([])
        if not picker.has_display():
            raise SetupError(
                "`--next pick` opens a window, and there is no display. "
                "Crop the button from a screenshot and give that picture to `--next`."
            )
        self._folder, self._report = folder, report
        self._since: float | None = None

    def find(self, capture: Capture, focus: Focus, seen: Observation) -> Find:
        if self.buttons:
            return super().find(capture, focus, seen)
        between_levels = focus.button in ("won", "seems won") or (focus.read and not focus.level)
        if not between_levels or shows_a_fresh_level(seen):
            self._since = None
        elif self._since is None:
            self._since = capture.began
        elif capture.began - self._since > _PICK_AFTER:
            self.buttons = only_button(self._pick(capture.frame))
            return Find(slow=True)
        return Find()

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
