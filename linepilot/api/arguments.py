"""Checking what callers pass, as click does for the command line."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Mapping
from contextlib import suppress
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, TypeAlias, get_args

from linepilot.errors import InputError
from linepilot.inputs import Task, from_bytes, from_file
from linepilot.solving import SolveOptions
from solver.parse import from_object, parse
from solver.puzzle import Cover, Game, Puzzle

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

PictureSource: TypeAlias = "str | os.PathLike[str] | bytes | Image | NDArray[Any]"
Source: TypeAlias = "PictureSource | Mapping[str, Any]"


def check_choice(name: str, value: str | None, choices: tuple[str, ...]) -> None:
    if value is not None and not (isinstance(value, str) and value in choices):
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def check_count(name: str, value: object, least: int) -> None:
    if value is not None and (not isinstance(value, Integral) or int(value) < least):
        raise InputError(f"{name} must be a whole number from {least}, not {value!r}")


def checked_options(game: Game | None, cover: Cover | None, timeout: float) -> SolveOptions:
    check_choice("game", game, get_args(Game))
    check_choice("cover", cover, get_args(Cover))
    with suppress(OverflowError):  # a whole number can be too large for a float
        if isinstance(timeout, Real) and 0 < float(timeout) < math.inf:
            return SolveOptions(game, cover, float(timeout))
    raise InputError(f"timeout must be a number of seconds above 0, not {timeout!r}")


def one_task(source: Source, game: Game | None) -> Task:
    if isinstance(source, str) and not os.path.lexists(source) and _reads_as_puzzle(source):
        raise InputError(
            "there is no such file: a str is a file's name; "
            "give a puzzle's text as bytes, with text.encode()"
        )
    if isinstance(source, str | os.PathLike):
        tasks = from_file(os.fsdecode(source), game)
    elif isinstance(source, bytes | bytearray | memoryview):
        tasks = from_bytes("input", bytes(source), game)
    elif isinstance(source, Mapping):
        try:
            # Through JSON, so that NumPy's numbers and arrays mean what they would in a file.
            plain = json.loads(json.dumps(source, skipkeys=True, default=_as_json))
            tasks = [Task("input", from_object(plain, game))]
        except (ValueError, RecursionError) as error:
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


def _reads_as_puzzle(text: str) -> bool:
    return "\n" in text or isinstance(parse(text).entries[0], Puzzle)


def _as_json(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    return value.tolist() if hasattr(value, "tolist") else repr(value)
