"""Finds lattices by how the picture's edges repeat, for boards whose cells give no spots."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import cv2
import numpy as np

from vision.read.grid import STEPS, Array, Grid
from vision.reading import Pixels

PITCHES = 9 * 1.012 ** np.arange(270, dtype=np.float32)  # pixels
FAINT = 8  # levels: an edge of this contrast counts half as much as the strongest
TRIES = 3
_SIDE = 24  # pixels a site, where sites are laid on each other


def repeating_grids(pixels: Pixels) -> Iterator[Grid]:
    """Each has its origin on a cell where the repetition is clearest."""
    contrast = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((3, 3))).max(2).astype("f")
    edges = contrast / (contrast + FAINT)
    edges -= cv2.blur(edges, (31, 31))
    size = [cv2.getOptimalDFTSize(side * 3 // 2) for side in edges.shape]
    overlap = np.fft.fftshift(np.fft.irfft2(abs(np.fft.rfft2(edges, size)) ** 2, size)).astype("f")
    pitches = PITCHES[: np.searchsorted(PITCHES, min(edges.shape) / 3) + 1]

    def gain(step: Array) -> Array:
        """A step must fit better than shorter and longer ones, or any line would be a lattice."""
        shifts = np.multiply.outer(step[::-1], np.outer([1, 0.8, 1.2], pitches))
        rows, columns = (shifts + np.reshape(size, (2, 1, 1)) // 2).astype("f")
        fits = cv2.remap(overlap, columns, rows, cv2.INTER_LINEAR)
        return np.asarray(np.maximum(0, fits[0] - (fits[1] + fits[2]) / 2))

    ways = (1, 0), (0, 1), (1, -1)
    scores = np.array([np.prod([gain(STEPS[k] @ way) for way in ways], 0) / pitches for k in STEPS])
    scores *= scores >= cv2.dilate(scores, np.ones((1, 15)))
    for kind, at in np.transpose(np.unravel_index(np.argsort(-scores, None)[:TRIES], scores.shape)):
        if scores[kind, at] > 0:
            lattice = list(STEPS)[kind]
            yield from _placed(
                edges, Grid(lattice, np.zeros(2), STEPS[lattice] * pitches[at], (0, 0))
            )


def _placed(edges: Array, grid: Grid) -> Iterator[Grid]:
    def shifted(by: Array) -> Array:
        return np.roll(edges, np.rint(by).astype(int), (1, 0))

    reach = (round(3 * grid.pitch),) * 2
    across, down = (cv2.blur(edges * (shifted(s) - shifted(s / 2)), reach) for s in grid.steps.T)
    middle = np.array(cv2.minMaxLoc(np.minimum(across, down))[3])
    # Laid on each other, sites are symmetric about their centre, and their corners and sides.
    to_picture = np.column_stack([grid.steps / _SIDE, middle - 2 * grid.steps.sum(1)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    around = cv2.warpAffine(edges, to_picture, (4 * _SIDE, 4 * _SIDE), None, flags)
    symmetry = np.fft.irfft2(np.fft.rfft2(around.reshape(4, _SIDE, 4, _SIDE).mean((0, 2))) ** 2)
    centre = np.array(cv2.minMaxLoc(symmetry)[3]) / _SIDE / 2
    for half in product((0, -0.5), repeat=2):
        yield replace(grid, origin=middle + grid.steps @ (centre + half))
