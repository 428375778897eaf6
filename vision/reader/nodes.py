"""Stage 5 of link: find the nodes. All nodes of a board have one shape, whatever it is."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from solver.puzzle import Cell
from vision.reader.cells import HIGHLIGHTED, Board
from vision.reader.colours import NOISE, Array, contrast, middle
from vision.reader.faces import ANGLES, Faces
from vision.reader.plate import UNIT

LEAST_RADIUS = 0.1
LEAST_CONTRAST = 1.2 * NOISE  # levels
RING_INK = 0.5  # of a ring's contrast: what all of it must have to count as closed
HALO = 0.4  # of a node's contrast: fainter rings are blur or glow around it
SMALLEST_SHARE = 0.75  # of the common radius, for a node on its own
TIP_SHARE = 0.87  # of the common radius: a smaller blob at the end of a pipe is its tip
SHARP = 0.88  # of the directions from its centre, less what a pipe hides
GLOW = 4.5 * NOISE  # levels: the most that a glow with a sharp edge has
DIM = 0.3  # of the common contrast: a dimmer node could be a glow, so it needs a twin


@dataclass(frozen=True, eq=False)
class Node:
    cell: Cell
    colour: Array
    contrast: float
    doubtful: bool  # so dim or so soft that it may be a glow behind the board


def find_nodes(board: Board, faces: Faces) -> tuple[list[Node], float]:
    """The nodes, and their common contrast with what is behind them."""
    pipes = np.array([len(board.borders.narrow.intersection(board.sides(cell).values())) for cell in board.cells])
    behind = np.where(_is_filled(board, faces)[:, None], board.floor, faces.corners)
    ring_contrast = contrast(faces.rings, behind[:, None])
    weakest = contrast(faces.colours[:, :, ::2], behind[:, None, None]).min(2)
    closed = (weakest > RING_INK * ring_contrast) & (ring_contrast > LEAST_CONTRAST)
    closed &= faces.radii >= LEAST_RADIUS
    # The median, since a letter or an outline can be far brighter than its node.
    ordered = np.sort(ring_contrast * closed, axis=1)
    strength = ordered[np.arange(len(ordered)), -1 - closed.sum(1) // 2]
    closed &= ring_contrast > HALO * strength[:, None]
    radius = (closed * faces.radii).max(1)
    blobs = np.flatnonzero(closed.any(1) & (pipes <= 1))
    sure = [i for i in blobs if strength[i] > HIGHLIGHTED or _is_sharp(board, i, radius[i], strength[i], faces)]
    if len(sure) < 2:
        return [], 0
    # Tips are smaller than nodes and glows dimmer, so lean to the large and the strong.
    size = _weighted_quantile(radius[sure], strength[sure], 0.6)
    common = _weighted_quantile(strength[sure], strength[sure], 0.4)
    dim = strength < DIM * common
    least = np.where(pipes > 0, TIP_SHARE, SMALLEST_SHARE) * size - 1e-6
    found = [i for i in blobs if radius[i] >= least[i] and not (dim[i] and radius[i] > size + 0.06) and (i in sure or strength[i] > 2 * NOISE)]
    colours = _colours(faces, found, size)
    nodes = [
        Node(board.cells[i], colour, float(strength[i]), i not in sure or bool(dim[i] and strength[i] < GLOW))
        for i, colour in zip(found, colours, strict=True)
    ]
    return nodes, common


def _is_filled(board: Board, faces: Faces) -> Array:
    """Which cells have a colour of their own right into their corners."""
    outer = contrast(faces.colours[:, -4], faces.corners[:, None]).max(1)
    return np.asarray(outer < RING_INK * contrast(faces.corners, board.floor))


def _is_sharp(board: Board, i: int, radius: float, strength: float, faces: Faces) -> bool:
    """Whether a dim blob has an edge all around. A glow is soft, or runs on into the next cell."""
    angles = ANGLES[::2]
    radii = np.arange(radius - 0.08, 0.6, 1 / UNIT)
    rays = board.plate.around([board.cells[i]], radii, angles)[0]
    inside = radii[3:, None] * np.cos(angles - board.plate.side_angles[:, None]).max(0) <= board.borders.room
    steps = (contrast(rays[3:], rays[:-3]) * inside).max(0)
    if (steps > RING_INK * strength).mean() >= SHARP - 0.15 * len(faces.pipes[i]):
        return True
    if radius < faces.radii[-2]:
        return False
    cell, borders = board.cells[i], board.borders  # it fills the cell, so look beyond
    return all(
        contrast(borders.banks[side][int(cell < other)], faces.rings[i, -5]) > RING_INK * strength
        for other, side in board.sides(cell).items()
        if side not in borders.narrow and side not in borders.cropped
    )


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
