"""The losses that the tasks share. They pass over unknown labels."""

from __future__ import annotations

from torch import Tensor
from torch.nn import functional

from training.plates import UNKNOWN
from vision.read.network import LIKENESS


def class_losses(scores: Tensor, labels: Tensor) -> Tensor:
    chosen = scores.log_softmax(-1).gather(-1, labels.clamp(min=0)[..., None])[..., 0]
    return -chosen * (labels != UNKNOWN)


def finding_losses(scores: Tensor, labels: Tensor, wanted: int) -> Tensor:
    """A board has just one start, so finding it among the other sites is a loss of its own."""
    shares = scores.log_softmax(2)[..., wanted].log_softmax(1)
    return -(shares * (labels == wanted)).sum(1)


def flag_losses(odds: Tensor, labels: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(odds, labels, reduction="none")
    return losses * (labels != UNKNOWN)


def likeness_odds(looks: Tensor) -> Tensor:
    """As `vision.read.network.alike`."""
    sizes = looks.square().sum(-1, keepdim=True)
    return LIKENESS - (sizes + sizes.mT - 2 * looks @ looks.mT)
