"""Renders examples, and keeps the recent ones: rendering one costs more than learning from it."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader

from fixtures.renderer.fonts import Fonts
from training.task import Example, Task

# For each field, its values in some examples laid end to end, and their shapes. A tensor takes
# long to pass between processes and to a GPU, however small it is.
_Parcel = list[tuple[Tensor, list[tuple[int, ...]]]]


def rendered(
    task: Task, fonts: Fonts, seeds: range, workers: int, device: str = "cpu"
) -> Iterator[Example]:
    """In the seeds' order, by that many other processes. Negative seeds are of held-out styles."""
    loader: DataLoader[int] = DataLoader(
        seeds,  # type: ignore[arg-type]
        batch_size=32,
        num_workers=workers,
        collate_fn=partial(_parcel, task, fonts),
        prefetch_factor=6 if workers else None,
        multiprocessing_context="spawn" if workers else None,
    )
    return (example for parcel in loader for example in _unpacked(parcel, device))


def _parcel(task: Task, fonts: Fonts, seeds: Sequence[int]) -> _Parcel:
    cv2.setNumThreads(1)
    fields = zip(*(task.render(seed, fonts, seed < 0) for seed in seeds), strict=True)
    return [
        (torch.from_numpy(np.concatenate(each, axis=None)), list(map(np.shape, each)))
        for each in fields
    ]


def _unpacked(parcel: _Parcel, device: str) -> Iterator[Example]:
    fields = (
        map(Tensor.view, torch.split(each.to(device, copy=True), [*map(math.prod, shapes)]), shapes)
        for each, shapes in parcel
    )
    return zip(*fields, strict=True)


class Recent:
    """The latest examples, by the size of their batches."""

    def __init__(self, task: Task, kept: int) -> None:
        self._batch_size, self._kept = task.batch_size, kept
        self._groups: dict[int, deque[Example]] = defaultdict(deque)
        self._order = deque[int]()

    def add(self, examples: Iterable[Example]) -> None:
        for example in examples:
            self._order.append(size := self._batch_size(example))
            self._groups[size].append(example)
            if len(self._order) > self._kept:
                self._groups[self._order.popleft()].popleft()

    def choose(self, rng: Random, times: int) -> list[Example]:
        """A batch of so many `times` the usual size. Hard examples come no more often than easy
        ones: many are ambiguous, and would skew the network's odds.
        """
        shares = [len(group) / size for size, group in self._groups.items()]
        (size,) = rng.choices(list(self._groups), shares)
        return rng.choices(self._groups[size], k=size * times)
