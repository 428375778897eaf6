"""What the tasks share: losses that pass over unknown labels, and changes of colour."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np
from torch import Tensor
from torch.nn import functional

from training.plates import UNKNOWN
from vision.read.grid import Array
from vision.read.network import LIKENESS


def class_losses(scores: Tensor, labels: Tensor) -> Tensor:
    chosen = scores.log_softmax(-1).gather(-1, labels.clamp(min=0)[..., None])[..., 0]
    return -chosen * (labels != UNKNOWN)


def flag_losses(odds: Tensor, labels: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(odds, labels, reduction="none")
    return losses * (labels != UNKNOWN)


def likeness_odds(looks: Tensor) -> Tensor:
    """As `vision.read.network.alike`."""
    sizes = looks.square().sum(-1, keepdim=True)
    return LIKENESS - (sizes + sizes.mT - 2 * looks @ looks.mT)


def recoloured(planes: Array, rng: Random) -> Array:
    """Grey, which stands for what is outside the picture, stays all but the same."""
    moves = [*rng.sample(range(3), 3), *range(3, planes.shape[2])]
    mixed = np.empty_like(planes)
    cv2.mixChannels([planes], [mixed], [n for new, old in enumerate(moves) for n in (old, new)])
    return mixed
