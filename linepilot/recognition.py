"""Read a picture and solve it. The solver checks the reader: a real level has a solution."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace
from typing import Literal

from solver.puzzle import Cover, Game, Solution
from solver.rules import broken_rule
from solver.solve import DEFAULT_TIMEOUT, Verdict, solve, solve_taut
from vision.reader.level import Guess
from vision.reading import Pixels, Reading
from vision.survey import Survey, surveys

NO_BOARD = (
    "No board was found. Use a straight screenshot that shows the whole level, "
    "with no dialog over it."
)
ADVICE = "Try a sharper screenshot of the whole level; `annotate --debug` shows what was seen."
LOOSE_COVER = " If this game lets cells stay empty, add `--cover ignore`."


@dataclass(frozen=True)
class Recognition:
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
) -> Recognition:
    """The largest level in the picture and its solution, or the reason for giving none."""
    best = Recognition("no-board", NO_BOARD)
    spent = 0.0
    for survey in surveys(pixels, game):
        began = time.perf_counter()
        sight = _judge(survey, cover or "require", began + timeout - spent)
        spent += time.perf_counter() - began
        # A small board beside a level that could not be read is an advert, not the level.
        if sight.solution and not (best.reading and 2 * _area(sight) < _area(best)):
            return replace(sight, solve_seconds=spent)
        if sight.status == "timeout":
            return replace(sight, solve_seconds=spent)
        if not sight.solution:
            best = max(best, sight, key=lambda s: (bool(s.reading), s.status == "unsure", _area(s)))
    if best.status == "no-board" and game:
        advice = f" Only {game} was looked for; leave out `--game` to try both games."
        best = replace(best, message=best.message + advice)
    return replace(best, solve_seconds=spent)


def _area(sight: Recognition) -> float:
    if sight.survey is None:
        return -1
    board = sight.survey.board
    return len(board.cells) * board.grid.pitch**2 if board else 0


def _judge(survey: Survey, cover: Cover, deadline: float) -> Recognition:
    if not survey.guesses:
        if survey.doubt is None:
            return Recognition("no-board", NO_BOARD, survey=survey)
        return Recognition(
            "unsure", f"A board was seen, but {survey.doubt}. {ADVICE}", survey=survey
        )
    for guess in survey.guesses:
        outcomes = _solved(guess, cover, deadline)
        if len(outcomes) > 1 and all(verdict.solution for _, verdict in outcomes):
            message = f"A board was seen, but it can be read in {len(outcomes)} ways. {ADVICE}"
            return Recognition("unsure", message, outcomes[0][0], survey=survey)
        if outcomes:
            reading, verdict = outcomes[-1]
            status: Literal["solved", "timeout"] = "solved" if verdict.solution else "timeout"
            return Recognition(status, verdict.message, reading, verdict.solution, survey)
    reading = survey.guesses[0].readings[0]
    message = f"A board was seen, but as read it has no convincing solution. {ADVICE}"
    if reading.puzzle.game == "link" and cover == "require":
        message += LOOSE_COVER
    return Recognition("unsure", message, reading, survey=survey)


def _solved(guess: Guess, cover: Cover, deadline: float) -> list[tuple[Reading, Verdict]]:
    """The rivals that have a solution, and last the one that ran out of time, if one did."""
    outcomes = []
    for rival in guess.readings:
        reading = rival
        if rival.puzzle.game == "link":
            reading = replace(rival, puzzle=replace(rival.puzzle, cover=cover))
        verdict = _solve(reading, guess.firm, deadline)
        if verdict.status != "unsolvable":
            outcomes.append((reading, verdict))
        if verdict.status == "timeout":
            break
    return outcomes


def _solve(reading: Reading, firm: bool, deadline: float) -> Verdict:
    puzzle = reading.puzzle
    if (drawn := _as_drawn(reading)) and not broken_rule(puzzle, drawn):
        return Verdict("solved", drawn, "The level is already solved.")
    if puzzle.game == "link":
        # Designed levels have taut solutions and misread ones seldom do, whereas paths that
        # wind at will "solve" many a misread board. So those need a flawless reading.
        verdict = solve_taut(puzzle, max(0, deadline - time.perf_counter()))
        if verdict.status != "unsolvable" or not firm:
            return verdict
    return solve(puzzle, max(0, deadline - time.perf_counter()))


def _as_drawn(reading: Reading) -> Solution | None:
    """The lines on the board as a solution, if there is one for every pair."""
    lines = {line[0]: line for drawn in reading.drawn for line in (drawn[::-1], drawn)}
    starts = [pair.first for pair in reading.puzzle.pairs] or [line[0] for line in reading.drawn]
    paths = tuple(lines[start] for start in starts if start in lines)
    return Solution(paths) if paths and len(paths) == len(starts) else None
