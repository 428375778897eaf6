"""The plate: the picture under a grid, resampled so that every site is a square of one size."""

from __future__ import annotations

import cv2
import numpy as np

from vision.read.grid import Array, Grid
from vision.reading import Pixels

TILE = 48  # pixels a site: enough for two small digits
OUTSIDE = (128, 128, 128)  # beyond the picture's edge


def make_plate(pixels: Pixels, grid: Grid) -> Pixels:
    rows, columns = grid.shape
    corners = grid.centres([(r, c) for r in (-1, rows) for c in (-1, columns)])
    left, top = np.clip(corners.min(0), 0, np.subtract(pixels.shape[1::-1], 1)).astype(int)
    right, bottom = np.maximum(corners.max(0), (left + 1, top + 1)).astype(int)
    part, factor = pixels[top:bottom, left:right], 1
    # Interpolation alone would skip over thin lines, so it is first halved to the nearest size.
    for _ in range(round(np.log2(max(1, grid.pitch / TILE)))):
        part, factor = halved(part), 2 * factor
    # From the plate's pixels to sites, to the picture's pixels, and to those of the part.
    to_sites = _scaling(1 / TILE, np.full(2, (1 - TILE) / 2))
    to_part = _scaling(1 / factor, np.array([0.5 - left, 0.5 - top]) - factor / 2)
    matrix, size = to_part @ grid.matrix @ to_sites, (columns * TILE, rows * TILE)
    warp = cv2.warpPerspective if grid.is_slanted else cv2.warpAffine
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    plate = warp(part, matrix[: 2 + grid.is_slanted], size, None, flags, 0, OUTSIDE)
    return np.asarray(plate, np.uint8)


def _scaling(factor: float, shift: Array) -> Array:
    """The matrix that shifts, and then scales."""
    return np.array([[factor, 0, factor * shift[0]], [0, factor, factor * shift[1]], [0, 0, 1]])


def halved(pixels: Pixels) -> Pixels:
    """Several times quicker than shrinking by any other factor."""
    height, width = max(1, pixels.shape[0] // 2), max(1, pixels.shape[1] // 2)
    even = pixels[: 2 * height, : 2 * width]
    return np.asarray(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def tiles(plate: Pixels, side: int = TILE) -> Array:
    """The plate's pixels by row and column."""
    return plate.reshape(-1, side, plate.shape[1] // side, side, 3).swapaxes(1, 2)


def middles(plate: Pixels, sites: Array) -> Array:
    """Some pixels from the middle third of each of these sites, where any mark shows."""
    third = np.s_[TILE // 3 : -TILE // 3 : 2]
    pixels = tiles(plate)[sites[..., 0], sites[..., 1], third, third]
    return pixels.reshape(*sites.shape[:-1], -1, 3)


def is_blurred(plate: Pixels, sites: Array) -> bool:
    """Whether edges take several of the plate's pixels to rise, as those of tiny cells do too."""
    grey = cv2.cvtColor(np.concatenate(tiles(plate)[sites], 1), cv2.COLOR_RGB2GRAY)
    near, far = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((n, 1))).max() for n in (3, 11))
    return bool(near < 0.4 * far)
