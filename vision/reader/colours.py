"""Colour arithmetic. The last axis of every array is red, green and blue."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Colour

Array = NDArray[Any]

NOISE = 10.0  # levels: what compression and banding do to a flat area


def contrast(a: Array, b: Array) -> Array:
    """The largest difference in any channel: cheap, and linear where colours are blended."""
    difference = np.abs(a - b)
    return np.asarray(np.maximum(np.maximum(difference[..., 0], difference[..., 1]), difference[..., 2]))


def middle(colours: Array, axis: int) -> Array:
    """The median along `axis`, several times faster than numpy's on short rows."""
    ordered = np.sort(colours, axis=axis)
    return np.asarray(ordered.take(colours.shape[axis] // 2, axis=axis))


def commonest(colours: Array) -> Array:
    """The colour that most of `colours` are close to."""
    some = colours[:: len(colours) // 200 + 1]
    close = contrast(some[:, None], some[None]) <= NOISE
    return middle(some[close[close.sum(1).argmax()]], 0)


def lab(colours: Array) -> Array:
    """CIE Lab, in which distance (ΔE) follows what people tell apart."""
    flat = (colours.reshape(-1, 1, 3) / 255).astype(np.float32)
    # The array form skips OpenCV's lookup tables, which take 0.1 s to build.
    linear = np.where(flat > 0.04045, ((flat + 0.055) / 1.055) ** 2.4, flat / 12.92)
    return np.asarray(cv2.cvtColor(linear, cv2.COLOR_LRGB2Lab)).reshape(colours.shape)


def as_colour(colour: Array) -> Colour:
    red, green, blue = (round(float(channel)) for channel in colour)
    return red, green, blue
