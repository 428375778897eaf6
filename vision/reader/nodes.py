"""Finds link's nodes. All the nodes of a board have one shape and size, whatever that is."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from solver.puzzle import Cell
from vision.reader.board import Board
from vision.reader.colours import DISTINCT, NOISE, VIVID, Array, contrast, middle
from vision.reader.faces import ANGLES, Faces
from vision.reader.plate import UNIT

LEAST_RADIUS = 0.1  # smaller rings close inside any letter
LEAST_CONTRAST = 1.2 * NOISE
LETTER_RADIUS = 0.17  # larger rings close inside none
GLOW_SHARE = 0.25  # of a blob's strongest ring: fainter ones are a glow behind it
INK = 0.5  # of a blob's contrast: where its colour counts as present
HALO = 0.4  # of a blob's contrast: fainter rings are blur around it
SMALLEST_SHARE = 0.75  # of the common radius: a smaller blob is no node
TIP_SHARE = 0.87  # of the common radius: a smaller blob at the end of a pipe is its tip
SAME_RADIUS = 0.06  # blur makes one node this much larger than another
DIM = 0.35  # of the common contrast: a stronger blob is no glow
GLOW = 4.5 * NOISE  # levels: the most that a glow with a sharp edge has
SHARP = 0.88  # of the directions from a node's centre meet its edge
PIPE_SHADOW = 0.15  # of those directions may run down a pipe instead


@dataclass(frozen=True)
class Node:
    cell: Cell
    colour: tuple[float, ...]
    contrast: float  # with what is behind it
    soft: bool  # it has no clear edge, so it may well be a glow behind the board
    doubtful: bool  # soft, or so dim that it could be a glow with an edge


def find_nodes(board: Board, faces: Faces) -> list[Node]:
    radius, strength = _blobs(board, faces)
    pipes = np.array([_pipes(board, *site) for site in zip(board.cells, faces.rings, strict=True)])
    blobs = np.flatnonzero((radius > 0) & (pipes <= 1))
    sharp = strength > VIVID
    for i in blobs[~sharp[blobs]]:
        edge = _edge_share(board, board.cells[i], radius[i], strength[i])
        fills_cell = radius[i] >= faces.radii[-2]
        sharp[i] = edge >= SHARP - PIPE_SHADOW * pipes[i] or (
            fills_cell and _ends_with_cell(board, board.cells[i], faces.rings[i, -5], strength[i])
        )
    sure = blobs[sharp[blobs]]
    if len(sure) < 2:
        return []

    # Tips are smaller than nodes and glows dimmer, so lean to the large and the strong.
    size = _weighted_quantile(radius[sure], strength[sure], 0.6)
    dim = strength < DIM * _weighted_quantile(strength[sure], strength[sure], 0.4)
    large_enough = radius >= np.where(pipes > 0, TIP_SHARE, SMALLEST_SHARE) * size - 1e-6
    glow = dim & (radius > size + SAME_RADIUS)
    found = blobs[(large_enough & ~glow)[blobs]]
    doubtful = ~sharp | (dim & (strength < GLOW))
    if doubtful[found].all():
        return []
    return [
        Node(board.cells[i], tuple(colour), float(strength[i]), not sharp[i], bool(doubtful[i]))
        for i, colour in zip(
            found, _colours(faces, found, found[~doubtful[found]], size).tolist(), strict=True
        )
    ]


def _pipes(board: Board, cell: Cell, rings: Array) -> int:
    """How many pipes leave a cell in its own colour. A glow may pass behind a node."""
    inks = [board.borders.inks[side] for side in board.outline(cell) & board.borders.pipes]
    return sum(bool(contrast(rings[:9], ink).min() < DISTINCT) for ink in inks)


def _blobs(board: Board, faces: Faces) -> tuple[Array, Array]:
    """Each cell's largest closed ring of ink, and its contrast. A pipe closes only small ones."""
    # A node stands out from its cell's corners or, if it fills those too, from the floor.
    outer = contrast(faces.colours[:, -4], faces.corners[:, None]).max(1)
    lift = contrast(faces.corners, board.floor)
    inner = contrast(faces.rings[:, faces.radii > 2 * LEAST_RADIUS], faces.corners[:, None]).max(1)
    filled = (outer < INK * lift) & (inner < 2 * lift)  # and not a node on a chequered floor
    behind = np.where(filled[:, None], board.floor, faces.corners)

    rings = contrast(faces.rings, behind[:, None])
    weakest = contrast(faces.colours[:, :, ::2], behind[:, None, None]).min(2)
    closed = (weakest > INK * rings) & (rings > LEAST_CONTRAST) & (faces.radii >= LEAST_RADIUS)
    strongest = (rings * closed)[:, faces.radii > LETTER_RADIUS].max(1, keepdims=True)
    closed &= rings > GLOW_SHARE * strongest
    # The median, since a letter or an outline can be far brighter than its node.
    strength = np.sort(rings * closed, axis=1)[np.arange(len(rings)), -1 - closed.sum(1) // 2]
    closed &= rings > HALO * strength[:, None]
    return (closed * faces.radii).max(1), strength


def _edge_share(board: Board, cell: Cell, radius: float, strength: float) -> float:
    """In how many directions a blob ends sharply, before the seam. A glow is soft or runs on."""
    plate, angles = board.plate, ANGLES[::2]
    radii = np.arange(radius - 3 / UNIT, 0.6, 1 / UNIT)
    rays = plate.around([cell], radii, angles)[0]
    towards_side = np.cos(angles - plate.side_angles[:, None]).max(0)
    inside = radii[3:, None] * towards_side <= board.borders.room
    return float(((contrast(rays[3:], rays[:-3]) * inside).max(0) > INK * strength).mean())


def _ends_with_cell(board: Board, cell: Cell, colour: Array, strength: float) -> bool:
    borders = board.borders
    return all(
        contrast(borders.banks[side][int(cell < other)], colour) > INK * strength
        for other, side in board.grid.sides(cell).items()
        if side not in borders.pipes and side not in borders.cropped
    )


def _colours(faces: Faces, found: Array, sure: Array, size: float) -> Array:
    """Each node's colour, on the rings where nodes differ most: not in a letter or an outline."""
    band = np.flatnonzero((faces.radii >= size / 2) & (faces.radii <= size))
    variety = faces.rings[sure][:, band].std(0).sum(1)
    band = band[variety >= 0.7 * variety.max()]
    return middle(faces.colours[found][:, band].reshape(len(found), -1, 3), 1)


def _weighted_quantile(values: Array, weights: Array, share: float) -> float:
    order = np.argsort(values)
    total = np.cumsum(weights[order])
    return float(values[order][np.searchsorted(total, share * total[-1])])
