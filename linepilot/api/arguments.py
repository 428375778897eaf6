"""Checking what callers pass, as click does for the command line."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, TypeAlias, get_args

from linepilot.errors import InputError
from linepilot.inputs import Task, from_bytes, from_file
from linepilot.work import Settings
from solver.parse import PuzzleError, from_object
from solver.puzzle import Cover, Game

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

PictureSource: TypeAlias = "str | os.PathLike[str] | bytes | Image | NDArray[Any]"
Source: TypeAlias = "PictureSource | Mapping[str, Any]"


def check_choice(name: str, value: str | None, choices: tuple[str, ...]) -> None:
    if value is not None and value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def check_count(name: str, value: object, least: int) -> None:
    if value is not None and (not isinstance(value, Integral) or int(value) < least):
        raise InputError(f"{name} must be a whole number from {least}, not {value!r}")


def checked_settings(game: Game | None, cover: Cover | None, timeout: float) -> Settings:
    check_choice("game", game, get_args(Game))
    check_choice("cover", cover, get_args(Cover))
    if not isinstance(timeout, Real) or not 0 < timeout < math.inf:
        raise InputError(f"timeout must be a number of seconds above 0, not {timeout!r}")
    return Settings(game, cover, float(timeout))


def one_task(source: Source, game: Game | None) -> Task:
    if isinstance(source, str) and "\n" in source and not os.path.lexists(source):
        raise InputError("a str is a file's name; give a puzzle's text as bytes: text.encode()")
    if isinstance(source, str | os.PathLike):
        tasks = from_file(os.fspath(source), game)
    elif isinstance(source, bytes | bytearray | memoryview):
        tasks = from_bytes("input", bytes(source), game)
    elif isinstance(source, Mapping):
        try:
            tasks = [Task("input", from_object(dict(source), game))]
        except PuzzleError as error:
            raise InputError(f"input: {error}") from error
    elif hasattr(type(source), "__array_interface__"):  # arrays and Pillow images
        tasks = [Task("input", source)]
    else:
        raise InputError(
            f"{type(source).__name__} is not a source; "
            "give a path, bytes, a Pillow image, an array or a puzzle object"
        )
    if len(tasks) > 1:
        raise InputError(f"{tasks[0].name}: it holds {len(tasks)} puzzles; give one at a time")
    return tasks[0]
