"""Stage 2: fit lattices to the spots. A lattice's places are its sites; some will be cells."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from solver.puzzle import Cell, Lattice, place
from vision.reader.colours import Array
from vision.reading import Point

KINDS: tuple[Lattice, ...] = ("square", "hex-odd-cols-down", "hex-odd-rows-right")
PITCHES = 1.9 * 1.015 ** np.arange(100)  # radii: from touching cells to the smallest nodes
ON_SITE = 0.13  # how far from its site a spot may lie
RUNNER_UP = 0.7  # of the best score
FEWEST_SEEDS = 4
MOST_GRIDS = 5
REACHES = (2, 4, 8, 24, 1000)  # steps from the first spot
LEAST_AGREEMENT = 0.3  # of the steps between neighbouring spots; chance gives 0.07
MOST_STRETCH = 1.15  # between the pitch across and the pitch down
SMALLEST_PITCH = 12  # pixels

_RISE = 0.75**0.5
# Each kind's two unit steps, as columns.
_STEPS = {
    "square": np.eye(2),
    "hex-odd-cols-down": np.array([[_RISE, 0], [0.5, 1]]),
    "hex-odd-rows-right": np.array([[1, 0.5], [0, _RISE]]),
}
_TO_STEPS = {kind: np.linalg.inv(steps) for kind, steps in _STEPS.items()}


@dataclass(frozen=True)
class Grid:
    """A lattice laid on a picture."""

    kind: Lattice
    origin: Point  # the centre of site (0, 0)
    scale: Point  # pixels between touching sites, across and down
    seeds: frozenset[Cell]  # the sites with a spot on them

    @property
    def pitch(self) -> float:
        return (self.scale[0] + self.scale[1]) / 2

    @property
    def area(self) -> float:
        return len(self.seeds) * self.pitch**2

    def centre(self, site: Cell) -> Point:
        x, y = place(site, self.kind)
        return self.origin[0] + x * self.scale[0], self.origin[1] + y * self.scale[1]

    def enlarged(self, factor: int) -> Grid:
        """The same grid on the picture that was shrunk by `factor` to find it."""
        x, y = ((value + 0.5) * factor - 0.5 for value in self.origin)
        return Grid(self.kind, (x, y), (self.scale[0] * factor, self.scale[1] * factor), self.seeds)


class _Fit(NamedTuple):
    grid: Grid
    points: Array  # the spots on its sites
    misfit: float  # how far they typically are from them


def fit_grids(groups: list[Array]) -> list[Grid]:
    """The distinct grids that the groups of spots lie on, largest first."""
    fits: list[_Fit] = []
    for group in sorted(groups, key=lambda spots: -spots[0, 2]):
        points, radius = group[:, :2], float(np.median(group[:, 2]))
        for i, known in enumerate(fits):
            on = _errors(known.grid, points) < ON_SITE / 2
            if known.grid.pitch > PITCHES[0] * radius and on.sum() > max(3, 0.85 * len(points)):
                fits[i], points = _merged(known, points[on]), points[~on]
        for _ in range(2):  # a second board may have cells of the same size
            fresh = _fits(points, radius)
            for fit in fresh:
                fits = _added(fits, fit)
            points = points[_errors(fresh[0].grid, points) >= ON_SITE] if fresh else points[:0]
    return sorted((fit.grid for fit in fits), key=lambda grid: -grid.area)[:MOST_GRIDS]


def _added(fits: list[_Fit], new: _Fit) -> list[_Fit]:
    """`fits` and `new`, which joins one of them if it is the same lattice in the same place."""
    for i, known in enumerate(fits):
        alike = known.grid.kind == new.grid.kind and abs(known.grid.pitch / new.grid.pitch - 1) < 0.05
        if alike and np.median(_errors(known.grid, new.points)) < ON_SITE:
            exact, rough = sorted((known, new), key=lambda fit: (0.01 + fit.misfit) / len(fit.points))
            return [*fits[:i], _merged(exact, rough.points), *fits[i + 1 :]]
    return [*fits, new]


def _merged(fit: _Fit, points: Array) -> _Fit:
    grid = fit.grid
    union = np.concatenate([fit.points, points])
    return _grow(grid.kind, np.array(grid.origin), np.array(grid.scale), union, REACHES[-2:]) or fit


def _errors(grid: Grid, points: Array) -> Array:
    return _snap(grid.kind, (points - grid.origin) / grid.scale)[2]


def _fits(points: Array, radius: float) -> list[_Fit]:
    if len(points) < FEWEST_SEEDS:
        return []
    anchors = points[:: len(points) // 30 + 1]
    offsets = points[None] - anchors[:, None]
    distance = np.hypot(offsets[..., 0], offsets[..., 1])
    distance[distance < PITCHES[0] * radius * 0.9] = np.inf
    nearest = np.argsort(distance, axis=1)[:, :3]
    near = np.take_along_axis(offsets, nearest[..., None], axis=1)
    pitches = (PITCHES * radius).astype(np.float32)[:, None]
    # agreement[kind, pitch, anchor]: how well the anchor's neighbours lie on that lattice.
    steps = np.array([(near @ _TO_STEPS[kind].T).T for kind in KINDS], np.float32)
    agreement = _agreement(steps[:, :, :, None] / pitches)
    score = agreement.mean(2)
    grids = []
    for _ in range(2):  # half the pitch fits as well as the pitch, so keep the runner-up
        kind, size = np.unravel_index(score.argmax(), score.shape)
        if score[kind, size] < max(LEAST_AGREEMENT, RUNNER_UP * agreement.mean(2).max()):
            break
        score[kind, max(0, size - 12) : size + 12] = 0
        good = anchors[agreement[kind, size] >= 0.9 * agreement[kind, size].max()]
        anchor = good[np.abs(good - np.median(good, axis=0)).sum(1).argmin()]
        grids.append(_grow(KINDS[kind], anchor, np.full(2, PITCHES[size] * radius), points, REACHES))
    return [grid for grid in grids if grid]


def _agreement(steps: Array) -> Array:
    error = steps - np.rint(steps)
    squared = error[:, 0] ** 2 + error[:, 1] ** 2
    return np.asarray(np.maximum(0, 1 - squared / (1.3 * ON_SITE) ** 2).mean(1))


def _grow(kind: Lattice, origin: Array, scale: Array, points: Array, reaches: tuple[int, ...]) -> _Fit | None:
    """Refit to ever farther spots, so that a small error in the pitch never adds up to a cell."""
    for reach in reaches:
        steps, places, error = _snap(kind, (points - origin) / scale)
        on = (error < ON_SITE) & (np.abs(steps).max(1) <= reach)
        if on.sum() > 8:  # a stray spot that is nearly on a site must not bend the fit
            on &= error <= max(3 * np.median(error[on]), ON_SITE / 4)
        if not on.any():
            return None
        known, seen = places[on] - places[on].mean(0), points[on] - points[on].mean(0)
        # The `+ 1` holds an axis to the last estimate while its spots are all in one line.
        scale = ((known * seen).sum(0) + scale / 10) / ((known**2).sum(0) + 1 / 10)
        origin = points[on].mean(0) - places[on].mean(0) * scale
    seeds = _sites(kind, steps[error < ON_SITE])
    if len(seeds) < FEWEST_SEEDS or scale.max() > MOST_STRETCH * scale.min() or scale.min() < SMALLEST_PITCH:
        return None
    grid = Grid(kind, (float(origin[0]), float(origin[1])), (float(scale[0]), float(scale[1])), seeds)
    return _Fit(grid, points[error < ON_SITE], float(np.median(error[error < ON_SITE])))


def _snap(kind: Lattice, places: Array) -> tuple[Array, Array, Array]:
    """Each place's nearest site: in unit steps, as a place, and how far off it is."""
    steps = np.rint(places @ _TO_STEPS[kind].T)
    snapped = steps @ _STEPS[kind].T
    return steps, snapped, np.hypot(*(places - snapped).T)


def _sites(kind: Lattice, steps: Array) -> frozenset[Cell]:
    column, row = steps.astype(int).T
    if kind == "hex-odd-cols-down":
        row = row + column // 2
    elif kind == "hex-odd-rows-right":
        column = column + row // 2
    return frozenset(zip(row.tolist(), column.tolist(), strict=True))
