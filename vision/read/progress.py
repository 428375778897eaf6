"""A second look at a board that has been read: how far has it been drawn, and is it still there?"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from solver.puzzle import Border, Cell, border
from vision.read.board import look_at
from vision.read.choices import Draft
from vision.read.grid import fitted, grid_kind, site_of
from vision.read.lines import drawn_steps
from vision.read.network import Kind
from vision.reading import Pixels, Reading


class Progress(NamedTuple):
    steps: frozenset[Border]  # the borders and warps that a line crosses
    painted: frozenset[Cell]  # cells that the player has passed, with a line or not
    hidden: frozenset[Cell]  # cells that are covered, or no longer there
    same_level: bool  # some of it is in view, and nothing in view belongs to another level


def read_progress(pixels: Pixels, reading: Reading) -> Progress:
    puzzle = reading.puzzle
    if pixels.shape[1::-1] != reading.size:
        return Progress(frozenset(), frozenset(), puzzle.cells, False)
    sites = np.array([site_of(cell, puzzle.lattice) for cell in reading.centres])
    grid = fitted(grid_kind(puzzle.lattice), sites, np.array(list(reading.centres.values())))
    board = look_at(pixels, grid.around(sites, 1))
    on_plate = [(row, column) for row, column in (sites - sites.min(0) + 1).tolist()]
    cell = dict(zip(on_plate, reading.centres, strict=True))
    site = dict(zip(reading.centres, on_plate, strict=True))

    visible = {s: kind for kind in list(Kind)[1:-1] for s in board.sites(kind)}
    kinds = {s: kind for s, kind in visible.items() if s in cell}
    warps = frozenset((site[a], site[b]) for a, b in puzzle.warps)
    steps = drawn_steps(board, Draft(kinds, frozenset(), warps))
    nodes = {site[c] for c in (*puzzle.checkpoints, *(c for p in puzzle.pairs for c in p[1:]))}
    # The tip of a line can pass for a node, and a stroke's head for its start.
    untouched = {s for s in visible if board.scores.painted[s] < 0}
    starts = {s for s in untouched if visible[s] == Kind.START and puzzle.start}
    strange = {s for s in untouched if (visible[s] == Kind.NODE) != (s in nodes)}
    strange |= (visible.keys() - cell.keys()) | {s for s in starts if cell.get(s) != puzzle.start}
    return Progress(
        frozenset(border(cell[a], cell[b]) for a, b in steps),
        frozenset(cell[s] for s in kinds.keys() - untouched),
        frozenset(cell[s] for s in cell.keys() - kinds.keys()),
        bool(kinds) and not strange,
    )
