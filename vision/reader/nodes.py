"""Stage 5 of link: find the nodes. All nodes of a board have one shape, whatever it is."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from solver.puzzle import Cell
from vision.reader.cells import Board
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
    pipes = np.array([len(leads) for leads in faces.pipes])
    blobs = np.flatnonzero(closed.any(1) & (pipes <= 1))
    if len(blobs) < 2:
        return [], 0
    # Tips are smaller than nodes and glows dimmer, so lean to the large and the strong.
    size = _weighted_quantile(radius[blobs], strength[blobs] ** 2, 0.6)
    common = _weighted_quantile(strength[blobs], strength[blobs], 0.4)
    least = np.where(pipes > 0, TIP_SHARE, SMALLEST_SHARE) * size - 1e-6
    found = [
        i
        for i in blobs
        if radius[i] >= least[i]
        and (strength[i] >= DIM * common or _ends_sharply(board, faces, i, size))
    ]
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
    return np.where((outer < RING_INK * lift)[:, None], board.floor, faces.corners)


def _ends_sharply(board: Board, faces: Faces, i: int, size: float) -> bool:
    """Whether a dim blob ends where the others do. A glow runs on towards some side."""
    edge = int(np.searchsorted(faces.radii, size))
    if edge + 2 >= len(faces.radii):
        return True
    sides = np.rint(board.plate.side_angles / ANGLES[1]).astype(int)
    inner, outer = faces.colours[i, edge - 2, sides], faces.colours[i, min(edge + 3, len(faces.radii) - 1), sides]
    steps = contrast(inner, outer) > RING_INK * contrast(inner, faces.corners[i])
    return bool(steps.sum() + len(faces.pipes[i]) >= len(sides))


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
