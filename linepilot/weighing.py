"""Lets the solver choose among a board's readings: a real level has a solution."""

from __future__ import annotations

import math
import time
from bisect import insort
from dataclasses import replace
from gettext import gettext
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from linepilot.begun import begun_with, gone_on
from solver.puzzle import Cover, Solution
from solver.rules import broken_rule, empty_cells
from solver.solve import Verdict, solve, solve_taut
from vision.read.board import Board
from vision.read.costs import DOUBTFUL, SERIOUS
from vision.read.critic import criticised
from vision.read.guesses import MOST_GUESSES, Guess, guesses
from vision.read.level import make_reading
from vision.read.network import Game, log_shares
from vision.reading import Reading

MOST_SEARCHED = 24  # guesses
# Most link levels are taut, while under 1 in 100 misread ones are, though 1 in 6 can be wound. So
# a reading whose only solutions wind costs more, and that again if they leave cells empty.
WINDING = 3.5


class Candidate(NamedTuple):
    """A reading that is solved, or whose search ran out of time."""

    cost: float  # all told
    guess: Guess
    reading: Reading
    verdict: Verdict
    is_winding: bool
    is_loose: bool

    @property
    def is_taut(self) -> bool:
        """Whether it is link as designers make it, which a misread board very seldom is."""
        return bool(self.reading.puzzle.pairs) and not self.is_winding


class Choice(NamedTuple):
    best: Candidate
    won: list[Guess]  # all that its solution wins: it matters little which of them is true
    lost: float  # the share of the likely readings that its solution loses
    lost_at_worst: float  # or that if winding costs nothing, as in some games every level winds


def solvable(
    board: Board, games: dict[Game, float], cover: Cover | None, deadline: float
) -> list[Candidate]:
    """The likeliest reading that may have a solution, and its serious rivals that may too."""
    found: list[Candidate] = []
    undesigned: list[tuple[float, Guess, Reading]] = []  # they wait for their second search

    def most() -> float:
        """Beside a taut solution, only likelier readings are worth a winding search."""
        return min((e.cost + (WINDING if e.is_taut else SERIOUS) for e in found), default=math.inf)

    def most_unjudged() -> float:
        """Nor would a rival fare better with the critic than a taut solution did."""
        return min([most(), *(e.guess.cost + WINDING for e in found if e.is_taut)])

    def search(cost: float, guess: Guess, reading: Reading, winding: bool = True) -> bool:
        """Says whether that settles the reading, which otherwise needs a winding search."""
        # Only the likeliest reading may take long: a misread one can be very hard to refute.
        share = 1 if guess is likeliest and board.is_sure and not found else 1 / MOST_SEARCHED
        seconds = share * (deadline - time.perf_counter())
        verdict = next(filter(None, (_borrowed(each, reading, "require") for each in found)), None)
        if winding or not (reading.puzzle.pairs or reading.passed):
            verdict = verdict or solve(replace(reading.puzzle, cover=cover), seconds)
        elif not (verdict := verdict or as_designed(board, reading, seconds)).solution:
            return False
        if verdict.status != "unsolvable":
            loose = bool(verdict.solution and empty_cells(reading.puzzle, verdict.solution))
            found.append(Candidate(cost + WINDING * loose, guess, reading, verdict, winding, loose))
        return True

    def search_again(up_to: float) -> None:
        while undesigned and undesigned[0][0] < min(up_to, most()):
            search(*undesigned.pop(0))

    likeliest = None
    judged = criticised(board, islice(guesses(board, games, most_unjudged), MOST_GUESSES))
    for guess in islice((each for each in judged if each.judged_cost < most()), MOST_SEARCHED):
        likeliest = likeliest or guess
        cost, reading = guess.judged_cost, make_reading(board, guess)
        search_again(cost)
        if not search(cost, guess, reading, winding=False):
            # In fill, the player's stroke has gone astray.
            cost += WINDING if guess.game == Game.LINK else DOUBTFUL
            insort(undesigned, (cost, guess, reading), key=itemgetter(0))
    search_again(math.inf)
    found.sort(key=lambda each: each.cost)
    # Nearly any misread board can be joined with cells left empty, so that settles no doubt.
    if found and found[0].is_loose and found[0].guess.cost - games[Game.LINK] > DOUBTFUL:
        return []
    return found


def as_designed(board: Board, reading: Reading, seconds: float) -> Verdict:
    """A taut solution of link, or one of fill that goes on from the player's line."""
    puzzle = reading.puzzle
    lines = {line[0]: line for drawn in reading.drawn for line in (drawn[::-1], drawn)}
    starts = [pair.first for pair in puzzle.pairs] or [line[0] for line in reading.drawn]
    drawn = Solution(tuple(lines[start] for start in starts if start in lines))
    if not broken_rule(replace(puzzle, cover="require"), drawn):
        return Verdict("solved", drawn, gettext("The level is already solved."))
    if puzzle.pairs:
        return solve_taut(puzzle, seconds / 2)
    solution = gone_on(board, reading, seconds / 2)
    return Verdict("solved" if solution else "unsolvable", solution, "")


def _borrowed(candidate: Candidate, reading: Reading, cover: Cover) -> Verdict | None:
    """The candidate's verdict in the cells of another reading, if its solution wins that too."""
    if candidate.verdict.solution is None:
        return None
    cell_at, centres = {at: c for c, at in reading.centres.items()}, candidate.reading.centres
    paths = candidate.verdict.solution.paths
    solution = Solution(tuple(tuple(cell_at.get(centres[c], (-1, -1)) for c in p) for p in paths))
    if broken_rule(replace(reading.puzzle, cover=cover), solution):
        return None
    # A line whose start does not show can be gone on from, but not begun again.
    if not (reading.puzzle.pairs or reading.puzzle.start) and not begun_with(reading, solution):
        return None
    return replace(candidate.verdict, solution=solution)


def choose(found: list[Candidate]) -> Choice | None:
    """The solution that wins the most likely readings, if any wins one."""
    winds = [each.is_winding and each.guess.game == Game.LINK for each in found]
    costs = np.array([each.cost for each in found]) - np.outer([0, WINDING], winds)
    shares = np.exp(log_shares(-costs))
    choices = []
    for mine in {each.verdict.solution: each for each in found[::-1]}.values():
        wins = [_borrowed(mine, e.reading, "ignore" if e.is_loose else "require") for e in found]
        lost, unwound = (shares * [not each for each in wins]).sum(1).tolist()
        if won := [e._replace(verdict=w) for e, w in zip(found, wins, strict=True) if w]:
            best, guessed = won[0], [each.guess for each in won]
            # A rival that is not serious is not worth winding or going astray for.
            rank = max(lost, unwound) + math.exp(-SERIOUS) * mine.is_winding, best.cost
            choices.append((rank, Choice(best, guessed, lost, max(lost, unwound))))
    return min(choices, key=itemgetter(0))[1] if choices else None
