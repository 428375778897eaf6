"""The plate: the picture under a grid, resampled so that every site is a square of one size."""

from __future__ import annotations

import cv2
import numpy as np

from vision.read.grid import Array, Grid, Site
from vision.reading import Pixels

TILE = 48  # pixels a site: enough for two small digits
CLOSE_UP = 64  # pixels: a tile, and enough around it for a tail or a neighbour's colour
OUTSIDE = (128, 128, 128)  # beyond the picture's edge


def make_plate(pixels: Pixels, grid: Grid) -> Pixels:
    rows, columns = grid.shape
    corners = grid.centres([(r, c) for r in (-1, rows) for c in (-1, columns)])
    left, top = np.clip(corners.min(0), 0, np.subtract(pixels.shape[1::-1], 1)).astype(int)
    right, bottom = np.maximum(corners.max(0), (left + 1, top + 1)).astype(int)
    part, factor = pixels[top:bottom, left:right], 1
    # Interpolation alone would skip over thin lines.
    while grid.pitch / factor > 1.42 * TILE and min(part.shape[:2]) > 1:
        part, factor = halved(part), 2 * factor
    step = grid.steps / TILE / factor
    first = (grid.origin - (left, top) + 0.5) / factor - 0.5 - step.sum(1) * (TILE - 1) / 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    size = columns * TILE, rows * TILE
    plate = cv2.warpAffine(part, np.column_stack([step, first]), size, None, flags, 0, OUTSIDE)
    return np.asarray(plate, np.uint8)


def halved(pixels: Pixels) -> Pixels:
    """Several times quicker than shrinking by any other factor."""
    height, width = max(1, pixels.shape[0] // 2), max(1, pixels.shape[1] // 2)
    even = pixels[: 2 * height, : 2 * width]
    return np.asarray(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def tiles(plate: Pixels) -> Array:
    """The plate's pixels by row and column."""
    return plate.reshape(-1, TILE, plate.shape[1] // TILE, TILE, 3).swapaxes(1, 2)


def close_ups(plate: Pixels, sites: list[Site]) -> Array:
    middles = (np.array(sites)[:, ::-1] + 0.5) * TILE - 0.5
    return np.array([cv2.getRectSubPix(plate, (CLOSE_UP, CLOSE_UP), at) for at in middles.tolist()])
