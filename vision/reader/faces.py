"""What is painted inside each cell, sampled on rings around its centre."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.reader.board import Board
from vision.reader.colours import NOISE, Array, beyond, contrast, middle, strength
from vision.reader.plate import UNIT

ANGLES = np.arange(48) * np.pi / 24
CORNER_RADII = np.arange(0.3, 0.63, 0.04)
STILL_ON_TILE = 0.25  # of the seam's contrast: a larger change means that the tile has ended


@dataclass(frozen=True)
class Faces:
    """Every array is indexed first by cell, in the board's order."""

    radii: Array
    colours: Array  # then by radius and angle
    rings: Array  # then by radius: each ring's median colour
    corners: Array  # the colour where a node or a pipe least reaches

    @cached_property
    def strokes(self) -> Array:
        """The contrast of thin lines that cross the rings, but not of glows or a pipe's edges."""
        before, after = (np.roll(self.colours, step, axis=2) for step in (2, -2))
        return strength(beyond(self.colours, before, after))

    def share(self, mask: Array, within: float = 1) -> Array:
        """How much of each face `mask` covers, by area. The last ring may touch the seam."""
        weights = self.radii * (self.radii <= min(within, self.radii[-2]))
        return np.asarray(mask.mean(2) @ weights / weights.sum())


def sample_faces(board: Board) -> Faces:
    radii = np.arange(0, board.borders.room, 1 / UNIT)
    colours = board.plate.around(board.cells, radii, ANGLES)
    return Faces(radii, colours, middle(colours[:, :, ::2], 2), _corners(board))


def _corners(board: Board) -> Array:
    plate = board.plate
    radii = CORNER_RADII[(board.borders.room + 1 / UNIT) * plate.corner_stretch >= CORNER_RADII]
    samples = plate.around(board.cells, radii, plate.corner_angles)
    # A rounded tile ends before its corner does.
    diagonals = middle(samples, 2)
    change = np.sort(contrast(diagonals, diagonals[:, 1:2]), 0)[len(samples) // 4]  # of empty ones
    limit = max(NOISE / 2, STILL_ON_TILE * float(contrast(board.floor, board.borders.seam)))
    last = np.flatnonzero(change <= limit)[-1]
    # The sample most like the floor is the one that no wall or node blurs into.
    outer = samples[:, max(0, last - 1) : last + 1].reshape(len(samples), -1, 3)
    return np.asarray(outer[np.arange(len(outer)), contrast(outer, board.floor).argmin(1)])
