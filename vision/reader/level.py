"""What a game's classifiers make of a board, and its conversion to a `Reading`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from solver.marks import pair_mark
from solver.puzzle import Border, Cell, Game, Lattice, Pair, Puzzle, border
from vision.reader.board import Board
from vision.reader.colours import Array
from vision.reading import Reading

_OTHER_SHIFT: dict[Lattice, Lattice] = {
    "hex-odd-cols-down": "hex-odd-cols-up",
    "hex-odd-rows-right": "hex-odd-rows-left",
}


class Guess(NamedTuple):
    """Rival readings that the picture cannot decide between. Just one may have a solution."""

    readings: tuple[Reading, ...]
    firm: bool  # nothing on the board is unexplained


class UnsureError(Exception):
    """A board was seen, but reading it would be a guess. The message says why."""


class NotALevelError(Exception):
    """These cells hold no level of this game."""


def make_reading(
    board: Board,
    game: Game,
    colours: Sequence[Array],
    *,
    pairs: Sequence[tuple[Cell, Cell]] = (),
    start: Cell | None = None,
    end: Cell | None = None,
    bridges: Iterable[Cell] = (),
    walls: Iterable[Border] = (),
    warps: Iterable[Border] = (),
    drawn: Iterable[Sequence[Cell]] = (),
) -> Reading:
    """Count the board's sites from its own top left corner."""
    grid = board.grid
    lattice, cell = min(
        _numberings(grid.kind, board.cells), key=lambda option: sum(_size(option[1]))
    )
    height, width = _size(cell)
    puzzle = Puzzle(
        game,
        height,
        width,
        frozenset(cell.values()),
        pairs=tuple(Pair(pair_mark(i), cell[a], cell[b]) for i, (a, b) in enumerate(pairs)),
        start=cell[start] if start else None,
        end=cell[end] if end else None,
        lattice=lattice,
        bridges=frozenset(cell[site] for site in bridges),
        walls=frozenset(border(cell[a], cell[b]) for a, b in walls),
        warps=frozenset(border(cell[a], cell[b]) for a, b in warps),
    )
    return Reading(
        puzzle,
        centres={cell[site]: grid.centre(site) for site in board.cells},
        pitch=grid.pitch,
        colours=tuple((round(r), round(g), round(b)) for r, g, b in np.array(colours).tolist()),
        size=board.plate.size,
        drawn=tuple(tuple(cell[site] for site in line) for line in drawn),
    )


def _numberings(kind: Lattice, sites: list[Cell]) -> Iterator[tuple[Lattice, dict[Cell, Cell]]]:
    """The ways to count sites from 0. Hexes have two, and one may need a row fewer."""
    top, left = (min(values) for values in zip(*sites, strict=True))
    if kind == "square":
        yield kind, {(r, c): (r - top, c - left) for r, c in sites}
        return
    by_columns = "cols" in kind
    first = left if by_columns else top
    for lift in (0, 1):  # 1 counts the shifted columns (or rows) as lying half a cell the other way
        moved = {
            (r, c): (r + lift * (c % 2), c) if by_columns else (r, c + lift * (r % 2))
            for r, c in sites
        }
        top, left = (min(values) for values in zip(*moved.values(), strict=True))
        lattice = _OTHER_SHIFT[kind] if (first + lift) % 2 else kind
        yield lattice, {site: (r - top, c - left) for site, (r, c) in moved.items()}


def _size(cells: dict[Cell, Cell]) -> tuple[int, int]:
    height, width = (max(values) + 1 for values in zip(*cells.values(), strict=True))
    return height, width
