"""Reads a picture and solves it. The solver checks the reader: a real level has a solution."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from solver.puzzle import Cover, Game, Puzzle, Solution
from solver.rules import broken_rule
from solver.solve import DEFAULT_TIMEOUT, Verdict, solve, solve_taut
from vision.read.choices import RIVAL_COST, TooUnclearError
from vision.read.disputes import disputed_cells
from vision.read.guesses import Guesses
from vision.read.survey import Survey, surveys
from vision.reading import MarkedBoard, Pixels, Reading

NO_BOARD = (
    "No board was found. Use a straight screenshot that shows the whole level, "
    "with no dialog over it."
)
LOOSE_COVER = "If this game lets cells stay empty, add `--cover ignore`."

# A misread link board seldom has a taut solution, so one vouches for an unlikely reading. Any
# other solution vouches for little: part of a fill level is often solvable too.
TAUT_TRUST, OTHER_TRUST = 5.0, 1.5  # the greatest cost of a reading that is then accepted
MOST_SEARCHES = 60  # for one attempt at a board

_Solver = Callable[[Puzzle, float], Verdict]


@dataclass(frozen=True)
class Recognition:
    status: Literal["solved", "timeout", "no-board", "unsure"]
    message: str
    reading: Reading | None = None  # also when unsure, so that a user can correct it
    solution: Solution | None = None
    survey: Survey | None = None
    solve_seconds: float = 0.0


@dataclass
class _Budget:
    """The time for solving, which reading does not use up."""

    limit: float
    spent: float = 0.0
    searches: int = 0

    def run(self, search: _Solver, reading: Reading) -> Verdict:
        if drawn := _as_drawn(reading):
            return Verdict("solved", drawn, "The level is already solved.")
        if self.searches == MOST_SEARCHES:
            raise TooUnclearError
        began = time.perf_counter()
        verdict = search(reading.puzzle, max(0, self.limit - self.spent))
        self.spent += time.perf_counter() - began
        self.searches += 1
        return verdict


def read_and_solve(
    pixels: Pixels,
    *,
    game: Game | None = None,
    cover: Cover | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    marked: MarkedBoard | None = None,
) -> Recognition:
    """The largest level in the picture and its solution, or the reason for giving none."""
    refused: list[Recognition] = []
    budget = _Budget(timeout)
    for survey in surveys(pixels, game, marked):
        seen = replace(_judge(survey, cover, budget), survey=survey)
        if seen.status == "timeout" or (seen.solution and not _is_advert(survey, refused)):
            return replace(seen, solve_seconds=budget.spent)
        if not seen.solution:
            refused.append(seen)
    best = max(refused, key=_evidence, default=Recognition("no-board", NO_BOARD))
    if best.status == "no-board" and game:
        advice = f" Only {game} was looked for; leave out `--game` to try both games."
        best = replace(best, message=best.message + advice)
    return replace(best, solve_seconds=budget.spent)


def _is_advert(survey: Survey, refused: list[Recognition]) -> bool:
    """Whether it is small beside an unread board that is beyond doubt a level, not mere icons."""
    boards = (seen.survey.board for seen in refused if seen.survey and seen.survey.board)
    levels = [board.area for board in boards if board.level_odds > RIVAL_COST]
    return survey.board is not None and max(levels, default=0) >= 2 * survey.board.area


def _evidence(seen: Recognition) -> float:
    """How strongly its sites, taken together, say that they are a level's."""
    board = seen.survey.board if seen.survey else None
    return board.level_odds * int(board.found.sum()) if board else 0


def _judge(survey: Survey, cover: Cover | None, budget: _Budget) -> Recognition:
    if survey.reading is None:
        return Recognition("no-board", NO_BOARD)
    if survey.guesses is None or survey.board is None:
        return _unsure(survey, survey.reading, survey.problem)
    try:
        likeliest = next(survey.guesses(OTHER_TRUST), None)
        # Something in the way would explain any picture, so a reading must be likelier than that.
        most = survey.board.hidden_cost
        if solved := _believable(survey.guesses, most, survey.is_link, cover, budget):
            return _choose(survey, solved)
    except TooUnclearError:
        return _unsure(survey, survey.reading, "too many of its cells are unclear")
    if likeliest is None:
        return _unsure(survey, survey.reading, survey.problem)
    strict = _with_cover_rule(likeliest.reading, cover).puzzle.cover == "require"
    problem = "as read it has no convincing solution"
    return _unsure(survey, likeliest.reading, problem, LOOSE_COVER if strict else "")


def _believable(
    guesses: Guesses, most_cost: float, is_link: bool, cover: Cover | None, budget: _Budget
) -> list[tuple[Reading, Verdict]]:
    def attempt(search: _Solver, trust: float) -> list[tuple[Reading, Verdict]]:
        budget.searches = 0
        return _solvable(guesses, search, min(trust, most_cost), cover, budget)

    if not is_link:
        return attempt(solve, OTHER_TRUST)
    if taut := attempt(solve_taut, OTHER_TRUST):
        return taut
    # Some real levels wind, so a likely winding reading goes before an unlikely taut one.
    try:
        unlikely = attempt(solve_taut, TAUT_TRUST)
    except TooUnclearError:  # which says nothing against a likely reading
        unlikely = []
    winding = attempt(solve, OTHER_TRUST)
    return winding if winding and winding[0][1].solution else unlikely or winding


def _solvable(
    guesses: Guesses, search: _Solver, trust: float, cover: Cover | None, budget: _Budget
) -> list[tuple[Reading, Verdict]]:
    """The likeliest reading that may have a solution, and its serious rivals that may too."""
    for tried, (cost, guessed) in enumerate(guesses(trust), 1):
        reading = _with_cover_rule(guessed, cover)
        verdict = budget.run(search, reading)
        if verdict.status == "unsolvable":
            continue
        solved = [(reading, verdict)]
        for _, other in islice(guesses(cost + RIVAL_COST), tried, None) if verdict.solution else ():
            rival = _with_cover_rule(other, cover)
            alike = verdict.solution and _wins(verdict.solution, reading, rival)
            solved.append((rival, verdict if alike else budget.run(search, rival)))
        return [each for each in solved if each[1].status != "unsolvable"]
    return []


def _choose(survey: Survey, solved: list[tuple[Reading, Verdict]]) -> Recognition:
    """A doubt does not matter if one solution wins however it is settled."""
    reading, verdict = solved[0]
    if verdict.status == "timeout":
        return Recognition("timeout", verdict.message, reading)
    for _, verdict in solved:
        if verdict.solution and all(_wins(verdict.solution, reading, rival) for rival, _ in solved):
            return Recognition("solved", verdict.message, reading, verdict.solution)
    doubtful = reading.doubtful.union(*(disputed_cells(reading, rival) for rival, _ in solved))
    marked = replace(reading, doubtful=doubtful)
    return _unsure(survey, marked, "it can be read in more than one way")


def _with_cover_rule(reading: Reading, cover: Cover | None) -> Reading:
    """Link must use every cell, unless the user says otherwise or the puzzle is a printed one."""
    puzzle = reading.puzzle
    if puzzle.game == "fill":
        return reading
    return replace(reading, puzzle=replace(puzzle, cover=cover or puzzle.cover or "require"))


def _wins(solution: Solution, reading: Reading, rival: Reading) -> bool:
    return rival.centres == reading.centres and not broken_rule(rival.puzzle, solution)


def _as_drawn(reading: Reading) -> Solution | None:
    """The lines on the board, if they win the level."""
    puzzle = reading.puzzle
    lines = {line[0]: line for drawn in reading.drawn for line in (drawn[::-1], drawn)}
    starts = [pair.first for pair in puzzle.pairs] or [line[0] for line in reading.drawn]
    drawn = Solution(tuple(lines[start] for start in starts if start in lines))
    strict = replace(puzzle, cover="require") if puzzle.cover == "prefer" else puzzle
    return None if broken_rule(strict, drawn) else drawn


def _unsure(survey: Survey, reading: Reading, problem: str | None, tip: str = "") -> Recognition:
    advice = "`annotate --debug` shows what was seen."
    if reading.covered:
        advice = "Take a screenshot with the whole level in view."
    elif survey.board and survey.board.is_blurred():
        advice = f"Try a sharper screenshot; {advice}"
    return Recognition(
        "unsure", f"A board was seen, but {problem}. {advice} {tip}".strip(), reading
    )
