"""How the end network learns which of some tiles of a fill board is its start, and its goal."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from fixtures.renderer.cells import places
from fixtures.renderer.fonts import Fonts
from fixtures.renderer.looks import Look
from fixtures.renderer.marks import as_shown, level_marks
from solver.puzzle import Cell
from training.close_ups import close_ups
from training.losses import class_losses, finding_losses
from training.networks import EndNetwork
from training.scenes import from_the_goal, look_to_learn
from training.sketches import Sketch, pockets, sketch
from training.task import Batch, Example, Task
from training.variations import colour_changes, dice_for, recoloured_blocks, unmoved_corners
from vision.read.grid import Array
from vision.read.network import COMPARED, Sign

POCKETS = 0.12  # the share of boards that must have one: by chance, few small ones do


class Ends(NamedTuple):
    blocks: Array
    signs: Array


def random_ends(seed: int, fonts: Fonts, held_out: bool = False) -> Ends:
    rng = Random(f"ends {seed}")
    level = sketch(rng, "fill", 4, 4)
    if not (level.drawn or level.puzzle.end):  # with one mark, there is little to tell apart
        level = sketch(rng, "fill", 4, 4)
    needs_pocket = rng.random() < POCKETS
    while needs_pocket and not pockets(level):
        level = sketch(rng, "fill", 4, 4)
    look = look_to_learn(rng, level, "fill", fonts, held_out)
    level = from_the_goal(rng, level, look)
    signs = _signs(level, look)
    cells = _compared(rng, level, look, signs)
    return Ends(close_ups(rng, level, look, cells), np.array([signs[cell] for cell in cells]))


def _signs(level: Sketch, look: Look) -> dict[Cell, Sign]:
    puzzle = as_shown(level.puzzle, look, level.drawn)
    signs = {cell: Sign.CELL if cell in puzzle.cells else Sign.HOLE for cell in places(puzzle)}
    signs |= {line[-1]: Sign.HEAD for line in level.drawn}
    ends = [cell for cell in (puzzle.start, puzzle.end) if cell]
    if ends[1:] and look.has_twin_ends and not level.drawn:
        ends.sort()
    return signs | dict(zip(ends, (Sign.START, Sign.GOAL), strict=False))


def _compared(rng: Random, level: Sketch, look: Look, signs: dict[Cell, Sign]) -> list[Cell]:
    """As the reader chooses them: an empty cell first, then one of each sort, and the marks."""
    puzzle, drawn = level
    ends = [cell for cell in sorted(signs) if signs[cell] not in (Sign.CELL, Sign.HOLE)]
    items = sorted(level_marks(puzzle, look, drawn).keys() - ends)
    passed, holes = set().union(*drawn), places(puzzle) - puzzle.cells
    sorts = (sorted(each - {*ends, *items}) for each in (puzzle.cells - passed, passed, holes))
    groups = [rng.sample(sort, len(sort)) for sort in sorts if sort]
    # Where there are few marks, the reader's next best are often all of one sort.
    others = [*rng.choice([[], *groups]), *rng.sample(sorted(signs), COMPARED)]
    chosen = [*(group[0] for group in groups), *ends, *items, *pockets(level), *others]
    return list(dict.fromkeys(chosen))[:COMPARED]


def _batch_size(_: Example) -> int:
    return 32


def _batch(boards: Sequence[Example], rng: Random) -> Batch:
    blocks, signs = map(torch.stack, zip(*boards, strict=True))
    tiles, hues_matter = blocks.flatten(0, 1), signs.new_ones(len(boards), dtype=torch.bool)
    changes = colour_changes(hues_matter, dice_for(tiles, rng)).repeat_interleave(COMPARED, 0)
    return Batch(recoloured_blocks(tiles, changes, unmoved_corners(tiles)), partial(_judge, signs))


def _judge(signs: Tensor, output: Tensor) -> tuple[Tensor, Tensor]:
    scores = output.flatten(2).mT
    finding = finding_losses(scores, signs, Sign.START)
    return class_losses(scores, signs).sum(1) / 2 + finding, (scores.argmax(2) == signs).all(1)


ENDS = Task(EndNetwork, random_ends, _batch_size, _batch, fresh=14, steps=20_000)
