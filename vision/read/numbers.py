"""Reads Zip's numbers. They are 1 to N, each once, so they are assigned all together."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from vision.read.board import Board
from vision.read.grid import Site
from vision.read.network import Kind, score_marks
from vision.read.plate import close_ups

MOST_NUMBERS = 99
FITTING = 0.7  # of the marks must look like their number; in Numberlink, half of them do
MOST_COST_OF_A_NUMBER = 3.5  # the cost at which a mark no longer looks like its number
LEAST_SWAP_COST = 6.0  # what swapping two numbers must cost


class Numbering(NamedTuple):
    order: tuple[Site, ...]
    doubtful: frozenset[Site]


def numbering(board: Board, nodes: list[Site]) -> Numbering | None:
    """None if the marks are not the numbers from 1 up.

    Numbers that are missing from a covered board are put on covered sites, for a user to move.
    """
    lettered = np.mean([board.scores.lettered[node] for node in nodes] or [-9]) > -2
    if not (lettered and 2 <= len(nodes) <= MOST_NUMBERS):
        return None
    tens, units, _ = score_marks(close_ups(board.plate, nodes))
    covered = [site for site in board.sites(Kind.COVERED) if site not in nodes]
    numbers = np.arange(1, min(MOST_NUMBERS, len(nodes) + len(covered)) + 1)
    costs = -tens[:, numbers // 10] - units[:, numbers % 10]
    given = costs.argmin(1)
    if len(set(given)) < FITTING * len(nodes):
        return None
    if len(set(given)) < len(nodes):
        from scipy.optimize import linear_sum_assignment  # slow to import, and seldom needed

        given = linear_sum_assignment(costs)[1]
    costs = costs[:, given]
    own = costs.diagonal()
    if (own < MOST_COST_OF_A_NUMBER).mean() < FITTING:
        return None
    swaps = costs + costs.T - own - own[:, None] + np.diag(np.full(len(nodes), np.inf))
    doubtful = np.flatnonzero((own >= MOST_COST_OF_A_NUMBER) | (swaps.min(1) < LEAST_SWAP_COST))
    seen, spare = dict(zip(given.tolist(), nodes, strict=True)), iter(covered)
    order = tuple(seen[i] if i in seen else next(spare) for i in range(max(seen) + 1))
    return Numbering(order, frozenset(nodes[i] for i in doubtful) | set(order).difference(nodes))
