"""The ways to read a board's cells, nodes, walls and warps, likeliest first."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from statistics import fmean
from typing import NamedTuple

import numpy as np

from solver.puzzle import Border
from vision.read.board import Board
from vision.read.costs import MOST_COST
from vision.read.grid import SIDES, Array, Site
from vision.read.network import Game, Kind, alike

_ENDS = [Kind.START, Kind.GOAL]
# The kinds that each game tells apart, and what else it takes for each.
_FILL = {Kind.CELL: [kind for kind in Kind if kind != Kind.NOTHING]}
_ZIP = {Kind.CELL: [Kind.CELL, Kind.COVERED, Kind.BRIDGE], Kind.NODE: [Kind.NODE, *_ENDS]}
_LINK = _ZIP | {Kind.CELL: [Kind.CELL, Kind.COVERED], Kind.BRIDGE: [Kind.BRIDGE]}


@dataclass(frozen=True)
class Layout:
    kinds: Mapping[Site, Kind]  # only the board's sites
    walls: frozenset[Border]
    warps: frozenset[Border]

    def sites(self, kind: Kind) -> tuple[Site, ...]:
        return tuple(sorted(site for site in self.kinds if self.kinds[site] == kind))


class Doubt(NamedTuple):
    """Another answer for some sites, or the opposite one for some walls or warps."""

    cost: float
    kinds: Mapping[Site, Kind] = {}
    walls: frozenset[Border] = frozenset()
    warps: frozenset[Border] = frozenset()

    @property
    def sites(self) -> set[Site]:
        return set(self.kinds).union(*self.walls, *self.warps)


@lru_cache(maxsize=1)  # the first sight and the first guess ask for the same
def likeliest_layout(board: Board, game: Game) -> tuple[Layout, list[Doubt]]:
    """The layout, which keeps the walls of absent sites, and its doubts, greatest first."""
    odds = np.full_like(board.scores.kinds, -np.inf)
    odds[..., Kind.NOTHING] = board.scores.kinds[..., Kind.NOTHING]
    for kind, taken in {Game.LINK: _LINK, Game.ZIP: _ZIP}.get(game, _FILL).items():
        odds[..., kind] = np.logaddexp.reduce(board.scores.kinds[..., taken], axis=2)
    best = np.where(board.found, odds[..., 1:].argmax(2) + 1, Kind.NOTHING)
    kinds = {(r, c): Kind(best.item(r, c)) for r, c in np.argwhere(best).tolist()}
    walls, warps = _wall_odds(board), _warp_odds(board, kinds) if game == Game.LINK else {}
    doubts = _site_doubts(board, odds, best)
    inner = {wall: each for wall, each in walls.items() if kinds.keys() >= set(wall)}
    doubts += [Doubt(cost, walls=some) for cost, some in _border_doubts(inner)]
    doubts += [Doubt(cost, warps=some) for cost, some in _border_doubts(warps)]
    there = (frozenset(side for side in found if found[side] > 0) for found in (walls, warps))
    return Layout(kinds, *there), sorted(doubts, key=lambda doubt: doubt.cost)


def _site_doubts(board: Board, odds: Array, best: Array) -> list[Doubt]:
    """Sites that look alike are doubted together too: "the grey squares are holes" is one doubt."""
    costs = np.abs(np.take_along_axis(odds, best[..., None], 2) - odds)
    doubts = []
    for kind in Kind:
        places = np.argwhere((costs[..., kind] < MOST_COST) & (best != kind) & board.near)
        sites, each = [(r, c) for r, c in places.tolist()], costs[(*places.T, kind)].tolist()
        looks = board.scores.looks[*places.T]
        groups = {tuple(np.flatnonzero(row).tolist()) for row in alike(looks) > 0}
        if kind == Kind.NODE:  # if a faint node was overlooked, so was its twin
            groups |= {tuple(sorted(sorted(group, key=each.__getitem__)[:2])) for group in groups}
        for group in sorted(groups | {(i,) for i in range(len(sites))}):
            doubts.append(Doubt(fmean(each[i] for i in group), {sites[i]: kind for i in group}))
    return doubts


def _border_doubts(odds: Mapping[Border, float]) -> Iterator[tuple[float, frozenset[Border]]]:
    """A doubt for each border, and one for it together with all like it that are less sure."""
    for way in (1, -1):
        unsure = sorted(
            (way * odds[side], side) for side in odds if 0 < way * odds[side] < MOST_COST
        )
        for count, (cost, side) in enumerate(unsure, 1):
            yield cost, frozenset([side])
            if count > 1:
                yield cost, frozenset(side for _, side in unsure[:count])


def layouts(first: Layout, doubts: list[Doubt]) -> Iterator[tuple[float, Layout]]:
    """`first` and its variations, cheapest first.

    Each doubt counts 1 more in that order, or the many mixes of a few cheap ones would come
    before any other.
    """
    queue: list[tuple[float, tuple[int, ...]]] = [(0, ())]
    seen = set()
    while queue:
        _, chosen = heapq.heappop(queue)
        layout = _changed(first, [doubts[i] for i in chosen])
        if (key := (frozenset(layout.kinds.items()), layout.walls, layout.warps)) not in seen:
            seen.add(key)
            yield sum(doubts[i].cost for i in chosen), layout
        # Each choice is reached in one way only: the next doubt is added, or replaces the last.
        if (following := max(chosen, default=-1) + 1) < len(doubts):
            for kept in {chosen, chosen[:-1]}:
                more = (*kept, following)
                heapq.heappush(queue, (sum(doubts[i].cost + 1 for i in more), more))


def _changed(layout: Layout, doubts: list[Doubt]) -> Layout:
    changes = {site: kind for doubt in doubts for site, kind in doubt.kinds.items()}
    kinds = {site: kind for site, kind in {**layout.kinds, **changes}.items() if kind}
    walls = layout.walls ^ frozenset().union(*(doubt.walls for doubt in doubts))
    # A warp joins the outermost cells of its row or column, whichever those now are.
    lines = set(map(_line_of, layout.warps ^ frozenset().union(*(each.warps for each in doubts))))
    warps = [warp for warp in _possible_warps(kinds) if _line_of(warp) in lines] if lines else []
    return Layout(kinds, frozenset(w for w in walls if kinds.keys() >= set(w)), frozenset(warps))


def _wall_odds(board: Board) -> dict[Border, float]:
    walls = board.scores.walls[..., : len(board.grid.sides)]
    return {
        ((r, c), (r + SIDES[side][0], c + SIDES[side][1])): float(walls[r, c, side])
        for r, c, side in np.argwhere(walls > -MOST_COST).tolist()
    }


def _warp_odds(board: Board, sites: Iterable[Site]) -> dict[Border, float]:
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
