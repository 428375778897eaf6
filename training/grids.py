"""Lays grids over rendered boards as the reader would: rightly, a little off, or wrongly."""

from __future__ import annotations

from dataclasses import replace
from random import Random

import numpy as np

from fixtures.renderer.canvas import Canvas
from fixtures.renderer.looks import pick
from fixtures.renderer.wear import shaded, worn
from solver.puzzle import Cell, Puzzle, place
from vision.read.grid import STEPS, Grid, grid_kind, site_of
from vision.reading import Pixels


def true_grid(rng: Random, puzzle: Puzzle, side: int, in_the_way: str | None) -> Grid:
    """In board units, with the board somewhere inside."""
    kind = grid_kind(puzzle.lattice)
    sites = np.array([site_of(cell, puzzle.lattice) for cell in puzzle.cells])
    spare = side - np.ptp(sites, axis=0) - 1
    before = [rng.randint(1, n - 1) if n > 1 else rng.randint(n - 1, 1) for n in spare.tolist()]
    if in_the_way in ("notification", "sheet") and rng.random() < 0.6:
        # A row that is nearly hidden shows no centres, so the reader first meets it in the margin.
        before[0] = 0 if in_the_way == "notification" else spare[0]
    return Grid(kind, STEPS[kind] @ (sites.min(0) - before)[::-1], STEPS[kind], (side, side))


def slightly_off(rng: Random, grid: Grid) -> Grid:
    error = rng.choice([0.01, 0.02, 0.04, 0.08])
    noise = np.array([rng.gauss(0, error) for _ in range(6)])
    bend = noise[:4].reshape(2, 2) * [[1.5, 0.7], [0.7, 1.5]] / grid.shape[0]
    origin = grid.origin + noise[4:] - bend.sum(1) * grid.shape[0] / 2
    return replace(grid, origin=origin, steps=grid.steps + bend)


def wrong_grid(rng: Random, grid: Grid) -> Grid:
    """A lattice that the board may seem to have. The network must not take it for genuine."""
    middle = grid.centres([(grid.shape[0] // 2,) * 2])[0]
    shift = grid.steps @ rng.choice([(0.5, 0.5), (0.5, 0.5), (0.5, 0), (0, 0.5)])
    fault = pick(rng, shifted=3, halved=2, doubled=2, scaled=2, other=1, diagonal=1)
    kind = rng.choice([k for k in STEPS if k != grid.kind]) if fault == "other" else grid.kind
    scales = {
        "halved": rng.choice([(0.5, 0.5), (0.5, 0.5), (1 / 3, 1 / 3), (0.5, 1), (1, 0.5)]),
        "doubled": rng.choice([(2, 2), (2, 1), (1, 2), (1.5, 1.5)]),
        "scaled": rng.choice([(0.7, 0.7), (1.35, 1.35), (1, 0.67), (1.33, 1), (0.6, 0.8)]),
        "other": rng.choice([(1.15, 1.15), (1.15, 2), (2, 1.15), (0.8, 0.8)]),
        "diagonal": rng.choice([(0.5, 0.5), (0.5, 0.5), (1, 1)]),
    }
    steps = np.diag(scales.get(fault, (1, 1))) @ STEPS[kind]
    if fault == "diagonal":  # through the cells and their corners, or every other cell
        steps = steps @ rng.choice([[[1, -1], [1, 1]], [[1, 1], [-1, 1]]])
    if fault != "shifted":
        shift *= rng.choice([0, 0.5, 1])
    origin = middle + shift - steps.sum(1) * (grid.shape[0] // 2)
    return slightly_off(rng, Grid(kind, origin, steps, grid.shape))


def worn_picture(rng: Random, canvas: Canvas, grid: Grid) -> tuple[Pixels, Grid]:
    """With the grid in its pixels."""
    small = rng.uniform(20, 38) / (canvas.pitch * grid.pitch) if rng.random() < 0.22 else 1
    pixels = np.asarray(canvas.image)
    if rng.random() < 0.15:  # faint marks under a shadow need the practice
        pixels = shaded(rng, pixels)
    if rng.random() < 0.7:  # the rest come straight from the screen
        pixels = worn(rng, pixels, min(1, small))
    scale = np.divide(pixels.shape[1::-1], canvas.image.size)
    origin = (grid.origin * canvas.pitch + canvas.origin) * scale - 0.5
    steps = grid.steps * canvas.pitch * scale[:, None]
    return pixels, replace(grid, origin=origin, steps=steps)


def sites_of(grid: Grid, puzzle: Puzzle) -> dict[Cell, Cell]:
    """The site of each place of the board, and around it, that is on the plate."""
    near = [(r, c) for r in range(-1, puzzle.height + 1) for c in range(-1, puzzle.width + 1)]
    sites = np.rint(grid.sites_at(np.array([place(p, puzzle.lattice) for p in near]))).astype(int)
    rows, columns = map(range, grid.shape)
    placed = zip(near, sites.tolist(), strict=True)
    return {p: (r, c) for p, (r, c) in placed if r in rows and c in columns}
