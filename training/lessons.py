"""Turns rendered examples into lessons: a batch of inputs, and how to mark the answers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.plates import UNKNOWN, Example
from vision.read.grid import Array
from vision.read.network import MARK_SIZES, SCORE_SIZES, as_input
from vision.reading import Pixels

SITES_A_LESSON = 1500
MARKS_A_LESSON = 128


class Lesson(NamedTuple):
    inputs: Tensor
    loss: Callable[[Tensor], Tensor]  # of the network's answer to them


def plate_lessons(examples: Sequence[Example], rng: Random) -> Iterator[Lesson]:
    """Without end. The plates of a lesson have one size.

    Most plates are soon easy, so each comes back only as often as its last loss calls for.
    """
    losses = np.ones(len(examples))
    waiting: dict[int, list[int]] = {}
    while True:
        hard = np.percentile(losses, 80)
        for i in rng.sample(range(len(examples)), len(examples)):
            if rng.random() > max(0.15, losses[i] / hard):
                continue
            side = len(examples[i].sites)
            waiting.setdefault(side, []).append(i)
            if len(waiting[side]) >= max(10, SITES_A_LESSON / side**2):
                yield _plate_lesson(examples, waiting.pop(side), losses, rng)


def _plate_lesson(
    examples: Sequence[Example], chosen: list[int], losses: Array, rng: Random
) -> Lesson:
    columns = zip(*(_varied(examples[i], rng) for i in chosen), strict=True)
    inputs, *labels = (torch.from_numpy(np.stack(column)) for column in columns)

    def loss(output: Tensor) -> Tensor:
        each = _plate_losses(output, *labels)
        losses[chosen] = each.detach().numpy()
        return each.mean()

    return Lesson(inputs, loss)


def _varied(example: Example, rng: Random) -> tuple[Array, ...]:
    """Mirrored, turned and recoloured. A hex plate must keep leaning the same way."""
    pixels, sites, borders, offsets, hexagonal, green_to_red = example
    if not green_to_red:
        pixels = _recoloured(pixels, rng)
    if rng.random() < 0.5:
        pixels = np.asarray(cv2.transpose(pixels), np.uint8)
        sites, borders, offsets = (a.swapaxes(0, 1) for a in (sites, borders, offsets[..., ::-1]))
    for axis in rng.choice([(), (0, 1)] if hexagonal else [(), (0,), (1,), (0, 1)]):
        pixels = np.asarray(cv2.flip(pixels, axis), np.uint8)
        sites, borders, offsets = (np.flip(a, axis) for a in (sites, borders, offsets))
        offsets = offsets * np.where(np.arange(2) == axis, -1, 1).astype(np.float32)
    sides = np.stack([borders[1::2, 2::2], borders[2::2, 1::2], borders[2::2, :-1:2]], axis=3)
    flags = np.concatenate([sites[..., 1:], sides.reshape(*sites.shape[:2], 9)], axis=2)
    return as_input(pixels), sites[..., 0].astype(np.int64), flags.astype(np.float32), offsets


def _recoloured(pixels: Pixels, rng: Random) -> Pixels:
    """Its grey, which stands for what is outside the picture, stays all but the same."""
    channels = cv2.split(pixels)
    shuffled = cv2.merge(rng.sample(channels, 3))
    return np.asarray(cv2.bitwise_not(shuffled) if rng.random() < 0.2 else shuffled, np.uint8)


def _plate_losses(output: Tensor, kinds: Tensor, flags: Tensor, offsets: Tensor) -> Tensor:
    sizes = [SCORE_SIZES[0], sum(SCORE_SIZES[1:-1]), SCORE_SIZES[-1]]
    kind_scores, flag_scores, shifts = torch.split(output.permute(0, 2, 3, 1), sizes, 3)
    # A start is one site in fifty, and the level stands or falls with it.
    weights = torch.tensor([1, 1, 1.7, 2, 3, 3, 1.3])
    wrong_kinds = functional.cross_entropy(
        kind_scores.permute(0, 3, 1, 2), kinds, weights, ignore_index=UNKNOWN, reduction="none"
    )
    errors = functional.binary_cross_entropy_with_logits(flag_scores, flags, reduction="none")
    importance = torch.tensor([0.7, 0.3, 0.4, *[2] * 3, *[0.6] * 3, *[2] * 3])
    wrong_flags = (errors * importance * (flags != UNKNOWN)).sum(3)
    slips = functional.smooth_l1_loss(shifts, offsets, reduction="none", beta=0.05).sum(3)
    return (wrong_kinds + wrong_flags + 0.6 * slips * (kinds > 0)).mean((1, 2))


def mark_lessons(boards: Sequence[tuple[Array, Array]], rng: Random) -> Iterator[Lesson]:
    """Fill's marks keep their colours, as green and red may tell the start from the goal."""
    close_ups = [close_up for pictures, _ in boards for close_up in pictures]
    labels = np.concatenate([labels for _, labels in boards])
    while True:
        chosen = [rng.randrange(len(close_ups)) for _ in range(MARKS_A_LESSON)]
        shown = (
            _recoloured(close_ups[i], rng) if labels[i, -1] == UNKNOWN else close_ups[i]
            for i in chosen
        )
        inputs = torch.from_numpy(np.stack([as_input(pixels) for pixels in shown]))
        yield Lesson(inputs, partial(_mark_loss, torch.from_numpy(labels[chosen])))


def _mark_loss(labels: Tensor, output: Tensor) -> Tensor:
    parts = zip(torch.split(output.flatten(1), list(MARK_SIZES), 1), labels.T, strict=True)
    losses = [
        functional.cross_entropy(scores, known, ignore_index=UNKNOWN)
        for scores, known in parts
        if (known != UNKNOWN).any()  # the mean of no losses is not a number
    ]
    return torch.stack(losses).sum()
