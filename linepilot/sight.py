"""Read a picture and solve it. The solver checks the reader: a real level has a solution."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace
from typing import Literal

from solver.puzzle import Cover, Game, Solution
from solver.solve import DEFAULT_TIMEOUT, solve, solve_taut
from vision.reading import Pixels, Reading
from vision.survey import Survey, surveys

NO_BOARD = "No board was found. Use a straight screenshot that shows the whole level, with no dialog over it."
ADVICE = "Try a sharper screenshot of the untouched level; `annotate --debug` shows what was seen."


@dataclass(frozen=True)
class Sight:
    status: Literal["solved", "timeout", "no-board", "unsure"]
    message: str
    reading: Reading | None = None  # also when unsure, so that a user can correct it
    solution: Solution | None = None
    survey: Survey | None = None
    solve_seconds: float = 0.0


def read_and_solve(
    pixels: Pixels,
    *,
    game: Game | None = None,
    cover: Cover | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Sight:
    """The largest level in the picture and its solution, or the reason for giving none."""
    best = Sight("no-board", NO_BOARD)
    spent = 0.0
    for survey in surveys(pixels, game):
        began = time.perf_counter()
        sight = _judge(survey, cover or "require", timeout - spent)
        spent += time.perf_counter() - began
        if sight.status in ("solved", "timeout"):
            best = sight
            break
        best = max(best, sight, key=_promise)
    return replace(best, solve_seconds=spent)


def _promise(sight: Sight) -> tuple[bool, float]:
    board = sight.survey and sight.survey.board
    area = len(board.cells) * board.plate.grid.pitch**2 if board else bool(sight.survey) - 1
    return sight.status == "unsure", area


def _judge(survey: Survey, cover: Cover, timeout: float) -> Sight:
    if survey.doubt:
        return Sight("unsure", f"A board was seen, but {survey.doubt}. {ADVICE}", survey=survey)
    if not survey.readings:
        return Sight("no-board", NO_BOARD, survey=survey)
    readings = [replace(r, puzzle=replace(r.puzzle, cover=cover)) for r in survey.readings]
    solved = []
    for reading in readings:
        verdict = solve_taut(reading.puzzle, timeout) if reading.puzzle.game == "link" else None
        if verdict is None or (verdict.status == "unsolvable" and survey.firm):
            verdict = solve(reading.puzzle, timeout)
        if verdict.status == "timeout":
            return Sight("timeout", verdict.message, reading, survey=survey)
        if verdict.solution:
            solved.append(Sight("solved", verdict.message, reading, verdict.solution, survey))
    if len(solved) == 1:
        return solved[0]
    return Sight("unsure", f"{len(solved)} solved", readings[0], survey=survey)
