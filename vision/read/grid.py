"""A lattice laid on a picture. Its places are sites; some of them will turn out to be cells."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from solver.puzzle import Cell, Lattice

Array = NDArray[Any]
Site = Cell  # (row, column) of a grid

_RISE = 0.75**0.5
# The steps to the next column and the next row, as columns. A hex grid is a square one that
# leans by 30 degrees, so each site also touches the one below and to the left of it.
STEPS: dict[Lattice, Array] = {
    "square": np.eye(2),
    "hex-odd-cols-down": np.array([[_RISE, 0], [0.5, 1]]),
    "hex-odd-rows-right": np.array([[1, 0.5], [0, _RISE]]),
}
SIDES = (0, 1), (1, 0), (1, -1)  # each border, from the site that comes first; the last is hex's
WELL_PLACED = 0.05  # of the pitch: a site that is no farther off needs no moving
_NEAREST = 0.05  # stands in for depths behind the camera


@dataclass(frozen=True, eq=False)
class Grid:
    kind: Lattice  # one of `STEPS`
    origin: Array  # the pixel of site (0, 0)
    steps: Array  # as in `STEPS`, in pixels
    shape: tuple[int, int]  # the rows and columns that are looked at
    # In a photo: by what share the distance from the camera grows with each column and each row.
    tilt: Array = field(default_factory=lambda: np.zeros(2))

    @cached_property
    def is_slanted(self) -> bool:
        return bool(self.tilt.any())

    @property
    def matrix(self) -> Array:
        """From a site's column, row and 1 to its pixel, in homogeneous coordinates."""
        top = np.column_stack([self.steps + np.outer(self.origin, self.tilt), self.origin])
        return np.vstack([top, [*self.tilt, 1]])

    @cached_property
    def pitches(self) -> Array:
        """Across and down, in the middle of what is looked at."""
        middle = self.moved_to(np.divide(self.shape, 2)) if self.is_slanted else self
        return np.asarray(np.hypot(*middle.steps))

    @property
    def pitch(self) -> float:
        return float(self.pitches.mean())

    @property
    def sides(self) -> tuple[Site, ...]:
        return SIDES[:2] if self.kind == "square" else SIDES

    def neighbours(self, site: Site) -> set[Site]:
        return {(site[0] + way * r, site[1] + way * c) for r, c in self.sides for way in (1, -1)}

    def centres(self, sites: Iterable[Site] | Array) -> Array:
        """The pixels of sites, which need not be whole."""
        places = sites if isinstance(sites, np.ndarray) else np.reshape(list(sites), (-1, 2))
        offsets = places[:, ::-1] @ self.steps.T
        if self.is_slanted:
            offsets = offsets / np.maximum(_NEAREST, 1 + places[:, ::-1] @ self.tilt)[:, None]
        return np.asarray(offsets + self.origin)

    def sites_at(self, points: Array) -> Array:
        """The row and column of each pixel, with their fractions."""
        sites = (points - self.origin) @ cv2.invert(self.steps)[1][::-1].T
        if self.is_slanted:
            sites = sites / np.maximum(_NEAREST, 1 - sites[:, ::-1] @ self.tilt)[:, None]
        return np.asarray(sites)

    def moved_to(self, site: Array) -> Grid:
        """The same lattice, counted from that site."""
        if not self.is_slanted:
            return replace(self, origin=self.centres(site[None])[0])
        shift = np.array([[1, 0, site[1]], [0, 1, site[0]], [0, 0, 1]])
        return replace(_of_matrix(self.kind, self.matrix @ shift), shape=self.shape)

    def around(self, sites: Array, margin: int | Array) -> Grid:
        """The same lattice, looked at from just before `sites` to just after them."""
        before, after = np.broadcast_to(margin, (2, 2))
        first = sites.min(0) - before
        rows, columns = (sites.max(0) + after - first + 1).astype(int).tolist()
        return replace(self.moved_to(first), shape=(rows, columns))


def misses(places: Array) -> Array:
    """How far each of these fractional sites is from a whole one, in pitches."""
    return np.asarray(np.hypot(*(places - np.rint(places)).T))


def fitted(kind: Lattice, sites: Array, points: Array) -> Grid:
    """The grid that best puts these sites on these points. It slants only if it must."""
    site, point = sites.mean(0)[::-1], points.mean(0)
    known, seen = sites[:, ::-1] - site, points - point
    # A slight pull towards regular cells settles what a single row leaves open.
    spread = np.linalg.norm(known @ STEPS[kind].T) or 1  # all the points may fall on one site
    regular = STEPS[kind].T * np.linalg.norm(seen) / spread
    steps = np.linalg.solve(known.T @ known + 1e-4 * np.eye(2), known.T @ seen + 1e-4 * regular).T
    flat = Grid(kind, point - steps @ site, steps, (0, 0))
    if worst_miss(flat, sites, points) < WELL_PLACED or np.ptp(sites, axis=0).min() < 2:
        return flat
    matrix = cv2.findHomography(known, seen)[0] if len(sites) >= 4 else None
    if matrix is None or (known @ matrix[2, :2] + matrix[2, 2]).min() < _NEAREST:
        return flat
    slanted = _of_matrix(kind, matrix)
    slanted = replace(slanted, origin=slanted.origin + point).moved_to(-site[::-1])
    return slanted if worst_miss(flat, sites, slanted.centres(sites)) > WELL_PLACED else flat


def worst_miss(grid: Grid, sites: Array, points: Array) -> float:
    """By how many pitches the grid misses the points of these sites, at most."""
    return float(np.hypot(*(grid.centres(sites) - points).T).max() / grid.pitch)


def _of_matrix(kind: Lattice, matrix: Array) -> Grid:
    matrix = matrix / matrix[2, 2]
    origin, tilt = matrix[:2, 2], matrix[2, :2]
    return Grid(kind, origin, matrix[:2, :2] - np.outer(origin, tilt), (0, 0), tilt)


def grid_kind(lattice: Lattice) -> Lattice:
    """Hex lattices that differ only in which way the odd lines are shifted share one grid."""
    return next(kind for kind in STEPS if kind.split("-")[:3] == lattice.split("-")[:3])


def site_of(cell: Cell, lattice: Lattice) -> Site:
    """Where a puzzle's cell lies on the leaning grid of its kind."""
    row, column = cell
    back = lattice.endswith(("up", "left"))
    if "cols" in lattice:
        return row - (column + back) // 2, column
    return (row, column - (row + back) // 2) if "rows" in lattice else cell
