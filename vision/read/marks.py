"""The ways to read a layout's marks: link's pairs, Zip's numbers, or fill's start and goal."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from solver.puzzle import Border, border
from vision.read.board import Board
from vision.read.costs import DOUBTFUL, MOST_COST, SERIOUS
from vision.read.grid import Array, Site
from vision.read.layouts import Layout
from vision.read.lines import drawn_lines
from vision.read.matching import matchings
from vision.read.network import NO_DIGIT, Game, Kind, log_shares

MOST_NUMBERS = 99
MOST_NODES = 400


class Marks(NamedTuple):
    cost: float = 0
    pairs: tuple[Border, ...] = ()
    stops: tuple[Site, ...] = ()  # fill's start, then any numbers or its goal
    misfits: Mapping[Site, float] = {}  # what each mark adds to the cost

    @property
    def facts(self) -> set[tuple[int, Site] | Border]:
        return {*self.pairs, *enumerate(self.stops)}


def ways_to_mark(board: Board, game: Game, layout: Layout) -> list[Marks]:
    """The ways to read the marks, cheapest first. One of infinite cost is only for correcting."""
    if game not in (Game.LINK, Game.ZIP):
        return _ends(board, sorted(layout.kinds)) if game == Game.FILL else [Marks()]
    nodes = layout.sites(Kind.NODE)
    if not 2 <= len(nodes) <= (MOST_NODES if game == Game.LINK else MOST_NUMBERS):
        return [Marks(np.inf)]
    if game == Game.ZIP:
        return _numberings(board, nodes)
    lines = frozenset(border(line[0], line[-1]) for line in drawn_lines(board, layout, nodes))
    return _pairings(board, nodes, lines)


@lru_cache(maxsize=8)  # most layouts have the same nodes
def _pairings(board: Board, nodes: tuple[Site, ...], lines: frozenset[Border]) -> list[Marks]:
    """`lines` holds the two ends of each drawn line. Games let only twins be joined."""
    odds = np.pad(board.twins(nodes), (0, len(nodes) % 2))  # an odd one is paired with nothing
    for a, b in (map(nodes.index, ends) for ends in lines if set(ends) <= set(nodes)):
        odds[[a, b], [b, a]] += MOST_COST
    found, misfit = matchings(-odds), np.logaddexp(0, -odds)
    # One cause, such as a shadow, can set many twins apart, so each further misfit counts less.
    least = MOST_COST * np.log1p(sum(misfit[pair] for pair in found[0][1]) / MOST_COST)
    least += np.inf if len(nodes) % 2 or len(nodes) < 4 else 0
    return [
        Marks(
            least + cost,
            tuple(sorted(border(nodes[a], nodes[b]) for a, b in pairs if max(a, b) < len(nodes))),
            misfits={nodes[i]: misfit[pair] for pair in pairs for i in pair if i < len(nodes)},
        )
        for cost, pairs in found
    ]


def _numberings(board: Board, nodes: tuple[Site, ...]) -> list[Marks]:
    """The numbers are 1 to N, each once. Those that are missing may lie under a cover."""
    highest = int(_number_costs(board, nodes).argmin(1).max()) + 1
    nodes = (*nodes, *board.sites(Kind.COVERED)[: max(0, highest - len(nodes))])
    count = len(nodes)
    costs = np.full((2 * count, 2 * count), np.inf)  # the nodes, then the numbers
    costs[:count, count:] = _number_costs(board, nodes)[:, :count]
    ways = []
    for _, pairs in matchings(np.minimum(costs, costs.T)):
        misfits = {nodes[min(p)]: costs[min(p), max(p)] for p in sorted(pairs, key=max)}
        cost, (*stops, last) = sum(misfits.values()), misfits
        ways.append(Marks(cost, stops=(*stops, last), misfits=misfits))
        # No later number vouches for a last one that does not show: it may be a mere pointer.
        stray = SERIOUS - board.marks([last]).units[0, NO_DIGIT] - misfits[last]
        if count > 2 and stray < MOST_COST:
            ways.append(Marks(cost + stray, stops=tuple(stops), misfits=misfits))
    return sorted(ways, key=lambda marks: marks.cost)


def _number_costs(board: Board, nodes: tuple[Site, ...]) -> Array:
    tens, units, *_ = board.marks(nodes)
    numbers = np.arange(1, MOST_NUMBERS + 1)
    written = tens[:, numbers // 10] + units[:, numbers % 10]
    hidden = units[:, [NO_DIGIT]] - DOUBTFUL  # as under a line or the player's piece
    return np.asarray(-np.logaddexp(written, hidden).clip(max=0))


def _ends(board: Board, cells: list[Site]) -> list[Marks]:
    """Just one cell is the start, and at most one other is the goal."""
    kinds = board.scores.kinds[*np.transpose(cells)]
    start, goal = np.logaddexp(kinds[:, [Kind.START, Kind.GOAL]].T, kinds[:, Kind.NODE] - np.log(2))
    # A clear start that this layout leaves out makes no other cell a likelier one.
    elsewhere = np.ones(board.grid.shape, bool)
    elsewhere[*np.transpose(cells)] = False
    start -= np.logaddexp.reduce([*start, *board.scores.kinds[elsewhere, Kind.START]])
    goal -= kinds[:, Kind.CELL]
    starts, goals = (np.argsort(-each)[:6].tolist() for each in (start, goal))
    costs: dict[tuple[Site, ...], float] = {}
    for a in starts:
        others = [b for b in goals if b != a]
        none, *shares = log_shares(np.array([0, *goal[others]]))
        costs[cells[a],] = -start[a] - none
        costs |= {(cells[a], cells[b]): -start[a] - s for b, s in zip(others, shares, strict=True)}
    ways = [_looked_at(board, ends, cost) for ends, cost in costs.items() if cost < MOST_COST]
    return sorted(ways, key=lambda marks: marks.cost) or [Marks(np.inf)]


def _looked_at(board: Board, ends: tuple[Site, ...], cost: float) -> Marks:
    """Adds the mark network's opinion, as digits are too small for the site network."""
    seen = board.marks(ends)
    # Before the line gets there, the only number that fill shows is that of the first step.
    fits = seen.units[:, NO_DIGIT].copy()
    fits[0] = np.logaddexp(fits[0], seen.first_step[0] - DOUBTFUL)
    cost -= fits[board.scores.painted[*np.transpose(ends)] < 0].sum()
    if board.drawn or ends[0] <= ends[-1]:
        return Marks(cost, stops=ends)
    # If nothing tells the two apart, the stroke goes as people read.
    if (twins := board.twins(ends)[0, 1]) > 0:
        return Marks(cost, stops=ends[::-1])
    return Marks(cost + np.logaddexp(0, twins), stops=ends)
