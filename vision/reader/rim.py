"""Looks just outside the cells: for warps, and for signs that the board goes on unread."""

from __future__ import annotations

from collections.abc import Collection
from itertools import compress

import numpy as np

from solver.puzzle import Border, Cell, border
from vision.reader.cells import HIGHLIGHTED, SAME_SHADE, Board
from vision.reader.colours import NOISE, contrast, middle
from vision.reader.faces import ANGLES
from vision.reader.level import UnsureError

Warps = dict[Border, tuple[Cell, Cell]]  # a warp's two cells, and the ghost beyond each

WALLED = 0.25  # of the rim: with this much wall, a gap in it is a way out
PART_OF_A_CELL = 0.12  # of a site: this much floor in it is a cell that is cut off or hidden


def find_warps(board: Board) -> Warps:
    """Rows and columns whose lines run on, through a gap in the rim, at both ends."""
    if board.plate.grid.kind != "square":
        return {}
    borders = board.borders

    cells = set(board.cells)
    rim = {side for cell in cells for other, side in board.sides(cell).items() if other not in cells}
    walled = len(rim & borders.walls) >= WALLED * len(rim)

    def is_gate(cell: Cell, ghost: Cell) -> bool:
        side = border(cell, ghost)
        flanks = {s for other, s in board.sides(ghost).items() if other[0] != cell[0] and other[1] != cell[1]}
        if flanks <= borders.fading | borders.lined and flanks & borders.fading:
            return side not in borders.walls
        return walled and side in borders.thin - borders.cropped

    warps = {}
    for axis, (dr, dc) in enumerate(((0, 1), (1, 0))):
        for index in {cell[axis] for cell in board.cells}:
            first, *between, last = [cell for cell in board.cells if cell[axis] == index] * 2
            ghosts = (first[0] - dr, first[1] - dc), (last[0] + dr, last[1] + dc)
            if len(between) > 2 and is_gate(first, ghosts[0]) and is_gate(last, ghosts[1]):
                warps[first, last] = ghosts
    return warps


def runs_on(board: Board) -> bool:
    """Whether there is floor just beyond the rim: cells that are cut off, or hidden by a dialog."""
    if board.page is None:
        return False
    cells = set(board.cells)
    rim = {other for cell in cells for other, side in board.sides(cell).items() if side in board.borders.edged}
    outside = sorted(rim - cells)
    if not outside:
        return False
    radii = np.array([0.12, 0.24, 0.36])
    colours = board.plate.around(outside, radii, ANGLES[::3])
    alike = min(NOISE, SAME_SHADE * float(contrast(board.floor, board.page)))
    shown = board.plate.inset(board.plate.places(outside)) > -radii[-1]
    solid = contrast(colours[:, :2], colours[:, :1, :1]).max((1, 2)) < NOISE
    lifted = contrast(colours[:, 0, 0], board.page) > 2 * NOISE
    if any(len(board.borders.edged.intersection(board.sides(site).values())) >= 3 for site in compress(outside, solid & lifted)):
        return True
    return bool(((contrast(colours, board.floor) < alike).mean((1, 2)) * shown).max() > PART_OF_A_CELL)


def has_cluttered_holes(board: Board, most: float, spared: Collection[Cell] = ()) -> bool:
    """Whether something lies on a place among the cells that was not read as one."""
    cells = set(board.cells)
    holes = sorted(
        {
            (line, at)[:: 1 - 2 * axis]
            for axis in (0, 1)
            for line in {cell[axis] for cell in cells}
            for span in [[cell[1 - axis] for cell in cells if cell[axis] == line]]
            for at in range(min(span), max(span))
        }.difference(cells, spared)
    )
    if not holes:
        return False
    colours = board.plate.around(holes, np.array([0.1, 0.2, 0.3]), ANGLES[::3])
    usual = middle(colours.reshape(-1, 3), 0) if board.page is None else board.page
    limit = HIGHLIGHTED if board.page is None else max(2 * NOISE, 0.4 * float(contrast(board.floor, usual)))
    return bool((contrast(colours, usual) > limit).mean((1, 2)).max() > most)
