"""Fits square and hex lattices, straight or slanted, to the cell centres that a network sees."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision.read.grid import STEPS, Array, Grid, fitted, misses
from vision.read.network import score_centres
from vision.read.plate import halved
from vision.reading import Pixels

LARGEST_LOOK = 4_000_000  # pixels: a larger picture is only looked at halved
SMALLEST_PITCH = 12  # pixels. The network knows up to 32, so some halving suits any larger cell
ON_SITE = 0.17  # of the pitch: how far from its site a centre may lie
FEWEST_SITES = 8
MOST_TRIES = 10  # lattices that are grown in one look


class Proposal(NamedTuple):
    grid: Grid
    seeds: Array  # the sites with a centre on them
    centres: int = 0  # how many were seen at this size, on it or not


def propose_lattices(pixels: Pixels) -> Iterator[Proposal]:
    """The network knows only small cells. The most shrunk picture comes first, so large ones do."""
    looks = [pixels]
    while min(looks[-1].shape[:2]) > 8 * SMALLEST_PITCH:
        looks.append(halved(looks[-1]))
    finest = sum(look.size > 3 * LARGEST_LOOK for look in looks)
    for level in reversed(range(finest, len(looks))):
        for proposal in fit_lattices((find_centres(looks[level]) + 0.5) * 2**level - 0.5):
            # Smaller cells are left to the next look, which sees them better.
            if level == finest or proposal.grid.pitches.min() > SMALLEST_PITCH * 2**level:
                yield proposal


def find_centres(pixels: Pixels) -> Array:
    """The x and y of each, clearest first."""
    odds = score_centres(pixels)
    y, x = np.nonzero((odds > 0) & (odds == cv2.dilate(odds, np.ones((5, 5)))))
    # Each is moved to the top of a parabola through its neighbours.
    slopes, bends = (
        np.array([cv2.Sobel(odds, -1, *way, ksize=1)[y, x] for way in ((n, 0), (0, n))])
        for n in (1, 2)
    )
    tops = [x, y] + slopes / (1e-6 - 2 * bends)
    return np.asarray(2 * tops.T[np.argsort(-odds[y, x])] + 0.5)


def fit_lattices(points: Array) -> list[Proposal]:
    """The largest first. Each grows from the first point that is on none of those before it."""
    found, free = [], np.ones(len(points), bool)
    for _ in range(MOST_TRIES):
        if free.sum() < FEWEST_SITES:
            break
        first = int(free.argmax())
        grid, on = _grown(_beginning(points, first), points)
        seeds = np.rint(grid.sites_at(points[on])).astype(int)
        if (on & free).sum() >= FEWEST_SITES and np.ptp(seeds, axis=0).all():
            found.append(Proposal(grid, seeds, len(points)))
        free[on] = free[first] = False
    return sorted(found, key=lambda proposal: -len(proposal.seeds))


def _beginning(points: Array, first: int) -> Grid:
    """The lattice of a point and its nearest two, with its rows as level as they can be."""
    steps = (points - points[first]) @ (1, 1j)
    steps = steps[abs(steps) > 1]  # a flat peak gives its point twice
    a = steps[abs(steps).argmin()]
    b = steps[abs((a / steps).imag).argmax()]  # near, and not in line with the first
    ways = np.outer([1, -1], np.trim_zeros([a, b, min(a - b, a + b, key=abs)])).ravel()
    # For each kind and each two ways: a wrong shape counts far more than a turn.
    columns, rows = (ways / ((1, 1j) @ np.array([*STEPS.values()])).T[..., None])[..., None]
    misfits = 10 * abs(np.log(rows.mT / columns)) + abs(np.angle(columns))
    kind, *best = np.unravel_index(misfits.argmin(), misfits.shape)
    return Grid([*STEPS][kind], points[first], np.array([ways.real, ways.imag])[:, best], (0, 0))


def _grown(grid: Grid, points: Array) -> tuple[Grid, Array]:
    """Adds points ring by ring and refits: errors never add up, and it stops at the rim."""
    on, low, high = np.zeros(len(points), bool), np.full(2, -1), np.full(2, 1)
    while True:
        exact = grid.sites_at(points)
        sites = np.rint(exact)
        near = (misses(exact) < ON_SITE) & ((sites >= low) & (sites <= high)).all(1)
        if near.sum() <= max(on.sum(), 2):
            return grid, on
        grid, on = fitted(grid.kind, sites[near], points[near]), near
        low, high = sites[on].min(0) - 1, sites[on].max(0) + 1
