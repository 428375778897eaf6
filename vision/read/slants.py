"""Fits lattices that a camera has seen turned and at a slant. Each grows from one spot outwards."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from solver.puzzle import Lattice
from vision.read.grid import STEPS, Array, Grid, fitted, misses

ANCHORS = 6  # spots to grow from
NEAR_SITE = 0.17  # of the pitch; more than in a screenshot, as paper and lenses bend
FEWEST = 8  # spots on a lattice


def slanted_lattices(points: Array) -> Iterator[tuple[Grid, Array]]:
    """The lattice that most spots lie on, with their sites; then the same for the other spots."""
    for _ in range(2):
        if len(points) < FEWEST:
            return
        grown = [_grown(grid, points) for grid in _beginnings(points)]
        if not grown:
            return
        # A lattice of half the pitch holds the same spots, but has empty sites between them.
        grid, on = max(grown, key=lambda each: _touching(each[0], points[each[1]]))
        if on.sum() < FEWEST:
            return
        yield grid, np.rint(grid.sites_at(points[on])).astype(int)
        points = points[~on]


def tilted(grid: Grid, points: Array, on: Array) -> tuple[Grid, Array]:
    """A lattice that was taken for straight, at a slant if that fits its spots much better."""
    slanted, more = grid, on
    for _ in range(3 if on.sum() >= FEWEST else 0):
        slanted = fitted(
            grid.kind, np.rint(slanted.sites_at(points[more])), points[more], slants=True
        )
        more = misses(slanted.sites_at(points)) < NEAR_SITE
        if not slanted.is_slanted or more.sum() < on.sum():
            return grid, on
    before, after = (misses(each.sites_at(points[more])).mean() for each in (grid, slanted))
    return (slanted, more) if 2 * after < before else (grid, on)


def _beginnings(points: Array) -> Iterator[Grid]:
    """Small lattices to grow from, at spots whose neighbours lie evenly around them."""
    spots = points @ (1, 1j)
    anchors = spots[:: len(spots) // 80 + 1]
    steps = spots - anchors[:, None]
    steps = np.take_along_axis(steps, np.argsort(abs(steps))[:, 1:5], axis=1)
    crowding = abs(steps).sum(1) + abs(steps.sum(1))
    typical = abs(steps[:, 0]) > 0.75 * np.median(abs(steps[:, 0]))
    for i in np.argsort(np.where(typical, crowding, np.inf))[:ANCHORS]:
        for a, b in combinations(steps[i], 2):
            if abs(b) < 1.6 * abs(a) and abs(np.cos(np.angle(a / b))) < 0.65:
                yield _upright(anchors[i], a, b)
                break


def _upright(origin: complex, a: complex, b: complex) -> Grid:
    """The lattice of these two steps, with its rows as level as they can be."""
    kinds: list[Lattice] = ["square"]
    ways = np.array([a, b, -a, -b])
    if abs(np.cos(np.angle(a / b))) > 0.33:
        third = min(a - b, a + b, key=abs)
        kinds, ways = list(STEPS)[1:], np.array([*ways, third, -third])

    def turns(kind: Lattice) -> Array:
        return np.asarray(abs(np.angle(ways[:, None] / ((1, 1j) @ STEPS[kind]))))

    kind = min(kinds, key=lambda kind: turns(kind).min(0).sum())
    column = ways[turns(kind)[:, 0].argmin()]
    row = min(
        (way for way in ways if np.angle(way / column) % np.pi > 0.1),
        key=lambda way: np.angle(way / column) % (2 * np.pi),
    )
    steps = np.array([[column.real, row.real], [column.imag, row.imag]])
    return Grid(kind, np.array([origin.real, origin.imag]), steps, (0, 0))


def _grown(grid: Grid, points: Array) -> tuple[Grid, Array]:
    """Adds nearby spots ring by ring and refits, so that it stops at the board's rim."""
    on = np.hypot(*grid.sites_at(points).T) < NEAR_SITE
    for _ in range(40):
        sites = np.rint(grid.sites_at(points))
        fits = np.flatnonzero(misses(grid.sites_at(points)) < NEAR_SITE)
        if not on.any():
            break
        low, high = sites[on].min(0), sites[on].max(0)
        reach = 1 if (high - low).min() < 4 else 2
        near = fits[((sites[fits] >= low - reach) & (sites[fits] <= high + reach)).all(1)]
        if len(near) <= on.sum():
            break
        on = np.isin(np.arange(len(points)), near)
        grid = fitted(grid.kind, sites[on], points[on], slants=True)
    return grid, on


def _touching(grid: Grid, points: Array) -> int:
    """How many pairs of these spots lie on sites that touch."""
    sites = set(map(tuple, np.rint(grid.sites_at(points)).tolist()))
    return sum((r + down, c + right) in sites for r, c in sites for down, right in grid.sides[:2])
