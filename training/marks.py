"""Close-ups of rendered numbers, starts and goals: what the mark network learns from."""

from __future__ import annotations

from dataclasses import replace
from itertools import count
from random import Random

import numpy as np

from fixtures.renderer.canvas import around
from fixtures.renderer.cells import board_box
from fixtures.renderer.covers import paint_cover, paint_pointer
from fixtures.renderer.fonts import Fonts
from fixtures.renderer.level import paint_level
from fixtures.renderer.looks import Look, pick, random_look
from fixtures.renderer.screen import blank_page
from fixtures.renderer.wear import worn
from solver.puzzle import Cell, Puzzle
from training.plates import UNKNOWN
from training.sketches import Sketch, sketch
from vision.read.grid import Array, Grid
from vision.read.network import NO_DIGIT, Role
from vision.read.plate import close_ups, make_plate

Label = tuple[int, int, int]  # tens, units and role


def marks(seed: int, fonts: Fonts) -> tuple[Array, Array]:
    """The close-ups of one tiny board that are worth learning from, and the label of each."""
    rng = Random(f"marks {seed}")
    kind = pick(rng, zip=6, fill=10, glyphs=0.6, link=0.4)
    levels = (sketch(rng, kind, 3 if kind == "fill" else 2, 3) for _ in count())
    puzzle, drawn = next(level for level in levels if level.puzzle.lattice == "square")
    if kind == "zip":
        puzzle = replace(puzzle, checkpoints=tuple(rng.sample(sorted(puzzle.cells), 5)))
    look = _look(rng, puzzle, kind, fonts)
    first = rng.choice(
        [1, rng.randint(1, 9), rng.randint(1, 20), rng.randint(6, 35), rng.randint(1, 95)]
    )
    canvas = blank_page(look, board_box(puzzle).grown(rng.uniform(0.05, 0.4)), rng.uniform(44, 72))
    paint_level(canvas, puzzle, look, drawn, first)
    labels = _roles(rng, Sketch(puzzle, drawn)) if kind == "fill" else _digits(puzzle, first)
    if rng.random() < 0.15:
        paint_pointer(canvas, rng, (rng.uniform(-0.5, 2.5), rng.uniform(-0.5, 1.5)))
    if kind == "zip" and rng.random() < 0.06:  # a floating ball looks much like a number's disc
        row, column = rng.choice(sorted(labels))
        paint_cover(canvas, rng, "ball", around((column, row), 0.5, 0.5), look)
        labels = {(row, column): (0, NO_DIGIT, UNKNOWN)}

    scale = min(1, rng.uniform(22, 90) / canvas.pitch)
    pixels = worn(rng, np.asarray(canvas.image), scale)
    slip = np.array([rng.gauss(0, 0.04) for _ in "xy"]) * canvas.pitch
    steps = np.eye(2) * canvas.pitch * scale
    grid = Grid("square", (slip + canvas.origin) * scale - 0.5 - steps.sum(1), steps, (5, 5))
    sites = [(row + 1, column + 1) for row, column in labels]
    return close_ups(make_plate(pixels, grid), sites), np.array(list(labels.values()))


def _look(rng: Random, puzzle: Puzzle, kind: str, fonts: Fonts) -> Look:
    """One in which link's nodes have no digits or letters."""
    while True:
        look = random_look(rng, puzzle, glyphs=kind == "glyphs", fonts=fonts)
        if not puzzle.pairs or look.caption not in ("digits", "letters"):
            return look


def _digits(puzzle: Puzzle, first: int) -> dict[Cell, Label]:
    numbered = enumerate(puzzle.checkpoints, first)
    return {cell: (number // 10, number % 10, UNKNOWN) for number, cell in numbered} | {
        cell: (0, NO_DIGIT, UNKNOWN) for pair in puzzle.pairs for cell in pair[1:]
    }


def _roles(rng: Random, level: Sketch) -> dict[Cell, Label]:
    """Of the two ends, the head of the line, and one more cell."""
    puzzle = level.puzzle
    others = [rng.choice(sorted(puzzle.cells)), *(line[-1] for line in level.drawn)]
    roles = dict.fromkeys(others, Role.NEITHER)
    roles |= {c: role for c, role in ((puzzle.end, Role.GOAL), (puzzle.start, Role.START)) if c}
    return {cell: (UNKNOWN, UNKNOWN, role) for cell, role in roles.items()}
