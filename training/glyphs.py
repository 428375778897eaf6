"""Rendered cells with their captions: what the glyph network learns from."""

from __future__ import annotations

from dataclasses import replace
from random import Random

import numpy as np

from fixtures.renderer.canvas import around
from fixtures.renderer.cells import board_box
from fixtures.renderer.covers import paint_cover, paint_pointer
from fixtures.renderer.ends import end_captions
from fixtures.renderer.fonts import Fonts
from fixtures.renderer.level import paint_level
from fixtures.renderer.looks import Look, pick, random_look
from fixtures.renderer.screen import blank_page
from fixtures.renderer.wear import worn
from solver.puzzle import Cell, Puzzle
from training.sketches import sketch
from vision.read.grid import Array, Grid
from vision.read.network import GOAL_WORD, NO_WORD, START_WORD
from vision.read.plate import make_plate, tiles


def captioned_tiles(seed: int, fonts: Fonts) -> tuple[Array, Array]:
    """The marked tiles of one tiny board, and the tens and the units or word of each."""
    rng = Random(f"glyphs {seed}")
    kind = pick(rng, zip=6, fill=3, glyphs=0.6, link=0.4)
    puzzle, drawn = sketch(rng, kind, 2, 3)
    if kind == "zip":
        puzzle = replace(puzzle, checkpoints=tuple(rng.sample(sorted(puzzle.cells), 5)))
    elif kind == "fill":
        start, end = rng.sample(sorted(puzzle.cells), 2)
        puzzle, drawn = replace(puzzle, start=start, end=end), ()
    look = _look(rng, puzzle, kind, fonts)
    first = rng.choice(
        [1, rng.randint(1, 9), rng.randint(1, 20), rng.randint(6, 35), rng.randint(1, 95)]
    )
    canvas = blank_page(look, board_box(puzzle).grown(0.2), rng.uniform(44, 72))
    paint_level(canvas, puzzle, look, drawn, first)
    labels = _labels(puzzle, look, first)
    if rng.random() < 0.15:
        paint_pointer(canvas, rng, (rng.uniform(-0.5, 2.5), rng.uniform(-0.5, 1.5)))
    if rng.random() < 0.04:  # a floating ball looks much like a number's disc
        row, column = rng.choice(sorted(labels))
        paint_cover(canvas, rng, "ball", around((column, row), 0.5, 0.5), look)
        labels = {(row, column): (0, NO_WORD)}

    scale = min(1, rng.uniform(22, 90) / canvas.pitch)
    pixels = worn(rng, np.asarray(canvas.image), scale)
    slip = np.array([rng.gauss(0, 0.04) for _ in "xy"]) * canvas.pitch
    steps = np.eye(2) * canvas.pitch * scale
    grid = Grid("square", (slip + canvas.origin) * scale - 0.5, steps, (2, 3))
    every = tiles(make_plate(pixels, grid))
    return np.array([every[cell] for cell in labels]), np.array(list(labels.values()))


def _look(rng: Random, puzzle: Puzzle, kind: str, fonts: Fonts) -> Look:
    """One without digits or letters, unless `_labels` knows them."""
    lettered = rng.random() < 0.8
    while True:
        look = random_look(rng, puzzle, glyphs=kind == "glyphs", fonts=fonts)
        if kind == "fill" and lettered != (look.start == "letter"):
            continue
        if not puzzle.pairs or look.caption not in ("digits", "letters"):
            return look


def _labels(puzzle: Puzzle, look: Look, first: int) -> dict[Cell, tuple[int, int]]:
    if puzzle.checkpoints:
        return {cell: divmod(number, 10) for number, cell in enumerate(puzzle.checkpoints, first)}
    if puzzle.start and puzzle.end:
        words = (START_WORD, GOAL_WORD) if end_captions(look)[0] else (NO_WORD, NO_WORD)
        return {puzzle.start: (0, words[0]), puzzle.end: (0, words[1])}
    return {cell: (0, NO_WORD) for pair in puzzle.pairs for cell in pair[1:]}
