"""The pictures that play leaves behind. All are plain PNG, and none replaces an older one."""

from __future__ import annotations

from itertools import count
from pathlib import Path

from linepilot.files import write_atomically
from linepilot.live.level import Level
from linepilot.recognition import Recognition
from vision.picture import encode
from vision.reading import Pixels
from vision.render.debug import draw_survey
from vision.render.overlay import draw_solution


def save(folder: Path, name: str, pixels: Pixels) -> Path:
    paths = (folder / f"linepilot-{name}-{number}.png" for number in count(1))
    path = next(path for path in paths if not path.exists())
    write_atomically(path, encode(pixels))
    return path


def save_plan(folder: Path, level: Level) -> Path:
    return save(folder, "plan", draw_solution(level.frame, level.reading, level.solution))


def save_failure(folder: Path, frame: Pixels, first: Pixels, sight: Recognition) -> str:
    """Save the screen as it is, and the level as it was read. Says where they are."""
    screen = save(folder, "not-won", frame)
    seen = save(folder, "as-read", draw_survey(first, sight.survey, sight.reading))
    return f"The screen is in {screen}, and the board as it was read in {seen}."
