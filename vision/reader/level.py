"""What a game's classifiers make of a board, and its conversion to a `Reading`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from solver.puzzle import Border, Cell, Game, Lattice, Pair, Puzzle
from solver.write import pair_mark
from vision.reader.cells import Board
from vision.reader.colours import Array, as_colour
from vision.reading import Reading

_OTHER_SHIFT: dict[Lattice, Lattice] = {
    "hex-odd-cols-down": "hex-odd-cols-up",
    "hex-odd-rows-right": "hex-odd-rows-left",
}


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
    grid = board.plate.grid
    top, left = (min(values) for values in zip(*board.cells, strict=True))
    cell = {(row, column): (row - top, column - left) for row, column in board.cells}
    height, width = (max(values) + 1 for values in zip(*cell.values(), strict=True))
    starts_odd = (left if "cols" in grid.kind else top) % 2 == 1
    puzzle = Puzzle(
        game,
        height,
        width,
        frozenset(cell.values()),
        pairs=tuple(Pair(pair_mark(i), cell[a], cell[b]) for i, (a, b) in enumerate(pairs)),
        start=cell[start] if start else None,
        end=cell[end] if end else None,
        lattice=_OTHER_SHIFT.get(grid.kind, grid.kind) if starts_odd else grid.kind,
        bridges=frozenset(cell[site] for site in bridges),
        walls=frozenset((cell[a], cell[b]) for a, b in walls),
        warps=frozenset((cell[a], cell[b]) for a, b in warps),
    )
    return Reading(
        puzzle,
        centres={cell[site]: grid.centre(site) for site in board.cells},
        pitch=grid.pitch,
        colours=tuple(as_colour(colour) for colour in colours),
        size=board.plate.size,
        drawn=tuple(tuple(cell[site] for site in line) for line in drawn),
    )
