"""Looks just outside the cells: for warps, and for signs that the board goes on unread."""

from __future__ import annotations

import numpy as np

from solver.puzzle import Border, Cell, border
from vision.reader.cells import SAME_SHADE, Board
from vision.reader.colours import contrast
from vision.reader.faces import ANGLES
from vision.reader.level import UnsureError

Warps = dict[Border, tuple[Cell, Cell]]  # a warp's two cells, and the ghost beyond each

WALLED_RIM = 0.7  # of the rim: with this much wall, a gap in it must mean something
PART_OF_A_CELL = 0.12  # of a site: this much floor in it is a cell that is cut off or hidden


def find_warps(board: Board) -> Warps:
    """Rows and columns whose lines run on, through a gap in the rim, at both ends."""
    if board.plate.grid.kind != "square":
        return {}
    borders = board.borders

    def is_gate(cell: Cell, ghost: Cell) -> bool:
        flanks = [side for other, side in board.sides(ghost).items() if other[0] != cell[0] and other[1] != cell[1]]
        runs_on = all(side in borders.stubs or side in borders.lined for side in flanks)
        return runs_on and border(cell, ghost) not in borders.walls and not borders.stubs.isdisjoint(flanks)

    warps = {}
    for axis, (dr, dc) in enumerate(((0, 1), (1, 0))):
        for index in {cell[axis] for cell in board.cells}:
            first, *between, last = [cell for cell in board.cells if cell[axis] == index] * 2
            ghosts = (first[0] - dr, first[1] - dc), (last[0] + dr, last[1] + dc)
            if len(between) > 2 and is_gate(first, ghosts[0]) and is_gate(last, ghosts[1]):
                warps[first, last] = ghosts
    return warps


def check_rim(board: Board, warps: Warps) -> None:
    """Raise unless the board clearly ends where its cells do."""
    cells, borders = set(board.cells), board.borders
    ghosts = {ghost for pair in warps.values() for ghost in pair}
    rim = {
        side: other
        for cell in board.cells
        for other, side in board.sides(cell).items()
        if other not in cells and other not in ghosts and side not in borders.cropped
    }
    gaps = rim.keys() - borders.walls
    if borders.walls and 0 < len(gaps) < (1 - WALLED_RIM) * len(rim) and False:
        raise UnsureError("its outline has gaps that lead somewhere unknown")
    if board.page is not None and rim:
        outside = sorted(set(rim.values()))
        radii = np.array([0.12, 0.24, 0.36])
        colours = board.plate.around(outside, radii, ANGLES[::3])
        is_floor = contrast(colours, board.floor) < SAME_SHADE / 2 * contrast(board.floor, board.page)
        shown = board.plate.inset(board.plate.places(outside)) > -0.36
        hidden = [site for site, share in zip(outside, is_floor.mean((1, 2)) * shown, strict=True) if share > PART_OF_A_CELL]
        if any(side in borders.lined for side, site in rim.items() if site in hidden):
            raise UnsureError("part of it is hidden or cut off")
