"""Compares fill's marks in full size: a dot is the start beside a cat, but the head beside an S."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.read.board import Board
from vision.read.grid import Array
from vision.read.network import COMPARED, Kind, log_shares, score_ends
from vision.read.plate import tiles

SAY = 1 / 3  # the end network's, beside that of the two site networks
_JUDGED = [Kind.NOTHING, Kind.CELL, Kind.START, Kind.GOAL]


def with_ends_compared(board: Board) -> Board:
    sites = _compared(board)
    start, goal, head, hole, cell = score_ends(tiles(board.plate)[*sites]).T
    opinion = np.column_stack([hole, np.logaddexp(cell, head), start, goal])
    kinds, judged = board.scores.kinds.copy(), (*sites[..., None], _JUDGED)
    # It knows nothing of nodes or covers, so those keep their share.
    share = np.logaddexp.reduce(kinds[judged], 1, keepdims=True)
    kinds[judged] = share + log_shares((1 - SAY) * kinds[judged] + SAY * opinion)
    return replace(board, scores=board.scores._replace(kinds=kinds))


def _compared(board: Board) -> Array:
    """The rows and columns of an empty cell, a passed one, a hole, and the likeliest marks."""
    kinds, painted, head = board.scores.kinds, board.scores.painted, board.scores.head
    cell = kinds[..., Kind.CELL]
    empty = cell - np.logaddexp(0, painted).clip(max=1)  # a passed one will do if all are
    passed = cell - np.logaddexp(0, -painted) - np.logaddexp(0, head)
    marked = kinds[..., [Kind.NODE, Kind.START, Kind.GOAL]].max(2)
    sorts = empty, passed, kinds[..., Kind.NOTHING], marked.clip(cell - np.logaddexp(0, -head))
    inside = np.outer(board.found.any(1), board.found.any(0))
    *samples, marks = (np.argsort(np.where(inside, -odds, np.inf), None) for odds in sorts)
    chosen = list(dict.fromkeys([*(ranked[0] for ranked in samples), *marks]))[:COMPARED]
    return np.array(np.unravel_index(chosen, inside.shape))
