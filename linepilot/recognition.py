"""Reads a picture and solves it, if the chance that the answer wins is high enough."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from gettext import gettext
from typing import Literal, NamedTuple

import numpy as np

from linepilot.begun import begun_with, stray_cells
from linepilot.refusals import why_no_board, why_too_large, why_unsure
from linepilot.weighing import Candidate, Choice, choose, solvable
from solver.puzzle import Cover, Game, Solution
from solver.solve import DEFAULT_TIMEOUT
from vision.read.board import Board
from vision.read.chance import ENOUGH, Evidence, chance
from vision.read.costs import DOUBTFUL, SERIOUS
from vision.read.finding import TooLargeError, find_boards, marked_board
from vision.read.grid import Grid, Site
from vision.read.guesses import doubtful_sites, first_sight, game_costs
from vision.read.level import make_reading
from vision.read.network import Kind
from vision.read.surroundings import in_play_odds, painted_out, seems_cut_off
from vision.reading import MarkedBoard, Pixels, Reading


class Finding(NamedTuple):
    evidence: Evidence
    reading: Reading
    solution: Solution


@dataclass(frozen=True)
class Recognition:
    status: Literal["solved", "timeout", "no-board", "unsure"]
    message: str
    reading: Reading | None = None  # also when unsure, so that a user can correct it
    solution: Solution | None = None
    grid: Grid | None = None
    findings: tuple[Finding, ...] = ()  # each board's solution, given or not, to fit the chance
    promise: float = -math.inf  # of several refusals, the most promising is shown
    solve_seconds: float = 0.0
    is_plainly_a_level: bool = False
    has_neighbours: bool = False  # there may be more boards beside it


class _Request(NamedTuple):
    screen: Pixels | None  # None if the user has marked the board, and so vouches for it
    game: Game | None
    cover: Cover | None
    deadline: float


def read_and_solve(
    pixels: Pixels,
    *,
    game: Game | None = None,
    cover: Cover | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    marked: MarkedBoard | None = None,
    besides: Iterable[Reading] = (),
) -> Recognition:
    """The largest level in the picture and its solution, or the reason for giving none.

    The boards that it comes `besides` are not looked at again.
    """
    request = _Request(None if marked else pixels, game, cover, time.perf_counter() + timeout)
    best, largest, tried = Recognition("no-board", why_no_board(game)), 0.0, []
    rest = reduce(painted_out, besides, pixels)
    try:
        for board in [marked_board(pixels, marked)] if marked else find_boards(rest):
            if isinstance(board, Grid):
                best = replace(best, grid=best.grid or board)
            elif seen := _read(board, request):
                tried.append(seen)
                # If a plain level could not be read, a much smaller board is only a preview,
                # and a doubtful one is only a wrong lattice on it.
                plain_area = board.area * board.is_plain
                if seen.status != "unsure" and 2 * plain_area >= largest:
                    best = seen
                    break
                largest = max(largest, plain_area * board.is_sure)
                if seen.status == "unsure" and seen.promise > best.promise:
                    best = seen
            if time.perf_counter() > request.deadline:
                why = gettext("reading the picture was cut short; a longer timeout may finish it")
                best = replace(best, status="timeout", message=why)
                break
    except TooLargeError:  # after a real board, it is only a pattern such as wallpaper
        best = best if best.reading else Recognition("no-board", why_too_large())
    findings = tuple(finding for seen in tried for finding in seen.findings)
    return replace(best, findings=findings, solve_seconds=sum(seen.solve_seconds for seen in tried))


def _read(board: Board, request: _Request) -> Recognition | None:
    """None if it is not of the game that is looked for."""
    games = game_costs(board, request.game)
    game = min(games, key=games.__getitem__)
    if request.game and games[game] > board.game_costs.min() + DOUBTFUL:
        return None
    sight, doubts = first_sight(board, game)
    began, covered = time.perf_counter(), board.sites(Kind.COVERED)
    found = [] if covered else solvable(board, games, request.cover, request.deadline)
    seen = Recognition(
        "unsure",
        "",
        grid=board.grid,
        solve_seconds=time.perf_counter() - began,
        is_plainly_a_level=board.is_plain and Kind.NODE in sight.layout.kinds.values(),
        has_neighbours=board.has_neighbours,
    )
    if board.is_sure and found and not found[0].verdict.solution and found[0].guess.cost < DOUBTFUL:
        reading = make_reading(board, found[0].guess, doubtful_sites(doubts, 0))
        return replace(seen, status="timeout", message=found[0].verdict.message, reading=reading)
    evidence = None
    if choice := choose(found):
        best = choice.best
        _, its_doubts = first_sight(board, best.guess.game)  # the solver may choose another game
        evidence = _evidence(request, board, choice, its_doubts)
        assert best.verdict.solution
        seen = replace(seen, findings=(Finding(evidence, best.reading, best.verdict.solution),))
        if chance(evidence) >= ENOUGH:
            reading = make_reading(board, best.guess, doubtful_sites(its_doubts, 0))
            reading, verdict = _as_solved(reading, best, request.cover), best.verdict
            seen = replace(seen, status="solved", reading=reading, solution=verdict.solution)
            return replace(seen, message=verdict.message)
    if board.level_odds < 0 and request.screen is not None:
        return seen  # with no promise, so it is never shown
    reading = make_reading(board, sight, doubtful_sites(doubts, 3))
    if reading.puzzle.pairs:
        reading = replace(reading, puzzle=replace(reading.puzzle, cover=request.cover or "require"))
    promise = board.level_odds + math.log(board.area)
    promise += SERIOUS * chance(evidence) if evidence else 0
    message = why_unsure(board, sight, reading, evidence)
    return replace(seen, message=message, reading=reading, promise=promise)


def _evidence(
    request: _Request, board: Board, choice: Choice, doubts: Mapping[Site, float]
) -> Evidence:
    def cost_of(share: float) -> float:
        """0 for none, and growing as its logarithm once it is serious."""
        return math.log1p(share * math.exp(SERIOUS))

    screen, (best, won, lost, lost_at_worst) = request.screen, choice
    cost, judged = (-np.logaddexp.reduce([(-g.cost, -g.judged_cost) for g in won])).clip(0)
    # A blank grid is no level either, though any stroke would solve it.
    wanted = sum(math.exp(-cost) for cost in game_costs(board, request.game).values())
    no_level = math.exp(-board.level_odds) + max(0, 1 / wanted - 1)
    mistakes = sum(min(1, math.exp(-cost)) for cost in doubts.values()) + stray_cells(best.reading)
    is_link, never = bool(best.reading.puzzle.pairs), math.exp(-SERIOUS)
    return Evidence(
        cost=cost,
        criticism=judged - cost,
        vagueness=cost_of(mistakes),
        winding=best.is_winding,
        fill=not (is_link or best.reading.puzzle.checkpoints),
        unchecked=not best.is_taut,
        rivals=math.log((lost_at_worst + never) / (1 - lost_at_worst + never)),
        least_odds=lost / (1 - lost + never),
        no_level=0 if screen is None else cost_of(no_level),
        covered=cost_of(np.exp(board.scores.kinds[board.near, Kind.COVERED]).max()),
        advert=0 if screen is None else cost_of(math.exp(-in_play_odds(screen, best.reading))),
        cut_off=screen is not None and seems_cut_off(best.reading),
    )


def _as_solved(reading: Reading, best: Candidate, cover: Cover | None) -> Reading:
    """With the rule that link was solved by, or with an order for cells that fill only tints."""
    if reading.puzzle.pairs:
        rule = cover or ("prefer" if best.is_loose else "require")
        return replace(reading, puzzle=replace(reading.puzzle, cover=rule))
    assert best.verdict.solution
    begun = begun_with(reading, best.verdict.solution)
    if len(begun) > 1 and set(begun) != set().union(*reading.drawn):
        return replace(reading, drawn=(begun,))
    return reading
