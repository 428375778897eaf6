"""Makes a network's input from a batch of pictures, a little different each time they are shown.

Pictures are by example, row, column and plane. Their first three planes are red, green and blue.
"""

from __future__ import annotations

from random import Random

import torch
from torch import Tensor
from torch.nn import functional

HUE_NOISE = 0.08  # about how much of each colour leaks into the others


def dice_for(batch: Tensor, rng: Random) -> torch.Generator:
    return torch.Generator(batch.device).manual_seed(rng.getrandbits(32))


def tosses(count: int, dice: torch.Generator) -> Tensor:
    return torch.rand(count, generator=dice, device=dice.device) < 0.5


def either(chosen: Tensor, these: Tensor, others: Tensor) -> Tensor:
    """Each example from `these` if it is chosen, and else from the `others`."""
    return torch.where(chosen.view(-1, *[1] * (these.dim() - 1)), these, others)


def colour_changes(hues_matter: Tensor, dice: torch.Generator) -> Tensor:
    """For each example, a matrix that shifts its hues, and swaps them unless they matter.

    Greys stay as they are, as one of them stands for what is outside the picture.
    """
    same, count = torch.eye(3, device=dice.device), len(hues_matter)
    swaps = same[torch.rand(count, 3, generator=dice, device=dice.device).argsort(1)]
    noise = HUE_NOISE * torch.randn(count, 3, 3, generator=dice, device=dice.device)
    return either(~hues_matter, swaps, same) + noise - noise.mean(1, keepdim=True)


def centred(pictures: Tensor) -> Tensor:
    """As `vision.read.network.as_input` scales them."""
    return pictures.to(torch.float32, copy=True).div_(64).sub_(2)


def recoloured(pictures: Tensor, changes: Tensor) -> Tensor:
    """They are centred too."""
    return _mixed(pictures, _for_all_planes(changes, pictures.shape[-1]))


def recoloured_blocks(blocks: Tensor, changes: Tensor, corners: Tensor) -> Tensor:
    """A network's input, from pictures that `vision.read.network.in_blocks` has stacked.

    For each example, `corners` says which of a block's four pixels goes to each corner of it.
    Whole blocks are much quicker to move than pixels, and one product does all the rest.
    """
    moves = functional.one_hot(corners.flatten(1), 4).float()
    colours = _for_all_planes(changes, blocks.shape[-1] // 4)
    both = torch.einsum("nba,nij->naibj", moves, colours).flatten(3).flatten(1, 2)
    return stacked(_mixed(blocks, both))


def unmoved_corners(blocks: Tensor) -> Tensor:
    return torch.arange(4, device=blocks.device).view(2, 2).expand(len(blocks), 2, 2)


def _for_all_planes(changes: Tensor, planes: int) -> Tensor:
    whole = torch.eye(planes, device=changes.device).repeat(len(changes), 1, 1)
    whole[:, :3, :3] = changes
    return whole


def _mixed(pictures: Tensor, matrices: Tensor) -> Tensor:
    return (centred(pictures).flatten(1, 2) @ matrices).clamp_(-2, 2).view(pictures.shape)


def stacked(pictures: Tensor, side: int = 1) -> Tensor:
    """With each square of pixels as one, and the planes first, as a network takes them."""
    count, height, width, _ = pictures.shape
    rows = pictures.reshape(count, height // side, side, width // side, -1)
    return rows.transpose(2, 3).flatten(3).permute(0, 3, 1, 2)
