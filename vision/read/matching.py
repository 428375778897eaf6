"""The cheapest ways to pair things up: link's nodes with each other, or Zip's with numbers."""

from __future__ import annotations

from itertools import islice

import numpy as np

from vision.read.costs import MOST_COST
from vision.read.grid import Array

BEAM = 16  # matchings that are kept at each step

Matching = tuple[tuple[int, int], ...]


def matchings(costs: Array) -> list[tuple[float, Matching]]:
    """For an even number of things. Each comes with what it costs more than the first."""
    costs = costs + np.diag(np.full(len(costs), np.inf))
    # Each thing must pay for its best partner anyway, so only the excess tells matchings apart.
    least, second = np.sort(costs, axis=1)[:, :2].T
    excess = (costs - (least + least[:, None]) / 2).tolist()
    partners, surest = np.argsort(costs, axis=1).tolist(), np.argsort(least - second).tolist()
    beam: list[tuple[float, Matching, frozenset[int]]] = [(0, (), frozenset())]
    for _ in range(len(costs) // 2):
        longer = []
        for cost, pairs, taken in beam:
            a = next(thing for thing in surest if thing not in taken)
            free = (b for b in partners[a] if b not in taken and excess[a][b] < np.inf)
            for b in islice(free, 4):
                longer.append((cost + excess[a][b], (*pairs, (a, b)), taken | {a, b}))
        longer.sort(key=lambda state: state[0])
        beam = [state for state in longer[:BEAM] if state[0] < longer[0][0] + 2 * MOST_COST]
    return [(cost - beam[0][0], pairs) for cost, pairs, _ in beam]
