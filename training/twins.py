"""How the twin network learns which of a board's nodes are a pair."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from fixtures.renderer.fonts import Fonts
from fixtures.renderer.looks import Look, pick
from fixtures.renderer.marks import level_marks
from solver.puzzle import Cell
from training.close_ups import close_ups
from training.losses import flag_losses, likeness_odds
from training.networks import TwinNetwork
from training.scenes import look_to_learn
from training.sketches import Sketch, crowded
from training.task import Batch, Example, Task
from training.variations import colour_changes, dice_for, recoloured_blocks, unmoved_corners
from vision.read.grid import Array

MOST_BOARDS = 40  # in a batch, less the number of their nodes


class Nodes(NamedTuple):
    """What the reader takes for the nodes of one board."""

    blocks: Array
    pairs: Array  # a number that twins share


def random_nodes(seed: int, fonts: Fonts, held_out: bool = False) -> Nodes:
    rng = Random(f"twins {seed}")
    kind = pick(rng, link=12, hex=1, glyphs=9, zip=1, fill=1)
    while True:
        level = crowded(rng, kind, 3 if kind == "fill" else rng.choice([3, 4, 4, 4, 5]))
        look = look_to_learn(rng, level, kind, fonts, held_out)
        if len(pairs := _as_read(rng, level, look)) > 1:
            return Nodes(close_ups(rng, level, look, list(pairs)), np.array(list(pairs.values())))


def _as_read(rng: Random, level: Sketch, look: Look) -> dict[Cell, int]:
    """The cells that are compared, each with a number that only its twin shares."""
    puzzle, drawn = level
    if not puzzle.pairs:
        stops = puzzle.checkpoints or tuple(filter(None, (puzzle.start, puzzle.end)))
        marks = level_marks(puzzle, look, drawn)
        things = [marks.get(cell, cell) for cell in stops]
        return {cell: things.index(thing) for cell, thing in zip(stops, things, strict=True)}
    pairs = {cell: i for i, pair in enumerate(puzzle.pairs) for cell in pair[1:]}
    # Nodes are overlooked and imagined. Else it would learn that the last two must be twins.
    for cell in rng.sample(sorted(puzzle.cells), rng.choice([0, 0, 0, 1, 2, 2, 2, 2, 4])):
        if pairs.pop(cell, None) is None:
            pairs[cell] = len(puzzle.pairs) + sorted(puzzle.cells).index(cell)
    return pairs


def _batch_size(board: Example) -> int:
    """It differs for each number of nodes, as only boards with the same number can be stacked."""
    return MOST_BOARDS - len(board[1])


def _batch(boards: Sequence[Example], rng: Random) -> Batch:
    blocks, pairs = map(torch.stack, zip(*boards, strict=True))
    column = blocks.flatten(1, 2)
    changes = colour_changes(torch.zeros_like(pairs[:, 0], dtype=torch.bool), dice_for(pairs, rng))
    return Batch(
        recoloured_blocks(column, changes, unmoved_corners(column)), partial(_judge, pairs)
    )


def _judge(pairs: Tensor, output: Tensor) -> tuple[Tensor, Tensor]:
    """Each node chooses among the others and having no twin, whose log-odds are 0."""
    itself = torch.eye(pairs.shape[1], dtype=torch.bool, device=pairs.device)
    twins = (pairs[:, :, None] == pairs[:, None]) & ~itself
    odds = likeness_odds(output[..., 0].mT).masked_fill(itself, 0)
    true = (twins.int() * 2 + itself).argmax(2)
    choices = functional.cross_entropy(odds.mT, true, reduction="none")
    flags = (flag_losses(odds, twins.float()) * ~itself).sum(2)
    return (choices + flags).mean(1), (odds.argmax(2) == true).all(1)


TWINS = Task(TwinNetwork, random_nodes, _batch_size, _batch, fresh=12, steps=14_000)
