"""Stage 5 of link: find the nodes. All nodes of a board have one shape, whatever it is."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from solver.puzzle import Cell
from vision.reader.cells import HIGHLIGHTED, Board
from vision.reader.colours import NOISE, Array, contrast, middle
from vision.reader.faces import ANGLES, Faces

LEAST_RADIUS = 0.1
LEAST_CONTRAST = 1.2 * NOISE  # levels
RING_INK = 0.5  # of a ring's contrast: what all of it must have to count as closed
HALO = 0.25  # of a node's contrast: fainter rings are blur or glow around it
SMALLEST_SHARE = 0.75  # of the common radius, for a node on its own
TIP_SHARE = 0.87  # of the common radius: a smaller blob at the end of a pipe is its tip
DIM = 0.3  # of the common contrast: a dimmer node could be a glow, so it needs a twin


@dataclass(frozen=True)
class Node:
    cell: Cell
    colour: Array
    dim: bool


def find_nodes(board: Board, faces: Faces) -> tuple[list[Node], float]:
    """The nodes, and their common contrast with what is behind them."""
    behind = _behind(board, faces)
    ring_contrast = contrast(faces.rings, behind[:, None])
    weakest = contrast(faces.colours[:, :, ::2], behind[:, None, None]).min(2)
    closed = (weakest > RING_INK * ring_contrast) & (ring_contrast > LEAST_CONTRAST)
    closed &= faces.radii >= LEAST_RADIUS
    strength = (ring_contrast * closed).max(1)
    closed &= ring_contrast > HALO * strength[:, None]
    radius = (closed * faces.radii).max(1)
    pipes = np.array([len(board.borders.narrow.intersection(board.sides(cell).values())) for cell in board.cells])
    ink = faces.rings[np.arange(len(strength)), (ring_contrast * closed).argmax(1)]
    blobs = [
        i
        for i in np.flatnonzero(closed.any(1) & (pipes <= 1))
        if strength[i] > HIGHLIGHTED or not _is_glow(board, board.cells[i], ink[i], strength[i])
    ]
    if len(blobs) < 2:
        return [], 0
    # Tips are smaller than nodes and glows dimmer, so lean to the large and the strong.
    size = _weighted_quantile(radius[blobs], strength[blobs] ** 2, 0.6)
    common = _weighted_quantile(strength[blobs], strength[blobs], 0.4)
    least = np.where(pipes > 0, TIP_SHARE, SMALLEST_SHARE) * size - 1e-6
    found = [i for i in blobs if radius[i] >= least[i] and (strength[i] > DIM * common or _ends_at(faces, i, size, strength[i]))]
    colours = _colours(faces, found, size)
    nodes = [
        Node(board.cells[i], colour, bool(strength[i] < DIM * common))
        for i, colour in zip(found, colours, strict=True)
    ]
    return nodes, common


def _behind(board: Board, faces: Faces) -> Array:
    """What a cell's node stands out from: its corners, or the floor if it fills the cell."""
    lift = contrast(faces.corners, board.floor)
    outer = contrast(faces.colours[:, -4], faces.corners[:, None]).max(1)
    filled = outer < RING_INK * lift
    return np.where(filled[:, None], board.floor, faces.corners)


def _is_glow(board: Board, cell: Cell, colour: Array, strength: float) -> bool:
    """A glow runs on into the next cell, with no pipe to explain it."""
    borders = board.borders
    return any(
        contrast(borders.banks[side][int(cell < other)], colour) < RING_INK * strength
        for other, side in board.sides(cell).items()
        if side not in borders.narrow and side not in borders.cropped
    )


def _ends_at(faces: Faces, i: int, size: float, strength: float) -> bool:
    """Whether a dim blob ends as sharply as the nodes do, and at their radius."""
    edge = int(np.searchsorted(faces.radii, size - 1e-6))
    if edge + 2 >= len(faces.radii):
        return bool(contrast(faces.rings[i, edge - 2], faces.corners[i]) > RING_INK * strength) or edge + 1 == len(faces.radii)
    outer = min(edge + 3, len(faces.radii) - 1)
    return bool(contrast(faces.rings[i, edge - 1], faces.rings[i, outer]) > RING_INK * strength)


def _colours(faces: Faces, found: list[int], size: float) -> Array:
    """Each node's colour, on the rings where nodes differ most: not in a letter or an outline."""
    band = np.flatnonzero((faces.radii >= 0.5 * size) & (faces.radii <= size + 1e-6))
    variety = faces.rings[found][:, band].std(0).sum(1)
    band = band[variety >= 0.9 * variety.max()] if found else band
    return middle(faces.colours[found][:, band].reshape(len(found), len(band) * len(ANGLES), 3), 1)


def _weighted_quantile(values: Array, weights: Array, share: float) -> float:
    order = np.argsort(values)
    total = np.cumsum(weights[order])
    return float(values[order][np.searchsorted(total, share * total[-1])])
