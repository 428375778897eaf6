"""A rendered board and its near surroundings, with a grid laid on it as the reader would lay it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from fixtures.renderer.canvas import Box, Canvas, rounded
from fixtures.renderer.cells import board_box, spill
from fixtures.renderer.colours import legible_on
from fixtures.renderer.covers import (
    COVERS,
    Obstruction,
    paint_badge,
    paint_cover,
    paint_halo,
    paint_pointer,
)
from fixtures.renderer.decoys import DECOYS, paint_decoy
from fixtures.renderer.fonts import Fonts
from fixtures.renderer.inventions import with_inventions
from fixtures.renderer.looks import Look, pick
from fixtures.renderer.marks import as_shown
from fixtures.renderer.random_looks import random_look
from fixtures.renderer.screen import blank_page, level_page
from solver.puzzle import place
from training.grids import slightly_off, true_grid, worn_picture, wrong_grid
from training.sketches import Sketch, pockets, sketch, walled_in
from vision.read.grid import Grid
from vision.reading import Pixels

PLATE_SIZES = {6: 4, 7: 6, 8: 5, 9: 4, 10: 3, 12: 1.6, 15: 0.5, 20: 0.1}  # sites a side: how common
LEVELS = {"link": 25, "glyphs": 6, "bridges": 2, "warps": 6, "hex": 7, "fill": 55, "zip": 22}
SCENES = LEVELS | {"decoy": 8}
# What may be taken for fill.
FILL_SCENES = {"fill": 88, "zip": 6, "link": 4, "decoy": 9}


class Scene(NamedTuple):
    kind: str  # one of `LEVELS`, or "decoy"
    level: Sketch
    look: Look
    cover: Obstruction | None
    view: Box
    true: Grid  # in board units
    laid: Grid  # the same, as the reader lays it
    is_genuine: bool  # it is a level, and that is its lattice
    pixels: Pixels
    grid: Grid  # `laid`, in pixels


def random_scene(
    rng: Random, fonts: Fonts, held_out: bool, scenes: dict[str, int] = SCENES
) -> Scene:
    side = rng.choices(list(PLATE_SIZES), list(PLATE_SIZES.values()))[0]
    kind = pick(rng, **scenes)
    room = side - 2 - (kind == "hex") * (side // 5)
    height, width = (max(3, room + rng.choice([0] * 9 + [-1, -1, -2, -3, 1, 2])) for _ in "hw")
    if rng.random() < 0.03:  # only the middle of a large board
        height, width = height + 4, width + 4
    level = sketch(rng, pick(rng, fill=5, hex=1) if kind == "decoy" else kind, height, width)
    if kind == "fill" and level.puzzle.start and level.puzzle.lattice == "square":
        level = walled_in(level) if rng.random() < 0.04 else level

    def try_again(look: Look) -> bool:
        """Lines that only mark their cells need the most practice."""
        return bool(level.drawn) and look.line != "none" and rng.random() < 0.45

    look = look_to_learn(rng, level, kind, fonts, held_out, try_again)

    if {cell for line in level.drawn for cell in line} == level.puzzle.cells and rng.random() < 0.2:
        # Some games fade the grid out once the level is won.
        look = replace(look, cells="bare", floor=look.ground, finish="flat")

    if kind == "fill":
        level = from_the_goal(rng, level, look)

    in_the_way = rng.choice(COVERS + COVERS[:2]) if rng.random() < 0.14 else None
    true = true_grid(rng, level.puzzle, side, in_the_way)
    astray = kind != "decoy" and rng.random() < (0.2 if look.cells in ("dots", "bare") else 0.09)
    grid = wrong_grid(rng, true) if astray else slightly_off(rng, true)
    board = board_box(level.puzzle)
    view = _view(rng, grid, board, tight=not level.puzzle.warps)
    pitch = rng.uniform(34, 50) / max(1, grid.pitch)
    cover = None
    if kind == "decoy":
        canvas = blank_page(look, view, pitch, board)
        paint_decoy(canvas, look, rng.choice(DECOYS), height, width)
    else:
        canvas = level_page(level.puzzle, look, level.drawn, view, pitch)
        _paint_pointers(rng, canvas, level, look)
        cover = paint_cover(canvas, rng, in_the_way, board, look) if in_the_way else None
    pixels, in_pixels = worn_picture(rng, canvas, grid)
    level = level._replace(puzzle=as_shown(level.puzzle, look, level.drawn))
    is_genuine = kind != "decoy" and not astray
    return Scene(kind, level, look, cover, view, true, grid, is_genuine, pixels, in_pixels)


def look_to_learn(
    rng: Random,
    level: Sketch,
    kind: str,
    fonts: Fonts,
    held_out: bool,
    try_again: Callable[[Look], bool] = lambda _: False,
) -> Look:
    """`try_again` passes over some easy looks, so that hard ones come more often."""
    drawn, glyphs = bool(level.drawn), kind == "glyphs"
    # A pocket catches the glow of the cells around it, and then looks like a mark.
    must_glow = kind == "fill" and bool(pockets(level)) and rng.random() < 0.3
    while True:
        look = random_look(
            rng, level.puzzle, drawn=drawn, glyphs=glyphs, fonts=fonts, held_out=held_out
        )
        glows = look.line == "none" and look.tint > 0.5 and spill(look) > 0
        if not try_again(look) and (glows or not must_glow):
            return look if held_out else with_inventions(rng, look)


def from_the_goal(rng: Random, level: Sketch, look: Look) -> Sketch:
    """Some games let the stroke begin at either end, so paint need not touch the start."""
    puzzle = level.puzzle
    if look.departure != "stays" or rng.random() >= 0.06 or not puzzle.end or look.has_twin_ends:
        return level
    return level._replace(puzzle=replace(puzzle, start=puzzle.end, end=puzzle.start))


def _view(rng: Random, grid: Grid, board: Box, tight: bool) -> Box:
    """The picture's edges: beyond the plate, or close around the board, or even through it."""
    corners = grid.centres(np.array(list(product(*((-0.6, side) for side in grid.shape)))))
    limit = board.grown(3)
    edges = [*np.maximum(corners.min(0), limit[:2]), *np.minimum(corners.max(0), limit[2:])]
    style = pick(rng, whole=5, phone=2.5, cropped=3)
    for i in {"whole": (), "phone": (0, 2), "cropped": range(4)}[style]:
        margin = rng.choice([rng.uniform(-0.06, 0.1), rng.uniform(0, 0.4), rng.uniform(0.1, 1.2)])
        if not tight:
            margin = rng.uniform(0.5, 1.2)
        elif rng.random() < 0.05:
            margin = rng.uniform(-0.85, 0)
        edges[i] = max(edges[i], board[i] - margin) if i < 2 else min(edges[i], board[i] + margin)
    return Box(*map(float, edges))


def _paint_pointers(rng: Random, canvas: Canvas, level: Sketch, look: Look) -> None:
    board = board_box(level.puzzle)
    if level.drawn and rng.random() < 0.08:
        x, y = place(rng.choice(level.drawn)[-1], level.puzzle.lattice)
        paint_halo(canvas, rng, (x + rng.uniform(-0.3, 0.3), y + rng.uniform(-0.3, 0.3)))
    if level.puzzle.pairs and level.puzzle.lattice == "square" and rng.random() < 0.06:
        chosen = place(rng.choice(level.puzzle.pairs).first, "square")  # as by a keyboard's cursor
        canvas.trace(chosen, rounded(0.48, 0.48), rng.uniform(0.02, 0.06), legible_on(look.floor))
    if rng.random() < 0.15:
        paint_badge(canvas, rng, board, look)
    if rng.random() < 0.16:
        at = rng.uniform(board.left, board.right), rng.uniform(board.top, board.bottom)
        paint_pointer(canvas, rng, at)
