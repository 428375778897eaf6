"""Stage 1: find spots, the centres of round or square flat areas. Cells and nodes are spots."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision.reader.colours import DISTINCT, Array, commonest, contrast
from vision.reading import Pixels

EDGE_CONTRASTS = ((8, 24), (50, 100))  # levels: for clean pictures, then for heavy compression
SMALLEST_RADIUS = 3.5  # pixels: below this, letters and noise are spots too
# A peak's slope is how much less room there is half a radius away, in the roomiest direction.
ROUND_SLOPE = 0.22  # of the radius: a square has 0.35
BEND_SLOPE = 0.07  # of the radius: the bend of a stroke has 0.15, a straight stretch 0
SAME_SIZE = 0.1  # of the radius, on top of a pixel: what one shape varies by
FEWEST_ALIKE = 4  # spots: fewer fit any lattice
MOST_SIZES = 5  # groups for each contrast: cells, nodes and a few kinds of clutter
MOST_SPOTS = 3000  # for each contrast; bounds the work on a checkerboard

_AROUND = [(np.cos(angle), np.sin(angle)) for angle in np.arange(8) * np.pi / 4]


class _Peaks(NamedTuple):
    """Where the largest circles fit. Unlike a flood fill, this does not leak through dashes."""

    room: Array  # each pixel's distance to the nearest edge
    x: Array
    y: Array
    slope: Array


def find_spots(pixels: Pixels, largest_radius: float) -> Iterator[list[Array]]:
    """Batches of groups of same-sized spots, likeliest first. A spot is a row: x, y, radius."""
    edges = _edges(pixels)
    seen: list[_Peaks] = []
    for contrasts in EDGE_CONTRASTS:
        batch = [_peaks(edges < least, largest_radius) for least in contrasts]
        yield [group for peaks in batch for group in _by_size(_spots(peaks, ROUND_SLOPE))]
        seen += batch
    # On a board that is drawn over, only the lines themselves still show where the cells are.
    yield [group for peaks in seen[1:3] for group in _stretches(peaks, pixels)]
    yield [group for peaks in seen[1:3] for group in _by_size(_spots(peaks, BEND_SLOPE))[:3]]


def _edges(pixels: Array) -> Array:
    """The contrast within each pixel's 3 x 3 neighbourhood."""
    red, green, blue = cv2.split(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, _square(3)))
    return cv2.max(cv2.max(red, green), blue)


def _peaks(flat: Array, largest_radius: float) -> _Peaks:
    flat[[0, -1], :] = flat[:, [0, -1]] = False  # a tight crop closes the outer cells
    room = cv2.distanceTransform(flat.view(np.uint8), cv2.DIST_L2, 5)
    is_peak = (room >= cv2.dilate(room, _square(5))) & (room >= SMALLEST_RADIUS)
    is_peak &= room <= largest_radius
    y, x = np.divmod(np.flatnonzero(is_peak), room.shape[1])
    radius = room[y, x]
    halfway = [
        room[np.rint(y + radius * dy / 2).astype(int), np.rint(x + radius * dx / 2).astype(int)]
        for dx, dy in _AROUND
    ]
    return _Peaks(room, x, y, 1 - np.max(halfway, axis=0) / radius)


def _spots(peaks: _Peaks, least_slope: float) -> Array:
    """A peak can be a few pixels wide: its middle is the spot."""
    x, y = peaks.x[peaks.slope >= least_slope], peaks.y[peaks.slope >= least_slope]
    mask = np.zeros(peaks.room.shape, np.uint8)
    mask[y, x] = 1
    labels = cv2.connectedComponents(mask)[1][y, x] - 1
    sums = [np.bincount(labels, values) for values in (x, y, peaks.room[y, x])]
    spots = np.stack(sums, axis=1) / np.bincount(labels)[:, None]
    return np.asarray(spots[np.argsort(-spots[:, 2], kind="stable")[:MOST_SPOTS]])


def _stretches(peaks: _Peaks, pixels: Pixels) -> Iterator[Array]:
    """Spots where the spines of a stroke's upright and level stretches would cross."""
    spine = np.stack([peaks.x, peaks.y, peaks.room[peaks.y, peaks.x]], axis=1)
    spine = spine[peaks.slope < BEND_SLOPE]
    for group in _by_size(spine[:: len(spine) // (10 * MOST_SPOTS) + 1], power=0)[:4]:
        # The strips of floor beside a pipe may be just as wide, so part them by colour.
        colours = pixels[group[:, 1].astype(int), group[:, 0].astype(int)].astype(np.float32)
        common = contrast(colours, commonest(colours)) < 2 * DISTINCT
        for part in (group[common], group[~common]):
            if (
                len(part)
                and FEWEST_ALIKE <= len(spots := _crossings(part, peaks.room)) <= MOST_SPOTS
            ):
                yield spots


def _crossings(spine: Array, room: Array) -> Array:
    radius = float(spine[:, 2].mean())
    x, y = (axis.ravel() for axis in np.meshgrid(*(_lanes(v, radius) for v in spine.T[:2])))
    on_stroke = np.abs(room[y, x] - radius) <= 1 + 2 * SAME_SIZE * radius
    return np.asarray(np.stack([x, y, np.full(len(x), radius)], axis=1)[on_stroke])


def _lanes(coordinates: Array, radius: float) -> Array:
    """The columns, or rows, of pixels along which a spine runs for more than its width."""
    length = np.bincount(coordinates.astype(int)).astype(np.float32)[None]
    longest = cv2.dilate(length, np.ones((1, 2 * int(radius) + 1), np.uint8))
    lanes = np.flatnonzero((length >= longest) & (length > 2 * radius))
    return np.asarray(lanes[np.diff(lanes, prepend=-np.inf) > radius])


def _by_size(spots: Array, power: int = 2) -> list[Array]:
    """The groups with the greatest sum of radii to that `power`: by default, the most area."""
    groups: list[Array] = []
    while len(spots) and len(groups) < MOST_SIZES:
        radius = spots[:, 2]
        sizes = np.flatnonzero(np.bincount(np.rint(2 * radius).astype(int)))[:, None] / 2
        alike = np.abs(radius - sizes) <= 1 + SAME_SIZE * sizes
        enough = alike.sum(1) >= FEWEST_ALIKE
        if not enough.any():
            break
        best = alike[np.argmax((alike @ radius**power) * enough)]
        groups.append(spots[best])
        spots = spots[~best]
    return groups


def _square(side: int) -> Array:
    return np.ones((side, side), np.uint8)
