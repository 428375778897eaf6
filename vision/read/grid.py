"""A lattice laid on a picture. Its places are sites; some of them will turn out to be cells."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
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


@dataclass(frozen=True, eq=False)
class Grid:
    kind: Lattice  # one of `STEPS`
    origin: Array  # the pixel of site (0, 0)
    steps: Array  # as in `STEPS`, in pixels
    shape: tuple[int, int]  # the rows and columns that are looked at

    @property
    def pitch(self) -> float:
        return float(np.hypot(*self.steps).mean())

    @property
    def sides(self) -> tuple[Site, ...]:
        return SIDES[:2] if self.kind == "square" else SIDES

    def neighbours(self, site: Site) -> set[Site]:
        return {(site[0] + way * r, site[1] + way * c) for r, c in self.sides for way in (1, -1)}

    def centres(self, sites: Iterable[Site] | Array) -> Array:
        """The pixels of sites, which need not be whole."""
        places = sites if isinstance(sites, np.ndarray) else np.reshape(list(sites), (-1, 2))
        return np.asarray(places[:, ::-1] @ self.steps.T + self.origin)

    def sites_at(self, points: Array) -> Array:
        """The row and column of each pixel, with their fractions."""
        return np.asarray((points - self.origin) @ cv2.invert(self.steps)[1][::-1].T)

    def around(self, sites: Array, margin: int | Array) -> Grid:
        """The same lattice, looked at from just before `sites` to just after them."""
        before, after = np.broadcast_to(margin, (2, 2))
        first = sites.min(0) - before
        rows, columns = (sites.max(0) + after - first + 1).astype(int).tolist()
        return replace(self, origin=self.centres([first])[0], shape=(rows, columns))


def fitted(kind: Lattice, sites: Array, points: Array) -> Grid:
    """The grid that best puts these sites on these points."""
    site, point = sites.mean(0)[::-1], points.mean(0)
    known, seen = sites[:, ::-1] - site, points - point
    # A slight pull towards regular cells settles what a single row leaves open.
    regular = STEPS[kind].T * np.linalg.norm(seen) / np.linalg.norm(known @ STEPS[kind].T)
    steps = np.linalg.solve(known.T @ known + 1e-4 * np.eye(2), known.T @ seen + 1e-4 * regular).T
    return Grid(kind, point - steps @ site, steps, (0, 0))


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
