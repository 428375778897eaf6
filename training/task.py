"""What the training loop needs to know of a network."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from torch import Tensor, nn

from fixtures.renderer.fonts import Fonts
from training.replay import Replay


class Batch(NamedTuple):
    inputs: Tensor
    # From the network's output to each example's loss, and whether all of it was answered rightly.
    judge: Callable[[Tensor], tuple[Tensor, Tensor]]


class Task(NamedTuple):
    network: Callable[[], nn.Module]
    render: Callable[[int, Fonts, bool], Any]  # from a seed; the flag asks for held-out styles
    batch_size: Callable[[Any], int]  # examples share a batch only if this is the same
    batch: Callable[[Sequence[Any], Random], Batch]  # which varies them
    fresh: int  # examples rendered for each step; the rest of a batch are recent ones
    steps: int
    # The share of the steps in which the first layer learns. On pictures, it is the dearest.
    settled: float = 0.12
    replay: Replay = Replay()
