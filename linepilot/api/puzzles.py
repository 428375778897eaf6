"""Reading, solving and annotating one puzzle."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from linepilot.api.arguments import Source, check_count, checked_settings, one_task
from linepilot.errors import InputError, UnsolvedError, missing_libraries_explained
from linepilot.inputs import Task
from linepilot.outcome import Outcome, Status, as_object
from linepilot.work import solve_task, with_cover
from solver.puzzle import Cell, Cover, Game, Puzzle
from solver.solve import DEFAULT_TIMEOUT
from solver.write import to_object
from vision.reading import Point

if TYPE_CHECKING:
    from PIL.Image import Image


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
    settings = checked_settings(game, cover, timeout)
    task = one_task(source, game)
    if isinstance(task.subject, Puzzle):
        return to_object(with_cover(task.subject, cover))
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
    settings = checked_settings(game, cover, timeout)
    task = one_task(source, game)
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
    from vision.render.overlay import draw_solution

    check_count("hint", hint, least=0)
    settings = checked_settings(game, cover, timeout)
    task = one_task(source, game)
    outcome, pixels = draw_answer(task, settings, partial(draw_solution, hint=hint))
    if pixels is None:
        raise _failure(task, outcome)
    return fromarray(pixels)


def _failure(task: Task, outcome: Outcome) -> InputError | UnsolvedError:
    if outcome.status == "error":
        return InputError(f"{task.name}: {outcome.message}")
    return UnsolvedError(f"{task.name}: {outcome.status}: {outcome.message}")
