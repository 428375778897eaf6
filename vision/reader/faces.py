"""What is painted inside each cell, sampled on rings around its centre."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from solver.puzzle import Cell
from vision.reader.cells import Board
from vision.reader.colours import NOISE, Array, contrast, middle
from vision.reader.plate import UNIT

ANGLES = np.arange(48) * np.pi / 24  # includes the direction of every side, square or hex
CORNER_RADII = np.array([0.3, 0.34, 0.38, 0.42, 0.46, 0.5, 0.54, 0.58, 0.61])


@dataclass(frozen=True)
class Faces:
    radii: Array
    colours: Array  # by cell, radius and angle
    rings: Array  # each ring's median colour, by cell and radius
    corners: Array  # by cell: the colour where a node or a pipe least reaches
    pipes: list[dict[Cell, Array]]  # by cell: where pipes lead from it, and their colours


def sample_faces(board: Board, wide: bool = True) -> Faces:
    plate = board.plate
    radii = np.arange(0, board.borders.room, 1 / UNIT)
    colours = plate.around(board.cells, radii, ANGLES)
    rings = middle(colours[:, :, ::2], 2)
    pipes = [
        {other: board.borders.pipes[side] for other, side in board.sides(cell).items() if side in board.borders.pipes and (wide or side in board.borders.narrow)}
        for cell in board.cells
    ]
    return Faces(radii, colours, rings, _corners(board), pipes)


def _corners(board: Board) -> Array:
    """Each cell's colour as far into its corners as the typical cell keeps it."""
    plate = board.plate
    furthest = (board.borders.room + 0.02) / np.cos(np.pi / len(plate.side_angles))
    radii = CORNER_RADII[furthest >= CORNER_RADII]
    samples = plate.around(board.cells, radii, plate.corner_angles)
    # A rounded tile ends before its corner does.
    corners = middle(samples, 2)
    change = middle(contrast(corners, corners[:, 1:2]), 0)
    limit = max(NOISE / 2, 0.25 * float(contrast(board.floor, board.borders.seam)))
    last = np.flatnonzero(change <= limit)[-1]
    # The sample most like the floor is the one that no wall or node blurs into.
    outer = samples[:, max(0, last - 1) : last + 1].reshape(len(samples), -1, 3)
    return outer[np.arange(len(outer)), contrast(outer, board.floor).argmin(1)]


def fine_marks(faces: Faces) -> Array:
    """The contrast of thin strokes that cross the rings, by cell, radius and angle.

    A sample counts by how far it lies outside its two neighbours' colours, which leaves out
    smooth glows and the edges of pipes.
    """
    before, after = np.roll(faces.colours, 2, axis=2), np.roll(faces.colours, -2, axis=2)
    between = np.clip(faces.colours, np.minimum(before, after), np.maximum(before, after))
    return contrast(faces.colours, between)
