"""The levels that a board may be, likeliest first: a game, a layout, and its marks."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from vision.read.board import Board
from vision.read.costs import DOUBTFUL, MOST_COST
from vision.read.grid import Site
from vision.read.layouts import Layout, layouts, likeliest_layout
from vision.read.lines import runs_off
from vision.read.marks import Marks, ways_to_mark
from vision.read.network import Game

MOST_GUESSES = 96


class Guess(NamedTuple):
    cost: float
    game: Game
    layout: Layout
    marks: Marks
    criticism: float = 0  # what the critic adds to its cost

    @property
    def judged_cost(self) -> float:
        return self.cost + self.criticism


def game_costs(board: Board, wanted: str | None) -> dict[Game, float]:
    """The cost of each game that is looked for. Under `--game fill`, a blank grid is a level."""
    costs = dict(zip(Game, board.game_costs.tolist(), strict=True))
    blank = costs.pop(Game.BLANK)
    if wanted == "fill":
        costs[Game.OPEN_FILL] = -np.logaddexp(-costs[Game.OPEN_FILL], -blank)
    return {g: costs[g] for g in costs if wanted in (None, "link" if g == Game.LINK else "fill")}


def guesses(board: Board, games: dict[Game, float], most: Callable[[], float]) -> Iterator[Guess]:
    """Cheapest first, until they cost more than `most()`. `games` gives each game's own cost."""
    queue: list[tuple[float, int, Guess | Iterator[tuple[float, Game, Layout]]]]
    queue = [(cost, game, _unmarked(board, game, cost)) for game, cost in games.items()]
    heapq.heapify(queue)
    order = count(len(Game))
    while queue and queue[0][0] < min(2 * MOST_COST, most()):
        *_, entry = heapq.heappop(queue)
        if isinstance(entry, Guess):
            yield entry
        elif bare := next(entry, None):
            cost, game, layout = bare
            heapq.heappush(queue, (cost, next(order), entry))
            for marks in [] if runs_off(board, layout) else ways_to_mark(board, game, layout):
                guess = Guess(cost + marks.cost, game, layout, marks)
                heapq.heappush(queue, (guess.cost, next(order), guess))


def _unmarked(board: Board, game: Game, least: float) -> Iterator[tuple[float, Game, Layout]]:
    for cost, layout in islice(layouts(*likeliest_layout(board, game)), MOST_GUESSES):
        if layout.kinds and board.shows(layout.kinds):
            yield least + cost, game, layout


@lru_cache(maxsize=1)  # it decides on the second look, and then on what is shown
def first_sight(board: Board, game: Game) -> tuple[Guess, dict[Site, float]]:
    """The likeliest answer for each part, even if together they make no level.

    With it, for each site that is in doubt, the cost of the likeliest other answer.
    """
    first, doubts = likeliest_layout(board, game)
    _, layout = next(layouts(first, []))
    marks, *others = ways_to_mark(board, game, layout)
    costs = [(doubt.cost, site) for doubt in doubts for site in doubt.sites]
    costs += [(-c - np.log(1e-9 - np.expm1(-c)), site) for site, c in marks.misfits.items()]
    for other in (other for other in others if other.cost < np.inf):
        sites = (site for fact in marks.facts ^ other.facts for site in fact)
        costs += [(other.cost - marks.cost, site) for site in sites if isinstance(site, tuple)]
    return Guess(marks.cost, game, layout, marks), {s: c for c, s in sorted(costs, reverse=True)}


def doubtful_sites(doubts: Mapping[Site, float], fewest: int) -> list[Site]:
    ranked = sorted(doubts, key=doubts.__getitem__)
    return [site for rank, site in enumerate(ranked) if rank < fewest or doubts[site] < DOUBTFUL]
