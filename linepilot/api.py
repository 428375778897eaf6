"""The Python API. `docs/api.md` shows it in use."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias, get_args

from linepilot.errors import InputError, UnsolvedError, missing_libraries_explained
from linepilot.inputs import Task, from_bytes, from_file
from linepilot.outcome import Outcome, Status, as_object
from linepilot.work import Settings, solve_task
from solver.parse import PuzzleError, from_object
from solver.puzzle import Cell, Cover, Game, Puzzle
from solver.solve import DEFAULT_TIMEOUT
from solver.write import to_object
from vision.reading import Point

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

Source: TypeAlias = "str | os.PathLike[str] | bytes | Image | NDArray[Any] | Mapping[str, Any]"


@dataclass(frozen=True)
class AnswerPath:
    """One pair's path, or fill's stroke. `points` and `colour` come only with pictures."""

    cells: tuple[Cell, ...]  # (row, column)
    points: tuple[Point, ...] | None = None  # (x, y), in pixels of the upright picture
    colour: str | None = None  # "#rrggbb"


@dataclass(frozen=True)
class Answer:
    """What `linepilot solve --json` prints, under the same names."""

    status: Status
    message: str
    game: Game | None
    puzzle: dict[str, Any] | None
    paths: tuple[AnswerPath, ...]  # empty unless the status is "solved"


@missing_libraries_explained()
def read(
    source: Source,
    *,
    game: Game | None = None,
    cover: Cover | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> dict[str, Any]:
    """The puzzle object of `source`. Raises `UnsolvedError` unless a picture reads for certain."""
    settings = _settings(game, cover, timeout)
    task = _task(source, game)
    if isinstance(task.subject, Puzzle):
        return to_object(task.subject)
    outcome = solve_task(task, settings)
    if outcome.status != "solved" or outcome.puzzle is None:
        raise _failure(task, outcome)
    return to_object(outcome.puzzle)


@missing_libraries_explained()
def solve(
    source: Source,
    *,
    game: Game | None = None,
    cover: Cover | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Answer:
    """The verdict on `source`. To find no board or no solution is an answer, not an error."""
    settings = _settings(game, cover, timeout)
    task = _task(source, game)
    outcome = solve_task(task, settings)
    if outcome.status == "error":
        raise _failure(task, outcome)
    report = as_object(outcome)
    paths = tuple(AnswerPath(**path) for path in report["paths"])
    return Answer(outcome.status, outcome.message, report["game"], report["puzzle"], paths)


@missing_libraries_explained()
def annotate(
    source: Source,
    *,
    hint: int | None = None,
    game: Game | None = None,
    cover: Cover | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Image:
    """A new picture with the solution on it, or only its first `hint` paths or steps."""
    from PIL.Image import fromarray

    from linepilot.drawing import draw_answer
    from vision.overlay import draw_solution

    if hint is not None and (not isinstance(hint, int) or hint < 0):
        raise InputError(f"hint must be a whole number from 0, not {hint!r}")
    settings = _settings(game, cover, timeout)
    task = _task(source, game)
    outcome, pixels = draw_answer(task, settings, partial(draw_solution, hint=hint))
    if pixels is None:
        raise _failure(task, outcome)
    return fromarray(pixels)


def _settings(game: Game | None, cover: Cover | None, timeout: float) -> Settings:
    for name, value, choices in ("game", game, get_args(Game)), ("cover", cover, get_args(Cover)):
        if value is not None and value not in choices:
            raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    if not isinstance(timeout, int | float) or not 0 < timeout < math.inf:
        raise InputError(f"timeout must be a number of seconds above 0, not {timeout!r}")
    return Settings(game, cover, timeout)


def _task(source: Source, game: Game | None) -> Task:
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
            f"cannot read a {type(source).__name__}; "
            "give a path, bytes, a Pillow image, an array or a puzzle object"
        )
    if len(tasks) > 1:
        raise InputError(f"{tasks[0].name}: it holds {len(tasks)} puzzles; give one at a time")
    return tasks[0]


def _failure(task: Task, outcome: Outcome) -> InputError | UnsolvedError:
    if outcome.status == "error":
        return InputError(f"{task.name}: {outcome.message}")
    return UnsolvedError(f"{task.name}: {outcome.status}: {outcome.message}")
