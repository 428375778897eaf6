"""What the training loop needs to know of a network."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from torch import Tensor, nn

from fixtures.renderer.fonts import Fonts

Example = tuple[Tensor, ...]  # the fields of what was rendered, on the device that learns


class Batch(NamedTuple):
    inputs: Tensor
    # From the network's output to each example's loss, and whether all of it was answered rightly.
    judge: Callable[[Tensor], tuple[Tensor, Tensor]]


class Task(NamedTuple):
    """Its sizes are those for a CPU."""

    network: Callable[[], nn.Module]
    render: Callable[[int, Fonts, bool], Any]  # from a seed; the flag asks for held-out styles
    batch_size: Callable[[Example], int]  # examples share a batch only if this is the same
    batch: Callable[[Sequence[Example], Random], Batch]  # which varies them
    fresh: int  # examples rendered for each step
    steps: int
    kept: int = 4000  # recent examples, which the batches are drawn from
