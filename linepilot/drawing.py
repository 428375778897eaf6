"""Solving a task and drawing the result: on its own picture, or else on a plain board."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from linepilot.errors import InputError
from linepilot.inputs import Task
from linepilot.outcome import Outcome
from linepilot.work import Settings, look, solve_task
from solver.puzzle import Puzzle, Solution
from vision.reading import Pixels, Reading
from vision.render.plain_board import draw_board

Drawing = TypeVar("Drawing")


def draw_answer(
    task: Task, settings: Settings, draw: Callable[[Pixels, Reading, Solution], Drawing]
) -> tuple[Outcome, Drawing | None]:
    """The outcome and, if it is a solution, what `draw` makes of it."""
    if isinstance(task.subject, Puzzle | InputError):
        outcome = solve_task(task, settings)
        if outcome.puzzle and outcome.solution:
            return outcome, draw(*draw_board(outcome.puzzle), outcome.solution)
        return outcome, None
    outcome, seen = look(task.subject, settings)
    if seen and outcome.reading and outcome.solution:
        return outcome, draw(seen[0], outcome.reading, outcome.solution)
    return outcome, None


def draw_what_was_read(task: Task, settings: Settings) -> tuple[Outcome, Pixels | None]:
    """The outcome and, solved or not, the board as it was understood."""
    if isinstance(task.subject, Puzzle | InputError):
        outcome = solve_task(task, settings)
        return outcome, draw_board(outcome.puzzle)[0] if outcome.puzzle else None
    from vision.render.debug import draw_survey

    outcome, seen = look(task.subject, settings)
    if seen is None:
        return outcome, None
    pixels, sight = seen
    return outcome, draw_survey(pixels, sight.survey, sight.reading)
