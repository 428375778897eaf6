"""The pictures that play leaves behind. All are plain PNG, and none replaces an older one."""

from __future__ import annotations

from dataclasses import replace
from itertools import count
from pathlib import Path

from linepilot.errors import OutputError
from linepilot.files import write_atomically
from linepilot.play.actions import Tell
from linepilot.play.level import Level
from linepilot.play.reports import Report
from vision.picture import encode
from vision.reading import Pixels
from vision.render.overlay import draw_solution


def save(folder: Path, name: str, pixels: Pixels) -> Path:
    paths = (folder / f"linepilot-{name}-{number}.png" for number in count(1))
    path = next(path for path in paths if not path.exists())
    write_atomically(path, encode(pixels))
    return path


def with_pictures(tell: Tell, frame: Pixels, folder: Path | None) -> Report:
    """Save the pictures that go with a report, and add to it where they are."""
    report = tell.report
    if folder is None or tell.pictures is None:
        return report
    if tell.pictures == "plan" and tell.level:
        path = save(folder, "plan", _solved(tell.level))
        return replace(report, message=f"the strokes are drawn in {path}")
    try:
        where = f"The screen is in {save(folder, tell.pictures, frame)}"
        if tell.level:
            where += (
                f", and the board as it was read in {save(folder, 'as-read', _solved(tell.level))}"
            )
    except OutputError as error:  # the report itself matters more
        return replace(report, message=f"{report.message} No picture was saved: {error}")
    return replace(report, message=f"{report.message} {where}.")


def _solved(level: Level) -> Pixels:
    return draw_solution(level.frame, level.reading, level.solution)
