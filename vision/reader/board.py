"""Stage 4: decide which sites are cells, before any game is read from them."""

from __future__ import annotations

from dataclasses import dataclass

from solver.puzzle import Cell
from vision.reader.grid import box, patches
from vision.reader.ground import Ground
from vision.reader.outline import main_parts, with_open_rim, without_clutter
from vision.reader.plate import MARGIN
from vision.reader.rooms import holds_cells

FEWEST_CELLS = 8  # smaller boards turn up by chance in icons and dialogs


@dataclass(frozen=True)
class Board(Ground):
    cells: list[Cell]  # in reading order


def find_board(ground: Ground) -> Board | None:
    cells = {site for room in ground.rooms if holds_cells(ground, room) for site in room}
    cells = main_parts(ground, without_clutter(ground, cells))
    if cells and ground.grid.kind == "square":
        cells = without_clutter(ground, with_open_rim(ground, cells))
    # Where most of the spots around are not cells, these cells are a chance part of something.
    spots = patches(ground.grid.seeds, ground.grid.sides)
    left_out = sum(len(patch - cells) for patch in spots if patch & cells)
    if len(cells) < max(FEWEST_CELLS, left_out):
        return None
    if not cells <= set(box(ground.grid.seeds, margin=MARGIN - 1)):
        return None  # it may run on past the plate
    return Board(**vars(ground), cells=sorted(cells))
