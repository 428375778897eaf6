"""Recent examples, kept to be shown again: rendering one costs more than learning from it."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

import numpy as np


class Replay(NamedTuple):
    kept: int = 4000  # examples
    least_interest: float = 0.2  # of an example that is mastered, against one that is hard


@dataclass
class Entry:
    example: Any
    batch_size: int
    loss: float = np.inf


def choose(entries: deque[Entry], least_interest: float, rng: Random) -> list[Entry]:
    """One batch. Most examples are soon easy, so each comes back as its last loss calls for."""
    losses = np.array([entry.loss for entry in entries])
    sizes = np.array([entry.batch_size for entry in entries])
    hard = np.percentile(losses[np.isfinite(losses)], 80) if np.isfinite(losses).any() else 1
    interest = np.where(np.isfinite(losses), np.clip(losses / hard, least_interest, 1), 2)
    size = rng.choices(sizes.tolist(), (interest / sizes).tolist())[0]
    shares = interest * (sizes == size)
    dice = np.random.default_rng(rng.getrandbits(32))
    count = min(size, np.count_nonzero(shares))
    return [entries[i] for i in dice.choice(len(shares), count, False, shares / shares.sum())]
