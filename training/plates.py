"""Rendered plates with their labels: what the site network learns from."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import pairwise, product
from random import Random
from typing import NamedTuple

import numpy as np

from fixtures.renderer.borders import warp_exits
from fixtures.renderer.canvas import Box, Canvas, rounded
from fixtures.renderer.cells import board_box, is_plainly_a_level, places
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
from fixtures.renderer.looks import Look, pick
from fixtures.renderer.marks import level_marks
from fixtures.renderer.random_looks import random_look
from fixtures.renderer.screen import blank_page, level_page
from solver.puzzle import Cell, Puzzle, border, place, touching
from training.grids import sites_of, slightly_off, true_grid, worn_plate, wrong_grid
from training.sketches import Sketch, sketch
from vision.read.grid import Array, Grid
from vision.read.network import Game, Kind, site_planes

PLATE_SIZES = {6: 4, 7: 6, 8: 5, 9: 4, 10: 3, 12: 1.6, 15: 0.5, 20: 0.1}  # sites a side: how common
LEVELS = {"link": 25, "glyphs": 6, "bridges": 2, "warps": 6, "hex": 7, "fill": 40, "zip": 22}
UNKNOWN = -1  # a label that teaches nothing
KIND, GENUINE, PAINTED, HEAD, GAME, FACE = range(6)  # a site's labels


class Plate(NamedTuple):
    """Borders lie between the sites in an array twice as fine, so it turns with the picture."""

    planes: Array
    sites: Array  # by row, column and label. Sites that look alike have the same `FACE`
    borders: Array  # wall, line, warp
    offsets: Array
    hexagonal: bool
    red_matters: bool  # it may mark a goal or a hole, so it must stay red


def random_plate(seed: int, fonts: Fonts, held_out: bool = False) -> Plate:
    rng = Random(f"plate {seed}")
    side = rng.choices(list(PLATE_SIZES), list(PLATE_SIZES.values()))[0]
    kind = pick(rng, **LEVELS, decoy=6)
    room = side - 2 - (kind == "hex") * (side // 5)
    height, width = (max(3, room + rng.choice([0] * 9 + [-1, -1, -2, -3, 1, 2])) for _ in "hw")
    if rng.random() < 0.03:  # a glance at the middle of a large board
        height, width = height + 4, width + 4
    level = sketch(rng, "fill" if kind == "decoy" else kind, height, width)
    drawn, glyphs = bool(level.drawn), kind == "glyphs"
    look = random_look(
        rng, level.puzzle, drawn=drawn, glyphs=glyphs, fonts=fonts, held_out=held_out
    )

    if {cell for line in level.drawn for cell in line} == level.puzzle.cells and rng.random() < 0.2:
        # Some games fade the grid out once the level is won.
        look = replace(look, cells="bare", floor=look.ground, finish="flat")

    in_the_way = rng.choice(COVERS + COVERS[:2]) if rng.random() < 0.14 else None
    true = true_grid(rng, level.puzzle, side, in_the_way)
    astray = kind != "decoy" and rng.random() < (0.2 if look.cells == "dots" else 0.06)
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
    planes = site_planes(worn_plate(rng, canvas, grid))

    sites = np.full((side, side, FACE + 1), UNKNOWN, np.int8)
    borders = np.full((2 * side + 1, 2 * side + 1, 3), UNKNOWN, np.int8)
    if kind == "decoy" or astray:
        sites[..., GENUINE] = False
    else:
        _label(sites, borders, true, level, look)
        _label_hidden(sites, borders, true, level.puzzle, cover, view)
    every = np.indices((side, side)).reshape(2, -1).T
    offsets = (grid.sites_at(true.centres(every)) - every).reshape(side, side, 2).astype(np.float32)
    return Plate(planes, sites, borders, offsets, true.kind != "square", kind == "fill")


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


def _label(sites: Array, borders: Array, grid: Grid, level: Sketch, look: Look) -> None:
    puzzle, site = level.puzzle, sites_of(grid, level.puzzle)
    nodes = [*(cell for pair in puzzle.pairs for cell in pair[1:]), *puzzle.checkpoints]
    kinds = {c: kind for c, kind in ((puzzle.end, Kind.GOAL), (puzzle.start, Kind.START)) if c}
    kinds |= dict.fromkeys(puzzle.bridges, Kind.BRIDGE) | dict.fromkeys(nodes, Kind.NODE)
    painted = {cell for line in level.drawn for cell in line}
    heads = {line[-1] for line in level.drawn}
    crossed = {
        border(a, b) for line in level.drawn for a, b in pairwise(line) if look.line != "none"
    }
    exits, faces, game = warp_exits(puzzle), _faces(level, look), _game(puzzle, look)
    sites[..., KIND] = Kind.NOTHING
    for cell in faces.keys() & site.keys():
        sites[site[cell]][FACE] = faces[cell]
    if puzzle.start and puzzle.start not in site:
        game = UNKNOWN
    for cell in puzzle.cells & site.keys():
        kind = kinds.get(cell, Kind.CELL)
        sites[site[cell]][:FACE] = kind, True, cell in painted, cell in heads, game
        for other in site.keys() & touching(cell, puzzle.lattice):
            between = site[cell][0] + site[other][0] + 1, site[cell][1] + site[other][1] + 1
            line = border(cell, exits.get((cell, other), other)) in crossed
            if other in puzzle.cells:
                borders[between] = border(cell, other) in puzzle.walls, line, UNKNOWN
            else:
                borders[between] = UNKNOWN, line, (cell, other) in exits


def _game(puzzle: Puzzle, look: Look) -> int:
    if puzzle.pairs or puzzle.checkpoints:
        return Game.LINK if puzzle.pairs else Game.ZIP
    if puzzle.start:
        return Game.FILL
    plain = is_plainly_a_level(puzzle) and not look.holes.startswith("on")
    return Game.OPEN_FILL if plain else Game.BLANK


def _faces(level: Sketch, look: Look) -> dict[Cell, int]:
    """A number for each place, which is the same where the same thing was painted."""
    puzzle = level.puzzle
    things: dict[Cell, object] = {cell: cell in puzzle.cells for cell in sorted(places(puzzle))}
    things |= {cell: line[0] for line in level.drawn for cell in line}
    things |= dict.fromkeys(puzzle.bridges, "bridge")
    for cell, mark in level_marks(puzzle, look, level.drawn).items():
        things[cell] = mark.colour, mark.face.seed, "" if puzzle.checkpoints else mark.caption
    numbers = {thing: i for i, thing in enumerate(dict.fromkeys(things.values()))}
    return {cell: numbers[thing] for cell, thing in things.items()}


def _label_hidden(
    sites: Array, borders: Array, grid: Grid, puzzle: Puzzle, cover: Obstruction | None, view: Box
) -> None:
    """Where a cover or the picture's edge only grazes a cell, either answer will do.

    Nor can anyone tell how far the board goes on under a cover.
    """
    site = sites_of(grid, puzzle)
    hidden = {cell: cover.share_of(place(cell, puzzle.lattice)) if cover else 0 for cell in site}
    showing = {cell for cell in puzzle.cells & site.keys() if hidden[cell] < 0.95}
    for cell, (r, c) in site.items():
        x, y = place(cell, puzzle.lattice)
        inside = min(x - view.left, y - view.top, view.right - x, view.bottom - y)
        inside = inside if cell in puzzle.cells else math.inf
        if hidden[cell] > (0.1 if cell in puzzle.cells else 0.4) or inside < 0.22:
            beside = showing.intersection(touching(cell, puzzle.lattice))
            evident = cell in showing or len(beside) > 1 or any(hidden[c] > 0.25 for c in beside)
            is_covered = cell in puzzle.cells and evident and (hidden[cell] > 0.25 or inside < 0.08)
            sites[r, c] = UNKNOWN
            sites[r, c, KIND] = Kind.COVERED if is_covered else UNKNOWN
            if cell in puzzle.cells:
                borders[2 * r : 2 * r + 3, 2 * c : 2 * c + 3] = UNKNOWN
