"""Pairs link's nodes by comparing them with each other: there is no palette and no alphabet."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from solver.puzzle import Border
from vision.read.board import Board
from vision.read.choices import MOST_COST
from vision.read.grid import Array, Site
from vision.read.likeness import colour_distances, evenly_lit, look_distances, node_colours

MOST_NODES = 200
MOST_PAIRINGS = 12
MOST_STEPS = 3000  # of the search for them
SAME_COLOUR = 30.0  # ΔE: the most that compression, a shadow or a halo parts two twins
SAME_LOOK = 60.0  # percent
LEAST_NOISE = 1.5  # ΔE, or percent: what twins are taken to differ by even in a clean picture


class Pairing(NamedTuple):
    cost: float
    pairs: tuple[Border, ...]  # in reading order
    colours: Mapping[Site, Array]  # of the nodes
    by_look: bool = False  # colour was not enough


_Matching = tuple[float, tuple[Border, ...]]  # a cost, and pairs


def pairings(board: Board, nodes: list[Site], joined: Iterable[Border]) -> list[Pairing]:
    """The likeliest ways to pair all the `nodes`. Drawn lines have `joined` some already."""
    if len(nodes) % 2 or not 4 <= len(nodes) <= MOST_NODES:
        return []
    shown = node_colours(board, *nodes)

    def cheapest(apart: Array, most: float) -> list[Pairing]:
        by_node = dict(zip(nodes, shown, strict=True))
        return [Pairing(*matching, by_node) for matching in _matchings(nodes, apart, most)]

    colours = evenly_lit(shown, np.array(nodes))
    apart = colour_distances(colours)
    by_colour = cheapest(apart, SAME_COLOUR) if _stand_out(apart) else []
    if by_colour and not board.are_lettered(nodes):
        if len(by_colour) == 1:
            return by_colour
        return cheapest(colour_distances(colours, exactly=True), SAME_COLOUR) or by_colour
    looks = look_distances(board.tiles(nodes))
    for a, b in (map(nodes.index, ends) for ends in joined if set(ends) <= set(nodes)):
        looks[a, b] = looks[b, a] = looks[a, b] / 4  # as the line spoils the likeness
    if not _stand_out(looks):
        return by_colour
    found = cheapest(np.where(apart > SAME_COLOUR, 100, looks), SAME_LOOK)
    coloured = [pairing.pairs for pairing in by_colour]
    return [each._replace(by_look=each.pairs not in coloured) for each in found] or by_colour


def closest_pairs(board: Board, nodes: list[Site]) -> Pairing | None:
    """The best that can be done where there is no sound pairing. Some nodes may be left out."""
    if not 2 <= len(nodes) <= MOST_NODES:
        return None
    colours = node_colours(board, *nodes)
    apart = colour_distances(colours)
    apart = apart if _stand_out(apart) else apart + look_distances(board.tiles(nodes))
    left, pairs = set(range(len(nodes))), []
    for a, b in sorted(np.argwhere(np.triu(apart + 1, 1)).tolist(), key=lambda ab: apart[*ab]):
        if {a, b} <= left:
            left -= {a, b}
            pairs.append((nodes[a], nodes[b]))
    return Pairing(np.inf, tuple(sorted(pairs)), dict(zip(nodes, colours, strict=True)))


def _stand_out(apart: Array) -> bool:
    """Whether the typical node is much more like one other than like the rest."""
    ranked = np.sort(apart, axis=1)
    twin, others = np.median(ranked[:, 1]), np.median(ranked[:, min(len(apart) - 1, 3)])
    return bool(others > 1.6 * twin + 2 * LEAST_NOISE)


def _matchings(nodes: list[Site], apart: Array, most: float) -> list[_Matching]:
    """By best-first search. The distance between the typical twins is the measure of noise."""
    apart = apart + np.diag(np.full(len(nodes), np.inf))
    noise = max(LEAST_NOISE, 0.6 * float(np.percentile(apart.min(1), 75)))
    costs = np.where(apart <= most, apart / noise, np.inf)
    found: list[_Matching] = []
    queue: list[tuple[float, int, float, tuple[Border, ...], list[int]]]
    queue = [(0, len(nodes), 0, (), list(range(len(nodes))))]
    least = np.inf
    for _ in range(MOST_STEPS):
        if not queue or queue[0][0] > least + MOST_COST:
            return found
        _, _, spent, pairs, left = heapq.heappop(queue)
        if not left:
            least = min(least, spent)
            found.append((spent - least, tuple(sorted(pairs))))
            if len(found) > MOST_PAIRINGS:
                break
            continue
        first = left[int(costs[np.ix_(left, left)].min(1).argmin())]
        for other in (other for other in left if costs[first, other] < np.inf):
            rest = [node for node in left if node not in (first, other)]
            total = spent + costs[first, other]
            bound = total + costs[np.ix_(rest, rest)].min(1, initial=np.inf).sum() / 2
            pair = nodes[min(first, other)], nodes[max(first, other)]
            if bound < np.inf:
                heapq.heappush(queue, (bound, len(rest), total, (*pairs, pair), rest))
    return []  # too many look alike
