"""Colour arithmetic. The last axis of every array of colours is red, green and blue."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The contrasts that the reader goes by, in levels of 0-255.
NOISE = 10.0  # what compression and banding do to a flat area
DISTINCT = 2 * NOISE  # two areas this far apart were painted differently
VIVID = 8 * NOISE  # more than any glow behind a board


def contrast(a: Array, b: Array) -> Array:
    """The largest difference in any channel: cheap, and linear where colours are blended."""
    apart = np.abs(a - b)
    return np.asarray(np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2]))


def beyond(colours: Array, a: Array, b: Array) -> Array:
    """How far `colours` lie outside the blends of `a` and `b`: a line does, a blurred edge not."""
    return np.asarray(colours - np.clip(colours, np.minimum(a, b), np.maximum(a, b)))


def strength(differences: Array) -> Array:
    return contrast(differences, np.zeros(3, np.float32))


def middle(values: Array, axis: int) -> Array:
    """The median along `axis`, several times faster than numpy's on short rows."""
    return np.asarray(np.sort(values, axis=axis).take(values.shape[axis] // 2, axis=axis))


def commonest(colours: Array) -> Array:
    """The colour that most of `colours` are close to."""
    some = colours[:: len(colours) // 200 + 1]
    close = contrast(some[:, None], some[None]) <= NOISE
    return middle(some[close[close.sum(1).argmax()]], 0)
