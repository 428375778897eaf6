"""What the network's probabilities leave open, and the ways to settle it, likeliest first.

A cost is a natural logarithm: a choice that costs 3 is 20 times less likely than the likeliest.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np

from solver.puzzle import Border
from vision.read.board import Board
from vision.read.ends import ENDS, likely_ends
from vision.read.grid import SIDES, Array, Site
from vision.read.network import Kind

MOST_COST = 8.0  # of a reading that is worth a try
RIVAL_COST = 3.0  # the cost from which another answer is no longer a serious rival
MOST_DRAFTS = 300
# What fools the network at one site often fools it at others, so further doubts come cheap.
FURTHER_COST = 0.4


class TooUnclearError(Exception):
    """There are more ways to read the board than can be tried."""


@dataclass(frozen=True)
class Draft:
    """One answer for each site and border."""

    kinds: Mapping[Site, Kind]  # only the board's sites
    walls: frozenset[Border]
    warps: frozenset[Border]

    def sites(self, kind: Kind) -> list[Site]:
        return sorted(site for site in self.kinds if self.kinds[site] == kind)


class Doubt(NamedTuple):
    """A second answer for a site, for fill's ends, or for a border."""

    cost: float
    sites: tuple[Site, ...]
    kinds: tuple[Kind, ...] = ()  # none: the opposite answer for the border between the two sites
    is_warp: bool = False


def has_nodes(board: Board) -> bool:
    """Whether its marks are those of link or Zip, and not fill's start and goal."""
    shares = np.exp(board.scores.kinds[board.found]).sum(0)
    return bool(shares[Kind.NODE] > max(1.5, shares[Kind.START] + shares[Kind.GOAL]))


def likeliest(board: Board) -> tuple[Draft, list[Doubt]]:
    """The likeliest draft, and the doubts about it from the greatest down."""
    kinds, doubts = _likeliest_kinds(board)
    walls = {(a, b): odds for (a, b), odds in _wall_odds(board).items() if {a, b} <= kinds.keys()}
    warps = warp_odds(board, kinds)
    for is_warp, borders in enumerate((walls, warps)):
        doubts += [
            Doubt(abs(odds), side, (), bool(is_warp))
            for side, odds in borders.items()
            if abs(odds) < MOST_COST
        ]
    there = (frozenset(side for side in found if found[side] > 0) for found in (walls, warps))
    return Draft(kinds, *there), sorted(doubts, key=lambda doubt: doubt.cost)


def _likeliest_kinds(board: Board) -> tuple[dict[Site, Kind], list[Doubt]]:
    odds = _kind_odds(board)
    (_, ends), *other_ends = [(0, {})] if has_nodes(board) else likely_ends(board, odds)
    no_ends = np.where(np.isin(list(Kind), ENDS), -np.inf, odds)
    plain = np.where(board.found, no_ends.argmax(2), Kind.NOTHING)
    kinds = {(r, c): Kind(plain.item(r, c)) for r, c in np.argwhere(plain).tolist()} | ends
    costs = no_ends.max(2, keepdims=True) - no_ends
    # To be another kind, such a site must also stop being an end, which has a cost of its own.
    for site in ends:
        costs[site] += min(
            (cost for cost, other in other_ends if site not in other), default=np.inf
        )
    is_other = np.arange(len(Kind)) != plain[..., None]
    doubts = [
        Doubt(float(costs[r, c, kind]), ((r, c),), (Kind(kind),))
        for r, c, kind in np.argwhere(is_other & (costs < MOST_COST)).tolist()
        if not kinds.keys().isdisjoint(board.grid.neighbours((r, c)))
    ]
    for cost, other in (choice for choice in other_ends if choice[0] < MOST_COST):
        sites = tuple(sorted({site for site, _ in ends.items() ^ other.items()}))
        doubts.append(Doubt(cost, sites, tuple(other.get(s, Kind(plain[s])) for s in sites)))
    return kinds, doubts


def drafts(first: Draft, doubts: list[Doubt], most: float) -> Iterator[tuple[float, Draft]]:
    """`first` and its variations that cost up to `most`, cheapest first."""
    queue: list[tuple[float, tuple[int, ...]]] = [(0, ())]
    for _ in range(MOST_DRAFTS):
        cost, chosen = heapq.heappop(queue)
        yield cost, _changed(first, [doubts[i] for i in chosen])
        taken = {doubts[i].sites for i in chosen}
        before = FURTHER_COST * sum(doubts[i].cost for i in chosen)
        for i in range(max(chosen, default=-1) + 1, len(doubts)):
            if before + doubts[i].cost > most:
                break
            if doubts[i].sites not in taken:
                heapq.heappush(queue, (before + doubts[i].cost, (*chosen, i)))
        if not queue:
            return
    raise TooUnclearError


def _changed(draft: Draft, doubts: list[Doubt]) -> Draft:
    changes = dict(
        change for doubt in doubts for change in zip(doubt.sites, doubt.kinds, strict=False)
    )
    kinds = {site: kind for site, kind in {**draft.kinds, **changes}.items() if kind}

    def borders(before: frozenset[Border], is_warp: bool) -> frozenset[Border]:
        about = (doubt for doubt in doubts if not doubt.kinds and doubt.is_warp == is_warp)
        return before ^ {(doubt.sites[0], doubt.sites[1]) for doubt in about}

    walls = ((a, b) for a, b in borders(draft.walls, False) if a in kinds and b in kinds)
    # A warp joins the outermost cells of its row or column, whichever those now are.
    lines = {_line_of(warp) for warp in borders(draft.warps, True)}
    warps = [warp for warp in _possible_warps(kinds) if _line_of(warp) in lines] if lines else []
    return Draft(kinds, frozenset(walls), frozenset(warps))


def with_all_walls(board: Board, first: Draft) -> Draft:
    """With the walls of sites that it lacks too, for the `drafts` that add those sites."""
    walls = frozenset(wall for wall, odds in _wall_odds(board).items() if odds > 0)
    return replace(first, walls=walls)


def _kind_odds(board: Board) -> Array:
    """The kinds' log-probabilities within the board's game. A covered site is read as a cell."""
    odds = board.scores.kinds.copy()
    odds[..., Kind.CELL] = np.logaddexp(
        odds[..., Kind.CELL], np.where(board.found, odds[..., Kind.COVERED], -np.inf)
    )
    if has_nodes(board):
        odds[..., Kind.NODE] = np.logaddexp.reduce(odds[..., [Kind.NODE, *ENDS]], axis=2)
        odds[..., [*ENDS, Kind.COVERED]] = -np.inf
    else:
        odds[..., ENDS] = np.logaddexp(odds[..., ENDS], odds[..., [Kind.NODE]] - 1)
        odds[..., [Kind.NODE, Kind.BRIDGE, Kind.COVERED]] = -np.inf
    return odds


def _wall_odds(board: Board) -> dict[Border, float]:
    walls = board.scores.walls[..., : len(board.grid.sides)]
    return {
        ((r, c), (r + SIDES[side][0], c + SIDES[side][1])): float(walls[r, c, side])
        for r, c, side in np.argwhere(walls > -MOST_COST).tolist()
    }


def warp_odds(board: Board, sites: Mapping[Site, Kind]) -> dict[Border, float]:
    warps = _possible_warps(sites) if board.grid.kind == "square" else []
    return {warp: at_both_ends(board.scores.warps, warp) for warp in warps}


def _possible_warps(sites: Iterable[Site]) -> list[Border]:
    """A warp joins the two ends of a row or a column, and shows at both."""
    lines: dict[tuple[int, int], list[Site]] = {}
    for side, site in product((0, 1), sorted(sites)):
        lines.setdefault((side, site[side]), []).append(site)
    return [(line[0], line[-1]) for line in lines.values() if len(line) > 2]


def _line_of(warp: Border) -> tuple[int, int]:
    """0 and the row that it joins the ends of, or 1 and the column."""
    side = int(warp[0][0] != warp[1][0])
    return side, warp[0][side]


def at_both_ends(scores: Array, warp: Border) -> float:
    """The mean score of the two borders by which a warp leaves the board."""
    (row, column), last = warp
    side = int(row != last[0])
    return float(scores[row - side, column - 1 + side, side] + scores[(*last, side)]) / 2
