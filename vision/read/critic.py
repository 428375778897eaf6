"""Judges each guess as a whole: holes match each other, and a start is like no other cell.

The site network answers for each site by itself, so its answers need not fit together. The critic
is shown, for each site, the role that a guess gives it and the roles of the sites that are like it.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vision.read.board import Board
from vision.read.costs import MOST_COST, SERIOUS
from vision.read.grid import Array
from vision.read.guesses import Guess
from vision.read.network import NO_DIGIT, Game, Kind, alike, score_guess, squared_distances
from vision.read.plate import TILE, halved, tiles

PLANES = 79  # numbers that describe a site under a guess


class Role(IntEnum):
    OUTSIDE = 0
    EMPTY = Kind.CELL
    NODE = Kind.NODE
    BRIDGE = Kind.BRIDGE
    START = Kind.START
    GOAL = Kind.GOAL
    HOLE = 6
    PAINTED = 7


class _Sight(NamedTuple):
    """What holds under every guess."""

    facts: Array  # by row, column and fact
    likeness: Array  # from 0 to 1, for each way to compare and each two sites
    neighbours: Array  # for each site, the numbers of those around it
    ties: Array  # to each of those: 1, and the chance that a drawn line leads there


def criticised(board: Board, guesses: Iterable[Guess]) -> Iterator[Guess]:
    """Each with its criticism. One that gets much worse by it waits for later ones."""
    waiting: list[tuple[float, int, Guess]] = []
    for number, guess in enumerate(guesses):
        judged = guess._replace(criticism=score_guess(guess_planes(board, guess)))
        heapq.heappush(waiting, (judged.judged_cost, number, judged))
        while waiting and waiting[0][0] < guess.cost + 1:
            yield heapq.heappop(waiting)[-1]
    yield from (each[-1] for each in sorted(waiting))


def guess_planes(board: Board, guess: Guess) -> Array:
    """`PLANES` numbers for each site. They are scaled to about -2 to 2, and stored as levels."""
    sight, roles, shape = _sight(board), _roles(board, guess), board.grid.shape
    # Row by row, as one large product would set BLAS's threads spinning.
    counts = (sight.likeness[:, :, None] @ roles).swapaxes(0, 1)
    look_alikes = np.log(counts + 1e-3).clip(max=3) / 5 + 0.4  # capped, so that size does not tell
    beside = sight.ties @ roles[sight.neighbours] / 2
    costs = np.log1p(np.clip([guess.cost, guess.marks.cost, board.game_costs[guess.game]], 0, None))
    whole = np.tile([*np.eye(Game.BLANK)[guess.game], *costs - 1], (*shape, 1))
    # Link's nodes were looked at when they were paired, and a second network would be slow.
    signs = np.zeros((*shape, 5)) if guess.game == Game.LINK else _close_looks(board)
    planes = sight.facts, signs, roles, look_alikes, beside, _claims(board, guess), whole
    joined = np.concatenate([each.reshape(*shape, -1) for each in planes], 2, dtype=np.float32)
    return np.asarray((128.5 + 64 * joined).clip(0, 255), np.uint8)


def _claims(board: Board, guess: Guess) -> Array:
    """For each site: how ill its mark fits, how like its partner it is, and if it has a wall."""
    shape, stops = board.grid.shape, guess.marks.stops
    sameness, claims = _sight(board).likeness[-1].reshape(*shape, *shape), np.zeros((*shape, 3))
    for site, cost in guess.marks.misfits.items():
        claims[site][0] = cost / 4
    for a, b in [stops] if len(stops) == 2 else guess.marks.pairs:
        claims[a][1] = claims[b][1] = 2 + np.log(sameness[a][b]) / 5
    for a, b in guess.layout.walls:
        claims[a][2] = claims[b][2] = 1
    return claims


def _roles(board: Board, guess: Guess) -> Array:
    """Each site's share of each `Role`: a guess does not say which cells are painted."""
    numbers, sites = np.zeros(board.grid.shape, int), np.array(list(guess.layout.kinds))
    (top, left), (bottom, right) = sites.min(0), sites.max(0) + 1
    numbers[top:bottom, left:right] = Role.HOLE
    numbers[*sites.T] = list(guess.layout.kinds.values())
    stops = guess.marks.stops
    for site, role in zip(stops[:1] + stops[1:][-1:], (Role.START, Role.GOAL), strict=False):
        numbers[site] = role
    roles = np.eye(len(Role), dtype=np.float32)[numbers]
    roles[..., Role.PAINTED] = roles[..., Role.EMPTY] * _chances(board.scores.painted)
    roles[..., Role.EMPTY] -= roles[..., Role.PAINTED]
    return np.asarray(roles.reshape(-1, len(Role)))


@lru_cache(maxsize=1)
def _sight(board: Board) -> _Sight:
    scores, shape, side = board.scores, board.grid.shape, TILE // 4
    small = tiles(halved(halved(board.plate)), side).reshape(-1, side, side, 3) / np.float32(64) - 2
    middles = small[:, side // 4 : -side // 4, side // 4 : -side // 4]
    looks = scores.looks.reshape(len(small), -1)
    likeness = np.stack([_chances(alike(looks)), _sameness(small), _sameness(middles)])
    for each in likeness:
        np.fill_diagonal(each, 0)
    found = np.argwhere(board.found)
    places = (np.indices(shape).transpose(1, 2, 0) - found.min(0)) / np.ptp(found, axis=0).clip(1)
    odds = scores.painted, scores.head, scores.genuine, scores.walls[..., :2].max(2)
    facts = [
        2 + scores.kinds / 3,
        np.dstack(odds) / 4,
        middles.mean((1, 2)).reshape(*shape, 3),
        2 * places - 1,
    ]
    return _Sight(np.dstack(facts), likeness, *_neighbours(board))


def _neighbours(board: Board) -> tuple[Array, Array]:
    shape, lines = board.grid.shape, _chances(board.scores.lines)
    numbers, neighbours, leads = np.arange(shape[0] * shape[1]).reshape(shape), [], []
    for side, step in enumerate(board.grid.sides):
        neighbours += [np.roll(numbers, np.multiply(step, way), (0, 1)) for way in (-1, 1)]
        leads += [lines[..., side], np.roll(lines[..., side], step, (0, 1))]
    ties = np.stack([np.ones_like(leads), leads]).reshape(2, len(leads), -1).transpose(2, 0, 1)
    return np.dstack(neighbours).reshape(numbers.size, -1), ties


@lru_cache(maxsize=1)
def _close_looks(board: Board) -> Array:
    """Where there may be a mark: the log-odds of what it stands for, and of its number."""
    kinds, odds = board.scores.kinds, np.zeros((*board.grid.shape, 5))
    marked = board.near & (kinds[..., [Kind.NODE, Kind.START, Kind.GOAL]].max(2) > -SERIOUS)
    if marked.any():
        seen = board.marks([(r, c) for r, c in np.argwhere(marked).tolist()])
        units, (start, goal, head, hole) = seen.units, seen.signs.T
        digit = np.logaddexp.reduce(units[:, :NO_DIGIT], 1) - units[:, NO_DIGIT]
        first_step = np.maximum(0, MOST_COST + seen.first_step)
        odds[marked] = np.column_stack(
            [start - goal, digit, start - head, hole - np.maximum(start, goal), first_step]
        )
    return odds / 4


def _sameness(pictures: Array) -> Array:
    """By their pixels alone, which holds in any style."""
    flat = pictures.reshape(len(pictures), -1)
    return np.asarray((1 + squared_distances(flat) * (64 / flat.shape[1])) ** -2)


def _chances(odds: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))
