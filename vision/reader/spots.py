"""Stage 1: find spots, the centres of round or square flat areas. Cells and nodes are spots."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from vision.reader.colours import Array
from vision.reading import Pixels

EDGE_CONTRASTS = ((8, 24), (50, 100))  # levels: clean pictures, then ever heavier compression
SMALLEST_RADIUS = 3.5  # pixels: below this, letters and noise are spots too
# A spot's slope is how much less room there is half a radius away, in the roomiest direction.
ROUND_SLOPE = 0.22  # of the radius; a square has 0.35
BEND_SLOPE = 0.07  # of the radius; the bend of a stroke has 0.15, a straight stretch 0
MOST_SPOTS = 3000  # for each contrast, the largest; bounds the work on a checkerboard
SAME_SIZE = 0.1  # of the radius, on top of a pixel
FEWEST_ALIKE = 4
MOST_SIZES = 5  # for each contrast

_AROUND = np.array([(np.cos(a), np.sin(a)) for a in np.arange(8) * np.pi / 4])


def edge_map(pixels: Pixels) -> Array:
    """The contrast within each pixel's 3x3 neighbourhood."""
    red, green, blue = cv2.split(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, _square(3)))
    return cv2.max(cv2.max(red, green), blue)


def find_spots(edges: Array) -> Iterator[list[Array]]:
    """Groups of same-sized spots, each a row of x, y, radius and slope; likeliest batch first."""
    peaks: list[Array] = []
    for contrasts in EDGE_CONTRASTS:
        batch = [_peaks((edges < least).view(np.uint8)) for least in contrasts]
        yield [group for spots in batch for group in _by_size(spots[spots[:, 3] >= ROUND_SLOPE])]
        peaks += batch
    # A stroke as wide as its cells leaves no round spots, only its bends.
    yield [group for spots in peaks for group in _by_size(spots[spots[:, 3] < ROUND_SLOPE])[:2] + _by_size(spots)[:2]]


def _peaks(flat: Array) -> Array:
    """Where the largest circles fit. Unlike a flood fill, this does not leak through dashes."""
    flat[[0, -1], :] = flat[:, [0, -1]] = 0  # a tight crop closes the outer cells
    room = cv2.distanceTransform(flat, cv2.DIST_L2, 5)
    is_peak = (room >= cv2.dilate(room, _square(5))) & (room >= SMALLEST_RADIUS)
    y, x = np.divmod(np.flatnonzero(is_peak), room.shape[1])
    slope = np.ones(len(x))
    for dx, dy in _AROUND:
        radius = room[y, x]
        halfway = np.rint(y + radius * dy / 2).astype(int), np.rint(x + radius * dx / 2).astype(int)
        slope = np.minimum(slope, 1 - room[halfway] / radius)
        x, y, slope = (values[slope >= BEND_SLOPE] for values in (x, y, slope))
    # A peak can be a few pixels wide: take its middle.
    peaks = np.zeros(room.shape, np.uint8)
    peaks[y, x] = 1
    labels = cv2.connectedComponents(peaks)[1][y, x] - 1
    count = np.bincount(labels)
    spots = np.stack([np.bincount(labels, v) / count for v in (x, y, room[y, x], slope)], axis=1)
    return spots[np.argsort(-spots[:, 2], kind="stable")[:MOST_SPOTS]]


def _square(side: int) -> Array:
    return np.ones((side, side), np.uint8)


def _by_size(spots: Array) -> list[Array]:
    """The groups that cover the most area."""
    groups: list[Array] = []
    while len(spots) and len(groups) < MOST_SIZES:
        radius = spots[:, 2]
        sizes = np.unique(np.round(radius * 2) / 2)[:, None]
        alike = np.abs(radius - sizes) <= 1 + SAME_SIZE * sizes
        count = alike.sum(1)
        best = np.argmax((alike @ radius**2) * (count >= FEWEST_ALIKE))
        if count[best] < FEWEST_ALIKE:
            break
        groups.append(spots[alike[best]])
        spots = spots[~alike[best]]
    return groups
