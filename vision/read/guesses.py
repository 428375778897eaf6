"""The readings of a board that are levels, likeliest first: drafts, with their pairs or numbers."""

from __future__ import annotations

import bisect
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from solver.puzzle import Game
from vision.read.board import Board
from vision.read.choices import Doubt, Draft, drafts, has_nodes, with_all_walls
from vision.read.grid import Site
from vision.read.level import make_reading
from vision.read.lines import drawn_lines, runs_off
from vision.read.network import Kind
from vision.read.numbers import numbering
from vision.read.pairing import Pairing, pairings
from vision.reading import Reading


class Guess(NamedTuple):
    cost: float
    reading: Reading


Guesses = Callable[[float], Iterator[Guess]]  # those up to a cost; may raise `TooUnclearError`
_Unmade = tuple[float, Callable[[], Reading]]


def guesses_for(
    board: Board, first: Draft, doubts: list[Doubt], doubtful: set[Site], game: Game | None
) -> Guesses:
    """With `game` link the nodes are paired. With fill, a board needs no marked start."""
    walled = with_all_walls(board, first)
    numbered = cache(lambda nodes: numbering(board, list(nodes)))

    @cache
    def paired(nodes: tuple[Site, ...]) -> list[Pairing]:
        lines = drawn_lines(board, first, first.sites(Kind.NODE))
        return pairings(board, list(nodes), [(line[0], line[-1]) for line in lines])

    def levels(draft: Draft) -> list[_Unmade]:
        if runs_off(board, draft):
            return []
        nodes = tuple(draft.sites(Kind.NODE))
        make = partial(make_reading, board, draft, doubtful=doubtful)
        if game == "link":
            return [(each.cost, partial(make, pairing=each)) for each in paired(nodes)]
        if has_nodes(board):
            numbers = numbered(nodes)
            if numbers is None or numbers.doubtful:
                return []
            return [(0, partial(make, checkpoints=numbers.order))]
        starts, goals = (len(draft.sites(kind)) for kind in (Kind.START, Kind.GOAL))
        enough = starts == 1 or (starts == goals == 0 and game == "fill")
        return [(0, make)] if enough and goals <= 1 else []

    def guesses(most: float) -> Iterator[Guess]:
        waiting: list[_Unmade] = []
        for cost, draft in drafts(walled, doubts, most):
            for extra, make in levels(draft):
                bisect.insort(waiting, (cost + extra, make), key=lambda unmade: unmade[0])
            while waiting and waiting[0][0] <= cost:
                total, make = waiting.pop(0)
                yield Guess(total, make())
        yield from (Guess(cost, make()) for cost, make in waiting if cost <= most)

    return guesses
