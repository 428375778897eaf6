"""Snaps a grid onto its seams. Spots are a little off in a cell that is cropped, open or bent."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.reader.borders import FEWEST_SEAMS, LEAST_EDGE, strips
from vision.reader.colours import Array, beyond, strength
from vision.reader.plate import UNIT, Plate

DEPTHS = np.arange(-9, 10, dtype=np.float32) / UNIT
STRAIGHT = 0.04  # the most that the two ends of one seam may disagree
MOST_BORDERS = 150  # plenty for four unknowns
SEAMED = 0.2  # of the borders: fewer lines are the outlines of a few marks, not the grid
SETTLED = 0.02  # a grid that moved less than this is not snapped again


def snapped(plate: Plate) -> Plate:
    grid = plate.grid
    borders = sorted({side for site in grid.seeds for side in grid.sides(site).values()})
    some = borders[:: len(borders) // MOST_BORDERS + 1]
    first, second = (plate.places(sites) for sites in zip(*some, strict=True))
    places = strips(first, second, grid.kind, DEPTHS)[:, ::2]
    for _ in range(3):
        offsets, seen = _seam_offsets(plate.sample(places).mean(2))
        if seen.sum() < max(FEWEST_SEAMS, SEAMED * len(seen)):
            break
        middles = (first + second)[seen] / 2
        shift, stretch = _correction(middles, (second - first)[seen], offsets[seen])
        plate = _moved(plate, shift, stretch)
        if np.abs(shift + stretch * middles).max() < SETTLED:
            break
    return plate


def _seam_offsets(profiles: Array) -> tuple[Array, Array]:
    """Where each border's line lies across it, and whether it has a clear one."""
    ridge = strength(beyond(profiles, profiles[:, :, :1], profiles[:, :, -1:]))
    peak = ridge.max(2, keepdims=True)
    crest = np.maximum(0, ridge - peak / 2) + 1e-6
    offsets = crest @ DEPTHS / crest.sum(2)
    return offsets.mean(1), (peak.min((1, 2)) > LEAST_EDGE) & (np.ptp(offsets, axis=1) < STRAIGHT)


def _correction(middles: Array, normals: Array, offsets: Array) -> tuple[Array, Array]:
    """The shift and stretch that best explain `offsets`, heeding outliers ever less."""
    centre = middles.mean(0)
    design = np.hstack([normals, normals * (middles - centre)])
    weights = np.ones(len(offsets))
    for _ in range(4):
        weighted = design.T * weights
        solution = np.linalg.solve(weighted @ design + 0.3 * np.eye(4), weighted @ offsets)
        weights = 1 / (1 + ((offsets - design @ solution) / SETTLED) ** 2)
    return solution[:2] - solution[2:] * centre, solution[2:]


def _moved(plate: Plate, shift: Array, stretch: Array) -> Plate:
    x, y = (plate.grid.origin + shift * plate.grid.scale).tolist()
    across, down = ((1 + stretch) * plate.grid.scale).tolist()
    return replace(
        plate,
        grid=replace(plate.grid, origin=(x, y), scale=(across, down)),
        origin=(plate.origin + shift * plate.scale).astype(np.float32),
        scale=((1 + stretch) * plate.scale).astype(np.float32),
    )
