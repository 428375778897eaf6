"""What the user asks of play."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from linepilot.errors import InputError
from linepilot.inputs import Picture, unreadable
from solver.puzzle import Cover, Game
from solver.solve import DEFAULT_TIMEOUT
from vision.picture import PictureError, load
from vision.reading import Pixels
from vision.screen.buttons import is_findable


class NextPoint(NamedTuple):
    """Tap here after each win. In pixels of a captured frame."""

    x: float
    y: float


@dataclass(frozen=True, eq=False)
class NextButtons:
    """Tap whichever of these shows while there is no board to play; the first, if several do."""

    pictures: tuple[Pixels, ...]


Next = NextPoint | NextButtons | Literal["pick"]


@dataclass(frozen=True)
class Request:
    levels: int | None = None  # None plays until stopped; a dry run then plans one
    next: Next | None = None
    dry_run: bool = False
    game: Game | None = None
    cover: Cover | None = None
    timeout: float = DEFAULT_TIMEOUT
    folder: Path | None = None  # where pictures are saved
    patience: float | None = None  # seconds to wait for anything; None is no limit


def load_buttons(sources: Iterable[Picture]) -> NextButtons:
    return NextButtons(tuple(map(_load_button, sources)))


def _load_button(source: Picture) -> Pixels:
    name = f"the button {source}" if isinstance(source, Path) else "a button"
    try:
        picture = load(source)
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: {unreadable(error)}") from error
    except PictureError as error:
        raise InputError(f"{name}: {error}") from error
    if not is_findable(picture):
        raise InputError(f"{name}: it is too small or too plain to find; crop it words and all")
    return picture
