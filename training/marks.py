"""How the mark network learns: digits, and what one of fill's signs stands for."""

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
from fixtures.renderer.marks import hole_marks, level_marks, step_numbers
from solver.puzzle import Cell
from training.close_ups import close_ups
from training.losses import class_losses
from training.networks import mark_network
from training.plates import UNKNOWN
from training.scenes import look_to_learn
from training.sketches import Sketch, crowded
from training.task import Batch, Example, Task
from training.variations import colour_changes, dice_for, recoloured_blocks, unmoved_corners
from vision.read.grid import Array
from vision.read.network import MARK_SIZES, NO_DIGIT, Sign

Label = tuple[int, int, int]  # tens, units and sign


class Marks(NamedTuple):
    """Those of one small board."""

    blocks: Array
    labels: Array
    hues_matter: bool


def random_marks(seed: int, fonts: Fonts, held_out: bool = False) -> Marks:
    rng = Random(f"marks {seed}")
    kind = pick(rng, link=2, glyphs=2, zip=10, fill=12)
    level = crowded(rng, kind, 3 if kind == "fill" else 4)

    def try_again(look: Look) -> bool:
        """Words for the ends take the most practice, and are the surest sign."""
        return kind == "fill" and not look.words[0] and rng.random() < 0.5

    look = look_to_learn(rng, level, kind, fonts, held_out, try_again)
    first = rng.choice(
        [1] * 6 + [rng.randint(1, 12)] * 3 + [rng.randint(6, 30), rng.randint(1, 85)]
    )
    labels = _labels(rng, level, look, first)
    blocks = close_ups(rng, level, look, list(labels), first)
    return Marks(blocks, np.array(list(labels.values())), kind == "fill")


def _labels(rng: Random, level: Sketch, look: Look, first: int) -> dict[Cell, Label]:
    puzzle, drawn = level
    marks = level_marks(puzzle, look, drawn, first)
    signs = {}
    if puzzle.start and not puzzle.checkpoints:
        holes = list(hole_marks(puzzle, look))
        signs = {line[-1]: Sign.HEAD for line in drawn} | dict.fromkeys(holes[:1], Sign.HOLE)
        signs[puzzle.start] = Sign.START
        if puzzle.end:
            signs[puzzle.end] = Sign.GOAL
    # What the site network may mistake for a mark is shown too.
    passed = sorted({cell for line in drawn for cell in line} - marks.keys())
    labels: dict[Cell, Label] = {}
    steps = step_numbers(look, drawn[0]) if drawn and look.steps == "middle" else {}
    for cell in sorted({*marks, *signs, *rng.sample(passed, min(1, len(passed)))}):
        caption = marks[cell].caption if cell in marks else steps.get(cell, "")
        digits = divmod(int(caption), 10) if caption.isdecimal() else (UNKNOWN, NO_DIGIT)
        labels[cell] = *digits, signs.get(cell, UNKNOWN)
    return labels


def _batch_size(_: Example) -> int:
    return 30


def _batch(boards: Sequence[Example], rng: Random) -> Batch:
    blocks, labels, hues_matter = zip(*boards, strict=True)
    every = torch.cat(blocks)
    counts = torch.tensor([len(each) for each in labels], device=every.device)
    owner = torch.repeat_interleave(counts)
    changes = colour_changes(torch.stack(hues_matter), dice_for(every, rng))[owner]
    # A GPU plans anew for each size of batch, so some tiles come twice to make a round number.
    rounded = torch.arange(len(owner) - len(owner) % -len(boards), device=every.device) % len(owner)
    judge = partial(_judge, torch.cat(labels), functional.one_hot(owner).T.float())
    shown = every.index_select(0, rounded)
    return Batch(recoloured_blocks(shown, changes[rounded], unmoved_corners(shown)), judge)


def _judge(labels: Tensor, owners: Tensor, output: Tensor) -> tuple[Tensor, Tensor]:
    """`owners` says which board each tile is from."""
    classes = torch.split(output.flatten(1)[: len(labels)], list(MARK_SIZES), 1)
    tens, units, signs = (class_losses(*each) for each in zip(classes, labels.T, strict=True))
    answers = torch.stack([scores.argmax(1) for scores in classes], 1)
    wrong = ((answers != labels) & (labels != UNKNOWN)).any(1)
    losses = 2 * tens + 2.5 * units + 2 * signs
    return owners @ losses / 10, owners @ wrong.float() == 0


MARKS = Task(mark_network, random_marks, _batch_size, _batch, fresh=12, steps=20_000)
