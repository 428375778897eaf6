"""Doing a task. OpenCV is imported only once a picture turns up, and never on a task's clock."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from linepilot.errors import InputError
from linepilot.inputs import Picture, Task, unreadable
from linepilot.outcome import Outcome
from solver.puzzle import Cover, Game, Puzzle
from solver.solve import Verdict, solve, solve_all
from vision.reading import Pixels, Reading

if TYPE_CHECKING:
    from linepilot.recognition import Recognition


@dataclass(frozen=True)
class Settings:
    game: Game | None
    cover: Cover | None
    timeout: float


def solve_task(task: Task, settings: Settings) -> Outcome:
    if isinstance(task.subject, InputError):
        return Outcome("error", str(task.subject), read_seconds=task.seconds)
    if not isinstance(task.subject, Puzzle):
        return look(task.subject, settings)[0]
    puzzle = with_cover(task.subject, settings.cover)
    began = time.perf_counter()
    verdict = solve(puzzle, settings.timeout)
    return _judged(puzzle, verdict, None, task.seconds, began)


def every_solution(task: Task, settings: Settings) -> Iterator[Outcome]:
    """Ends with an outcome that is not a solution if there is none, or if time ran out."""
    if isinstance(task.subject, Puzzle):
        puzzle, reading, seconds = with_cover(task.subject, settings.cover), None, task.seconds
    else:
        seen = solve_task(task, settings)
        if seen.status != "solved" or seen.reading is None:
            yield seen
            return
        reading, seconds = seen.reading, seen.read_seconds
        puzzle = with_cover(reading.puzzle, settings.cover or "require")
    began = time.perf_counter()
    found = 0
    for verdict in solve_all(puzzle, settings.timeout):
        found += verdict.solution is not None
        yield replace(_judged(puzzle, verdict, reading, seconds, began), count=found)


def count_solutions(task: Task, settings: Settings) -> Outcome:
    return deque(every_solution(task, settings), maxlen=1).pop()


def look(picture: Picture, settings: Settings) -> tuple[Outcome, tuple[Pixels, Recognition] | None]:
    """The outcome and, if the picture could be decoded, its pixels and what was seen in them."""
    from vision.picture import PictureError, load

    began = time.perf_counter()
    try:
        pixels = load(picture)
    except (PictureError, OSError) as error:
        message = str(unreadable(error) if isinstance(error, OSError) else error)
        return Outcome("error", message, read_seconds=time.perf_counter() - began), None
    decoding = time.perf_counter() - began

    from linepilot.recognition import read_and_solve

    began = time.perf_counter()
    sight = read_and_solve(
        pixels, game=settings.game, cover=settings.cover, timeout=settings.timeout
    )
    outcome = Outcome(
        sight.status,
        sight.message,
        sight.reading.puzzle if sight.reading else None,
        sight.solution,
        sight.reading,
        read_seconds=decoding + time.perf_counter() - began - sight.solve_seconds,
        solve_seconds=sight.solve_seconds,
    )
    return outcome, (pixels, sight)


def with_cover(puzzle: Puzzle, cover: Cover | None) -> Puzzle:
    """The user's choice beats the puzzle's own. Fill has no choice."""
    return replace(puzzle, cover=cover) if cover and puzzle.game == "link" else puzzle


def _judged(
    puzzle: Puzzle, verdict: Verdict, reading: Reading | None, read_seconds: float, began: float
) -> Outcome:
    seconds = read_seconds, time.perf_counter() - began
    return Outcome(verdict.status, verdict.message, puzzle, verdict.solution, reading, *seconds)
