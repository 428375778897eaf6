"""How the two site networks learn from plates: one of every game, and one mostly of fill."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from training.losses import class_losses, finding_losses, flag_losses, likeness_odds
from training.networks import SiteNetwork
from training.plates import FACE, GAME, GENUINE, KIND, UNKNOWN, random_plate
from training.scenes import FILL_SCENES
from training.task import Batch, Example, Task
from training.variations import (
    colour_changes,
    dice_for,
    either,
    recoloured_blocks,
    tosses,
    unmoved_corners,
)
from vision.read.network import SCORE_SIZES, Kind

SITES_A_BATCH = 3200
# Genuine, painted and head; then the three sides' walls, lines and warps.
_IMPORTANCE = [0.6, 0.4, 0.3, *[2] * 3, *[0.6] * 3, *[2] * 3]
_DECISIVE = [0, 3, 4, 5, 9, 10, 11]  # the flags that the level stands or falls with


def _batch_size(plate: Example) -> int:
    return round(SITES_A_BATCH / len(plate[1]) ** 2)


def _batch(plates: Sequence[Example], rng: Random) -> Batch:
    """Mirrored, turned and recoloured. A hex plate must keep leaning the same way."""
    blocks, *fields, offsets, hexagonal, hues_matter = map(torch.stack, zip(*plates, strict=True))
    # Only the blocks' numbers are turned, so that the blocks themselves are moved just once.
    numbers = torch.arange(blocks[..., 0].numel(), device=blocks.device).view(blocks.shape[:3])
    fields += [numbers, unmoved_corners(blocks)]
    dice = dice_for(offsets, rng)
    transposed, down, across = (tosses(len(plates), dice) for _ in range(3))
    fields = [either(transposed, each.transpose(1, 2), each) for each in fields]
    offsets = either(transposed, offsets.transpose(1, 2).flip(3), offsets)
    for axis, flipped in enumerate([down, either(hexagonal, down, across)]):
        fields = [either(flipped, each.flip(1 + axis), each) for each in fields]
        mirrored = offsets.flip(1 + axis)
        mirrored[..., axis] *= -1
        offsets = either(flipped, mirrored, offsets)
    sites, borders, numbers, corners = fields
    sides = borders[:, 1::2, 2::2], borders[:, 2::2, 1::2], borders[:, 2::2, :-1:2]
    flags = torch.cat([sites[..., GENUINE:GAME], torch.stack(sides, 4).flatten(3)], 3)
    blocks = blocks.flatten(0, 2).index_select(0, numbers.flatten()).view(blocks.shape)
    inputs = recoloured_blocks(blocks, colour_changes(hues_matter, dice), corners)
    return Batch(inputs, partial(_judge, sites.long(), flags.float(), offsets))


def _judge(sites: Tensor, flags: Tensor, offsets: Tensor, output: Tensor) -> tuple[Tensor, Tensor]:
    sites, flags, offsets = (labels.flatten(1, 2) for labels in (sites, flags, offsets))
    sizes = [*SCORE_SIZES[:2], sum(SCORE_SIZES[2:-2]), *SCORE_SIZES[-2:]]
    kinds, games, flagged, shifts, looks = torch.split(output.flatten(2).mT, sizes, 2)
    true_kinds, faces = sites[..., KIND], sites[..., FACE]
    slips = functional.smooth_l1_loss(shifts, offsets, reduction="none", beta=0.05).sum(2)
    each_site = (
        class_losses(kinds, true_kinds) * torch.where(true_kinds > Kind.CELL, 1.4, 1)
        + 0.15 * class_losses(games, sites[..., GAME])
        + (flag_losses(flagged, flags) * flags.new_tensor(_IMPORTANCE)).sum(2)
        + 0.6 * slips * (true_kinds > Kind.NOTHING)
        + 0.15 * _likeness_losses(looks, faces)
    )
    finding = finding_losses(kinds, true_kinds, Kind.START)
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
FILL = SITES._replace(render=partial(random_plate, scenes=FILL_SCENES))
