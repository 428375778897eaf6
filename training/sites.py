"""How the site network learns from plates, and how a copy of it goes on to learn fill alone."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.losses import class_losses, flag_losses, likeness_odds, recoloured
from training.networks import SiteNetwork
from training.plates import FACE, GAME, GENUINE, KIND, UNKNOWN, Plate, random_plate
from training.scenes import FILL_SCENES
from training.task import Batch, Task
from vision.read.grid import Array
from vision.read.network import SCORE_SIZES, Kind, as_input, in_blocks

SITES_A_BATCH = 3200
# Genuine, painted and head; then the three sides' walls, lines and warps.
_IMPORTANCE = torch.tensor([0.6, 0.4, 0.3, *[2] * 3, *[0.6] * 3, *[2] * 3])
_DECISIVE = [0, 3, 4, 5, 9, 10, 11]  # the flags that the level stands or falls with


def _batch_size(plate: Plate) -> int:
    return round(SITES_A_BATCH / len(plate.sites) ** 2)


def _batch(plates: Sequence[Plate], rng: Random) -> Batch:
    planes, *labels = map(np.stack, zip(*(_varied(plate, rng) for plate in plates), strict=True))
    judge = partial(_judge, *map(torch.tensor, labels))
    return Batch(torch.from_numpy(as_input(in_blocks(planes))), judge)


def _varied(plate: Plate, rng: Random) -> tuple[Array, ...]:
    """Mirrored, turned and recoloured. A hex plate must keep leaning the same way."""
    planes, sites, borders, offsets, hexagonal, hues_matter = plate
    if rng.random() < 0.5:
        planes = cv2.merge([cv2.transpose(plane) for plane in cv2.split(planes)])
        sites, borders, offsets = (a.swapaxes(0, 1) for a in (sites, borders, offsets[..., ::-1]))
    for axis in rng.choice([(), (0, 1)] if hexagonal else [(), (0,), (1,), (0, 1)]):
        planes = cv2.flip(planes, axis)
        sites, borders, offsets = (np.flip(a, axis) for a in (sites, borders, offsets))
        offsets = offsets * np.where(np.arange(2) == axis, -1, 1).astype(np.float32)
    sides = np.stack([borders[1::2, 2::2], borders[2::2, 1::2], borders[2::2, :-1:2]], axis=3)
    flags = np.concatenate([sites[..., GENUINE:GAME], sides.reshape(*sites.shape[:2], 9)], axis=2)
    planes = planes if hues_matter else recoloured(planes, rng)
    return planes, sites.astype(np.int64), flags.astype(np.float32), offsets


def _judge(sites: Tensor, flags: Tensor, offsets: Tensor, output: Tensor) -> tuple[Tensor, Tensor]:
    sites, flags, offsets = (labels.flatten(1, 2) for labels in (sites, flags, offsets))
    sizes = [*SCORE_SIZES[:2], sum(SCORE_SIZES[2:-2]), *SCORE_SIZES[-2:]]
    kinds, games, flagged, shifts, looks = torch.split(output.flatten(2).mT, sizes, 2)
    true_kinds, faces = sites[..., KIND], sites[..., FACE]
    slips = functional.smooth_l1_loss(shifts, offsets, reduction="none", beta=0.05).sum(2)
    each_site = (
        class_losses(kinds, true_kinds) * torch.where(true_kinds > Kind.CELL, 1.4, 1)
        + 0.15 * class_losses(games, sites[..., GAME])
        + (flag_losses(flagged, flags) * _IMPORTANCE).sum(2)
        + 0.6 * slips * (true_kinds > Kind.NOTHING)
        + 0.15 * _likeness_losses(looks, faces)
    )
    # A start is one site in fifty, so finding it among the others is a loss of its own.
    starts = true_kinds == Kind.START
    start_scores = kinds.log_softmax(2)[..., Kind.START]
    finding = -(start_scores.log_softmax(1) * starts).sum(1)
    wrong_kinds = (kinds.argmax(2) != true_kinds) & (true_kinds != UNKNOWN)
    wrong_flags = ((flagged > 0) != flags) & (flags != UNKNOWN)
    wrong = wrong_kinds.any(1) | wrong_flags[..., _DECISIVE].any(2).any(1)
    return each_site.mean(1) + 0.07 * finding, ~wrong


def _likeness_losses(looks: Tensor, faces: Tensor) -> Tensor:
    """For each site, the mean over those that are like it, and that over those that are not."""
    odds, same = likeness_odds(looks), faces[:, :, None] == faces[:, None]
    known = (faces != UNKNOWN)[:, :, None] & (faces != UNKNOWN)[:, None]
    shares = [(group & known).float() for group in (same, ~same)]
    weights = sum(share / (share.sum(2, keepdim=True) + 1) for share in shares)
    return (functional.softplus(torch.where(same, -odds, odds)) * weights).sum(2)


SITES = Task(SiteNetwork, random_plate, _batch_size, _batch, fresh=16, steps=14_000)
FILL = SITES._replace(render=partial(random_plate, scenes=FILL_SCENES), steps=8_000)
