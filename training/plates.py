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
from fixtures.renderer.cells import board_box
from fixtures.renderer.colours import legible_on
from fixtures.renderer.covers import COVERS, Obstruction, paint_cover, paint_halo, paint_pointer
from fixtures.renderer.decoys import DECOYS, paint_decoy
from fixtures.renderer.fonts import Fonts
from fixtures.renderer.looks import Look, pick, random_look
from fixtures.renderer.screen import blank_page, level_page
from fixtures.renderer.wear import worn
from solver.puzzle import Cell, Puzzle, border, place, touching
from training.sketches import Sketch, sketch
from vision.read.grid import STEPS, Array, Grid, grid_kind, site_of
from vision.read.network import Kind
from vision.read.plate import halved, make_plate
from vision.reading import Pixels

PLATE_SIZES = {7: 4, 8: 5, 9: 4, 10: 3, 12: 2, 15: 0.5}  # sites a side, and how common each is
LEVELS = {"link": 22, "glyphs": 9, "bridges": 4, "warps": 6, "hex": 9, "fill": 37, "zip": 12}
UNKNOWN = -1  # a label that teaches nothing


class Example(NamedTuple):
    """Borders lie between the sites in an array twice as fine, so it turns with the picture."""

    pixels: Pixels
    sites: Array  # by row and column: kind, genuine, painted, lettered
    borders: Array  # wall, line, warp
    offsets: Array
    hexagonal: bool
    green_to_red: bool  # its colours may say which end is the start, so they are not to be altered


def example(seed: int, fonts: Fonts, held_out: frozenset[str] = frozenset()) -> Example:
    rng = Random(f"plate {seed}")
    side = rng.choices(list(PLATE_SIZES), list(PLATE_SIZES.values()))[0]
    kind = pick(rng, **LEVELS, decoy=7)
    room = side - 2 - (kind == "hex") * (side // 5)
    height, width = (max(3, room + rng.choice([0] * 8 + [-1, -1, -2, -3, 1, 2])) for _ in "hw")
    level = sketch(rng, "fill" if kind == "decoy" else kind, height, width)
    look = random_look(rng, level.puzzle, glyphs=kind == "glyphs", fonts=fonts)
    while look.styles_shown(level.puzzle, bool(level.drawn)) & held_out:
        look = random_look(rng, level.puzzle, glyphs=kind == "glyphs", fonts=fonts)

    if {cell for line in level.drawn for cell in line} == level.puzzle.cells and rng.random() < 0.2:
        # Some games fade the grid out once the level is won.
        look = replace(look, cells="bare", floor=look.ground, finish="flat")

    in_the_way = rng.choice(COVERS + COVERS[:2]) if rng.random() < 0.18 else None
    true = _true_grid(rng, level.puzzle, side, in_the_way)
    astray = kind != "decoy" and rng.random() < 0.07
    grid = _wrong(rng, true) if astray else _slightly_off(rng, true)
    board = board_box(level.puzzle)
    view = _view(rng, grid, board, tight=not level.puzzle.warps)
    pitch = rng.uniform(36, 54) / max(1, grid.pitch)
    cover = None
    if kind == "decoy":
        canvas = blank_page(look, view, pitch, board)
        paint_decoy(canvas, look, rng.choice(DECOYS), height, width)
    else:
        canvas = level_page(level.puzzle, look, level.drawn, view, pitch)
        _paint_pointers(rng, canvas, level, look)
        cover = paint_cover(canvas, rng, in_the_way, board, look) if in_the_way else None
    pixels = _plate(rng, canvas, grid)

    sites = np.full((side, side, 4), UNKNOWN, np.int8)
    borders = np.full((2 * side + 1, 2 * side + 1, 3), UNKNOWN, np.int8)
    if kind == "decoy" or astray:
        sites[..., 1] = False
    else:
        _label(sites, borders, true, level, look)
        _label_hidden(sites, borders, true, level.puzzle, cover, view)
    every = np.indices((side, side)).reshape(2, -1).T
    offsets = (grid.sites_at(true.centres(every)) - every).reshape(side, side, 2)
    green_to_red = level.puzzle.end is not None and look.goal in ("red", "letter")
    return Example(
        pixels, sites, borders, offsets.astype(np.float32), true.kind != "square", green_to_red
    )


def known_styles() -> set[str]:
    """Every `part=style` that can be held out, from enough looks to meet the rarest."""
    rng = Random(0)
    levels = [(sketch(rng, kind, 6, 6).puzzle, kind == "glyphs") for kind in list(LEVELS) * 10]
    return {
        style
        for puzzle, glyphs in levels * 100
        for style in random_look(rng, puzzle, glyphs=glyphs).styles_shown(puzzle, drawn=True)
    }


def _true_grid(rng: Random, puzzle: Puzzle, side: int, in_the_way: str | None) -> Grid:
    """In board units, with the board somewhere inside."""
    kind = grid_kind(puzzle.lattice)
    sites = np.array([site_of(cell, puzzle.lattice) for cell in puzzle.cells])
    spare = side - np.ptp(sites, axis=0) - 1
    before = [rng.randint(1, n - 1) if n > 1 else rng.randint(n - 1, 1) for n in spare.tolist()]
    if in_the_way in ("notification", "sheet") and rng.random() < 0.6:
        # A row that is nearly hidden has no spots, so the reader first meets it in the margin.
        before[0] = 0 if in_the_way == "notification" else spare[0]
    return Grid(kind, STEPS[kind] @ (sites.min(0) - before)[::-1], STEPS[kind], (side, side))


def _slightly_off(rng: Random, grid: Grid) -> Grid:
    error = rng.choice([0.01, 0.02, 0.04, 0.08])
    noise = np.array([rng.gauss(0, error) for _ in range(6)])
    bend = noise[:4].reshape(2, 2) * [[1.5, 0.7], [0.7, 1.5]] / grid.shape[0]
    origin = grid.origin + noise[4:] - bend.sum(1) * grid.shape[0] / 2
    return replace(grid, origin=origin, steps=grid.steps + bend)


def _wrong(rng: Random, grid: Grid) -> Grid:
    """One of the lattices that spots also fit. The network must not take it for genuine."""
    middle = grid.centres([(grid.shape[0] // 2,) * 2])[0]
    shift = grid.steps @ rng.choice([(0.5, 0.5), (0.5, 0.5), (0.5, 0), (0, 0.5)])
    fault = pick(rng, shifted=3, halved=2, doubled=1, scaled=2, other=1)
    kind = rng.choice([k for k in STEPS if k != grid.kind]) if fault == "other" else grid.kind
    scales = {
        "halved": rng.choice([(0.5, 0.5), (0.5, 0.5), (1 / 3, 1 / 3), (0.5, 1), (1, 0.5)]),
        "doubled": rng.choice([(2, 2), (2, 1), (1, 2), (1.5, 1.5)]),
        "scaled": rng.choice([(0.7, 0.7), (1.35, 1.35), (1, 0.67), (1.33, 1), (0.6, 0.8)]),
        "other": rng.choice([(1.15, 1.15), (1.15, 2), (2, 1.15), (0.8, 0.8)]),
    }
    steps = np.diag(scales.get(fault, (1, 1))) @ STEPS[kind]
    if fault != "shifted":
        shift *= rng.choice([0, 0.5, 1])
    origin = middle + shift - steps.sum(1) * (grid.shape[0] // 2)
    return _slightly_off(rng, Grid(kind, origin, steps, grid.shape))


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
    if level.drawn and rng.random() < 0.2:
        x, y = place(rng.choice(level.drawn)[-1], level.puzzle.lattice)
        paint_halo(canvas, rng, (x + rng.uniform(-0.3, 0.3), y + rng.uniform(-0.3, 0.3)))
    if level.puzzle.pairs and level.puzzle.lattice == "square" and rng.random() < 0.06:
        chosen = place(rng.choice(level.puzzle.pairs).first, "square")  # as by a keyboard's cursor
        canvas.trace(chosen, rounded(0.48, 0.48), rng.uniform(0.02, 0.06), legible_on(look.floor))
    for _ in range(rng.choice([0, 0, 0, 0, 1, 2])):
        at = rng.uniform(board.left, board.right), rng.uniform(board.top, board.bottom)
        paint_pointer(canvas, rng, at)


def _plate(rng: Random, canvas: Canvas, grid: Grid) -> Pixels:
    small = rng.uniform(17, 36) / (canvas.pitch * grid.pitch) if rng.random() < 0.3 else 1
    pixels = worn(rng, np.asarray(canvas.image), min(1, small))
    scale = np.divide(pixels.shape[1::-1], canvas.image.size)
    origin = (grid.origin * canvas.pitch + canvas.origin) * scale - 0.5
    steps = grid.steps * canvas.pitch * scale[:, None]
    return halved(make_plate(pixels, replace(grid, origin=origin, steps=steps)))


def _sites(grid: Grid, puzzle: Puzzle) -> dict[Cell, Cell]:
    """The site of each place of the board, and around it, that is on the plate."""
    places = [(r, c) for r in range(-1, puzzle.height + 1) for c in range(-1, puzzle.width + 1)]
    sites = np.rint(grid.sites_at(np.array([place(p, puzzle.lattice) for p in places]))).astype(int)
    rows, columns = map(range, grid.shape)
    placed = zip(places, sites.tolist(), strict=True)
    return {p: (r, c) for p, (r, c) in placed if r in rows and c in columns}


def _label(sites: Array, borders: Array, grid: Grid, level: Sketch, look: Look) -> None:
    puzzle, site = level.puzzle, _sites(grid, level.puzzle)
    nodes = [*(cell for pair in puzzle.pairs for cell in pair[1:]), *puzzle.checkpoints]
    kinds = {c: kind for c, kind in ((puzzle.end, Kind.GOAL), (puzzle.start, Kind.START)) if c}
    kinds |= dict.fromkeys(puzzle.bridges, Kind.BRIDGE) | dict.fromkeys(nodes, Kind.NODE)
    painted = {cell for line in level.drawn for cell in line}
    lettered = look.caption != "none" if nodes else look.start == "letter"
    crossed = {
        border(a, b)
        for line in level.drawn
        for a, b in pairwise(line)
        if look.line not in ("tint", "beads")
    }
    exits = warp_exits(puzzle)
    sites[..., 0] = Kind.NOTHING
    for cell in puzzle.cells & site.keys():
        kind = kinds.get(cell, Kind.CELL)
        marked = kind not in (Kind.CELL, Kind.BRIDGE)
        sites[site[cell]] = kind, True, cell in painted, lettered if marked else UNKNOWN
        for other in site.keys() & touching(cell, puzzle.lattice):
            between = site[cell][0] + site[other][0] + 1, site[cell][1] + site[other][1] + 1
            line = border(cell, exits.get((cell, other), other)) in crossed
            if other in puzzle.cells:
                borders[between] = border(cell, other) in puzzle.walls, line, UNKNOWN
            else:
                borders[between] = UNKNOWN, line, (cell, other) in exits


def _label_hidden(
    sites: Array, borders: Array, grid: Grid, puzzle: Puzzle, cover: Obstruction | None, view: Box
) -> None:
    """Where a cover or the picture's edge only grazes a cell, either answer will do."""
    for cell, (r, c) in _sites(grid, puzzle).items():
        if not (0 <= cell[0] < puzzle.height and 0 <= cell[1] < puzzle.width):
            continue
        x, y = place(cell, puzzle.lattice)
        inside = min(x - view.left, y - view.top, view.right - x, view.bottom - y)
        inside = inside if cell in puzzle.cells else math.inf
        hidden = cover.share_of((x, y)) if cover else 0
        if hidden > 0.1 or inside < 0.22:
            is_covered = cell in puzzle.cells and (hidden > 0.25 or inside < 0.08)
            sites[r, c] = Kind.COVERED if is_covered else UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN
            borders[2 * r : 2 * r + 3, 2 * c : 2 * c + 3] = UNKNOWN
