"""Single tiles of a small board, in full size: what the mark and end networks learn from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from fixtures.renderer.cells import board_box, places
from fixtures.renderer.covers import paint_halo, paint_pointer
from fixtures.renderer.level import paint_level
from fixtures.renderer.looks import Look
from fixtures.renderer.screen import blank_page
from solver.puzzle import Cell, place
from training.grids import sites_of, slightly_off, true_grid, worn_picture
from training.sketches import Sketch
from vision.read.grid import Array
from vision.read.network import mark_blocks
from vision.read.plate import make_plate, tiles


def close_ups(
    rng: Random, level: Sketch, look: Look, cells: Sequence[Cell], first_number: int = 1
) -> Array:
    puzzle, drawn = level
    canvas = blank_page(look, board_box(puzzle).grown(rng.uniform(0.05, 0.3)), rng.uniform(44, 68))
    paint_level(canvas, puzzle, look, drawn, first_number)
    x, y = place(rng.choice(cells), puzzle.lattice)
    for paint in paint_pointer, paint_halo:
        if rng.random() < 0.07:
            paint(canvas, rng, (x + rng.uniform(-0.5, 0.3), y + rng.uniform(-0.5, 0.3)))
    with_holes = replace(puzzle, cells=frozenset(places(puzzle)))
    grid = true_grid(rng, with_holes, 8 if puzzle.lattice != "square" else puzzle.width + 2, None)
    plate = tiles(make_plate(*worn_picture(rng, canvas, slightly_off(rng, grid))))
    site = sites_of(grid, puzzle)
    return mark_blocks(np.stack([plate[site[cell]] for cell in cells]))
