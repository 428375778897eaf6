"""Stage 2: fit square and hex lattices to the spots."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver.puzzle import Cell, Lattice
from vision.reader.colours import Array, middle
from vision.reader.grid import Grid, box, patches

PITCHES = 1.9 * 1.015 ** np.arange(136)  # radii: from touching cells to the thinnest pipes
ON_SITE = 0.13  # how far from its site a spot may lie; chance puts 5% of spots this near
LEAST_AGREEMENT = 0.3  # of the steps between neighbouring spots that must fit a lattice
RUNNER_UP = 0.7  # of the best agreement: half the pitch fits as well, so a second fit is kept
SAME_PITCH = 0.05  # the most that two fits of one lattice differ by
EXPLAINED = 0.85  # of a group: with this many on a known lattice, the group needs no fit
REACHES = (2, 4, 8, 24, 1000)  # steps from the first spot, as the fit grows
MOST_STRETCH = 1.15  # between the pitch across and the pitch down
SMALLEST_PITCH = 12  # pixels
FEWEST_SEEDS = 4
BUNCH = 4  # sites: a board's nodes are hardly ever farther from all the others
MOST_GRIDS = 5  # from one batch of spots; bounds the work on a picture without a board

_RISE = 0.75**0.5
# Each kind's two unit steps, as columns. The other hex kinds are these, counted from elsewhere.
_STEPS: dict[Lattice, Array] = {
    "square": np.eye(2),
    "hex-odd-cols-down": np.array([[_RISE, 0], [0.5, 1]]),
    "hex-odd-rows-right": np.array([[1, 0.5], [0, _RISE]]),
}
_TO_STEPS = {kind: np.linalg.inv(steps).T for kind, steps in _STEPS.items()}


class _Fit(NamedTuple):
    grid: Grid
    points: Array  # the spots on its sites
    misfit: float  # how far they typically are from them


def fit_grids(groups: list[Array]) -> list[Grid]:
    """The distinct grids that the groups of spots lie on, those that cover most area first."""
    fits: list[_Fit] = []
    for group in sorted(groups, key=lambda spots: -spots[0, 2]):
        points, radius = group[:, :2], float(middle(group[:, 2], 0))
        for i, known in enumerate(fits):
            on = _errors(known.grid, points) < ON_SITE / 2
            if known.grid.pitch > PITCHES[0] * radius and on.sum() > EXPLAINED * len(points):
                fits[i], points = _merged(known, points[on]), points[~on]
        for _ in range(2):  # a second board may have cells of the same size
            fresh = _fits(points, radius)
            for fit in fresh:
                fits = _added(fits, fit)
            points = points[_errors(fresh[0].grid, points) >= ON_SITE] if fresh else points[:0]
    grids = [replace(fit.grid, seeds=_cluster(fit.grid.seeds)) for fit in fits]
    return sorted(grids, key=lambda grid: -len(grid.seeds) * grid.pitch**2)[:MOST_GRIDS]


def _cluster(seeds: frozenset[Cell]) -> frozenset[Cell]:
    """The largest bunch of seeds: on a big desktop, far-off spots lie on any lattice by chance."""
    blocks: dict[Cell, set[Cell]] = {}
    for row, column in sorted(seeds):
        blocks.setdefault((row // BUNCH, column // BUNCH), set()).add((row, column))
    bunches = patches(blocks, lambda block: box([block], margin=1))
    return max((frozenset().union(*map(blocks.__getitem__, bunch)) for bunch in bunches), key=len)


def _fits(points: Array, radius: float) -> list[_Fit]:
    """Try every kind and pitch on the steps from a sample of spots to their nearest three."""
    if len(points) < FEWEST_SEEDS:
        return []
    anchors = points[:: len(points) // 30 + 1]
    offsets = points[None] - anchors[:, None]
    distance = np.hypot(offsets[..., 0], offsets[..., 1])
    distance[distance < radius] = np.inf
    near = np.take_along_axis(offsets, np.argsort(distance, axis=1)[:, :3, None], axis=1)
    steps = np.array([(near @ to_steps).T for to_steps in _TO_STEPS.values()], np.float32)
    steps = steps[:, :, :, None] / (PITCHES * radius).astype(np.float32)[:, None]
    squared = ((steps - np.rint(steps)) ** 2).sum(1)
    agreement = np.maximum(0, 1 - squared / (1.3 * ON_SITE) ** 2).mean(1)  # by kind, pitch, anchor

    score = agreement.mean(2)
    least = max(LEAST_AGREEMENT, RUNNER_UP * score.max())
    fits = []
    for _ in range(2):
        kind, size = (int(i) for i in np.unravel_index(score.argmax(), score.shape))
        if score[kind, size] < least:
            break
        score[kind, max(0, size - 12) : size + 12] = 0
        good = anchors[agreement[kind, size] >= 0.9 * agreement[kind, size].max()]
        central = good[np.abs(good - middle(good, 0)).sum(1).argmin()]
        scale = np.full(2, PITCHES[size] * radius)
        fits.append(_grown(list(_STEPS)[kind], central, scale, points, REACHES))
    return [fit for fit in fits if fit]


def _grown(
    kind: Lattice, origin: Array, scale: Array, points: Array, reaches: tuple[int, ...]
) -> _Fit | None:
    """Refit to ever farther spots, so that a small error in the pitch never adds up to a cell."""
    for reach in reaches:
        steps, places, error = _nearest(kind, (points - origin) / scale)
        on = (error < ON_SITE) & (np.abs(steps).max(1) <= reach)
        if not on.any():
            return None
        if on.sum() > 2 * FEWEST_SEEDS:  # a stray that is nearly on a site must not bend the fit
            on &= error <= max(3 * middle(error[on], 0), ON_SITE / 4)
        place, point = places[on].mean(0), points[on].mean(0)
        known, seen = places[on] - place, points[on] - point
        # The tenths hold an axis to its last estimate while its spots are all in one line.
        scale = ((known * seen).sum(0) + scale / 10) / ((known**2).sum(0) + 1 / 10)
        origin = point - place * scale
    on = error < ON_SITE
    seeds = _sites(kind, steps[on])
    if (
        len(seeds) < FEWEST_SEEDS
        or not max(SMALLEST_PITCH, scale.max() / MOST_STRETCH) <= scale.min()
    ):
        return None
    (x, y), (across, down) = origin.tolist(), scale.tolist()
    return _Fit(Grid(kind, (x, y), (across, down), seeds), points[on], float(middle(error[on], 0)))


def _added(fits: list[_Fit], new: _Fit) -> list[_Fit]:
    """`fits` and `new`, which joins one of them if it is the same lattice in the same place."""
    for i, known in enumerate(fits):
        if (
            known.grid.kind == new.grid.kind
            and abs(known.grid.pitch / new.grid.pitch - 1) < SAME_PITCH
            and middle(_errors(known.grid, new.points), 0) < ON_SITE
        ):
            exact, rough = sorted((known, new), key=lambda f: (0.01 + f.misfit) / len(f.points))
            return [*fits[:i], _merged(exact, rough.points), *fits[i + 1 :]]
    return [*fits, new]


def _merged(fit: _Fit, points: Array) -> _Fit:
    grid, union = fit.grid, np.concatenate([fit.points, points])
    return (
        _grown(grid.kind, np.array(grid.origin), np.array(grid.scale), union, REACHES[-2:]) or fit
    )


def _errors(grid: Grid, points: Array) -> Array:
    return _nearest(grid.kind, (points - grid.origin) / grid.scale)[2]


def _nearest(kind: Lattice, places: Array) -> tuple[Array, Array, Array]:
    """Each place's nearest site: in unit steps, as a place, and how far off it is."""
    steps = np.rint(places @ _TO_STEPS[kind])
    nearest = steps @ _STEPS[kind].T
    return steps, nearest, np.hypot(*(places - nearest).T)


def _sites(kind: Lattice, steps: Array) -> frozenset[Cell]:
    column, row = steps.astype(int).T
    if kind == "hex-odd-cols-down":
        row = row + column // 2
    elif kind == "hex-odd-rows-right":
        column = column + row // 2
    return frozenset(zip(row.tolist(), column.tolist(), strict=True))
