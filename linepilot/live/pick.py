"""Letting the user box the next button in a window."""

from __future__ import annotations

import os
import sys
from pathlib import Path

import cv2

from linepilot.errors import InputError, SetupError
from linepilot.live.news import Report
from linepilot.live.pictures import save
from vision.reading import Pixels
from vision.screen.buttons import is_findable
from vision.screen.frames import Box

TITLE = "Linepilot: box the next button, then press Enter"
_WINDOW = 1100, 700  # the most pixels across and down, to fit a small laptop


def check_window() -> None:
    """Without a display, OpenCV's window toolkit would abort the whole process."""
    if sys.platform not in ("win32", "darwin") and not os.environ.get("DISPLAY"):
        raise SetupError(
            "`--next pick` opens a window, and there is no display. "
            "Crop the button from a screenshot and give that picture to `--next`."
        )


def pick_button(frame: Pixels, folder: Path, report: Report) -> Pixels:
    report("Box the next button in the window that has opened, then press Enter.")
    zoom = min(1, _WINDOW[0] / frame.shape[1], _WINDOW[1] / frame.shape[0])
    shown = cv2.resize(frame, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    try:
        cv2.namedWindow(TITLE, cv2.WINDOW_AUTOSIZE | cv2.WINDOW_GUI_NORMAL)
        x, y, width, height = cv2.selectROI(
            TITLE, cv2.cvtColor(shown, cv2.COLOR_RGB2BGR), showCrosshair=False, printNotice=False
        )
        cv2.destroyAllWindows()
        cv2.waitKey(1)  # the window goes only once its events are handled
    except cv2.error as error:
        raise SetupError(
            "this OpenCV cannot open a window. Install opencv-python in place of its headless "
            "build, or give `--next` a picture of the button."
        ) from error
    button = Box(*(round(edge / zoom) for edge in (x, y, x + width, y + height))).cut(frame).copy()
    if not is_findable(button):
        raise InputError(
            "no button was boxed. Drag a box around it, words and all, then press Enter."
        )
    report(f"Saved the button. Next time give it to `--next`: {save(folder, 'next', button)}")
    return button
