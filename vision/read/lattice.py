"""Fits square and hex lattices to the spots. It only proposes them: the network is the judge."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import cv2
import numpy as np

from solver.puzzle import Lattice
from vision.read.grid import STEPS, Array, Grid, misses
from vision.read.periods import repeating_grids
from vision.read.plate import halved
from vision.read.slants import slanted_lattices, tilted
from vision.read.spots import FEWEST_ALIKE, find_spots
from vision.reading import Pixels

FIRST_LOOK = 1_000_000  # pixels: most boards are found in a picture that is halved to this
LAST_LOOK = 16_000_000  # pixels: a 5K desktop is looked at whole, and nothing larger
FINE_RADIUS = 24  # pixels: a closer look seeks only spots that were too small for the last one
ON_SITE = 0.13  # of the pitch: how far from its site a spot may lie; chance puts 5% this near
LEAST_AGREEMENT = 0.3  # of the steps between neighbouring spots that must fit a lattice
MOST_TURN = math.radians(6.5)
MOST_STRETCH = {"square": 1.56, "hex": 1.2}  # between the pitch across and the pitch down
FORESHORTENING = 0.3  # by which the logarithm of a size varies over a slanted board
SMALLEST_PITCH = 11  # pixels
BUNCH = 3  # sites: a board's nodes are hardly ever farther from all the others
_MIDDLE = np.array([[-2, -2], [0, 0], [2, 2]])
_CORNER = np.array([0.5, 0.5])
_HALF_PIXEL = np.array([0.5, 0.5, 0])


class Proposal(NamedTuple):
    grid: Grid
    seeds: Array  # the sites with a spot on them
    spots: Array = _MIDDLE[:0]  # all that were found with those


def propose_lattices(pixels: Pixels, photos: bool = True) -> Iterator[Proposal]:
    """From coarse to fine, and so from large boards to small ones. None comes twice."""
    looks = [pixels]
    while looks[-1].size > 3 * FIRST_LOOK:
        looks.append(halved(looks[-1]))
    made: list[Proposal] = []
    for level, look in reversed(list(enumerate(looks))):
        if look.size > 3 * LAST_LOOK:
            return
        first = look is looks[-1]
        for spots, every in find_spots(look, math.inf if first else FINE_RADIUS, thorough=first):
            spots, every = (
                (each + _HALF_PIXEL) * 2**level - _HALF_PIXEL for each in (spots, every)
            )
            radius = float(spots[:, 2].mean())
            alike = every[abs(np.log(every[:, 2] / radius)) < FORESHORTENING, :2]
            slanted = slanted_lattices(alike) if photos and first else ()
            for grid, seeds in chain(fit_lattices(spots[:, :2], radius, photos), slanted):
                proposal = Proposal(grid, seeds, every)
                if not any(_repeats(proposal, old) for old in made):
                    made.append(proposal)
                    yield proposal
                    if len(seeds) == max(len(old.seeds) for old in made):  # they may be corners
                        yield proposal._replace(grid=grid.moved_to(_CORNER))
        for grid in repeating_grids(look) if first else ():
            origin = (grid.origin + 0.5) * 2**level - 0.5
            yield Proposal(replace(grid, origin=origin, steps=grid.steps * 2**level), _MIDDLE)


def fit_lattices(
    points: Array, radius: float, photos: bool = False
) -> Iterator[tuple[Grid, Array]]:
    """The lattice that most spots lie on, its runner-up, and the same again for the rest."""
    for _ in range(2):
        rest = points[:0]
        for rank, guess in enumerate(_candidate_grids(points, radius)):
            grid, on = _grown(guess, points)
            grid, on = tilted(grid, points, on) if photos else (grid, on)
            rest = rest if rank else points[~on]
            seeds = _largest_bunch(np.rint(grid.sites_at(points[on])).astype(int))
            if len(seeds) >= FEWEST_ALIKE and np.ptp(seeds, axis=0).min() > 1:
                yield grid, seeds
        points = rest


def _candidate_grids(points: Array, radius: float) -> Iterator[Grid]:
    """Try every kind, width and height on the steps from a sample of spots to their nearest."""
    if len(points) < FEWEST_ALIKE:
        return
    spots = points @ (1, 1j)
    anchors = spots[:: len(spots) // 40 + 1]
    steps = spots - anchors[:, None]
    lengths = np.where(abs(steps) > radius, abs(steps), np.inf)
    steps = np.take_along_axis(steps, np.argsort(lengths)[:, : min(4, len(spots) - 1)], axis=1)
    slants = np.angle(steps**4) / 4
    turn = float(np.median([0, *slants[abs(slants) < MOST_TURN]]))
    steps = steps * np.exp(-1j * turn)
    nearest = float(np.median(abs(steps[:, 0])))
    least = max(1.9 * radius, nearest / 3.3, SMALLEST_PITCH)
    if least >= nearest * 1.1:
        return
    pitches = least * 1.015 ** np.arange(math.log(1.6 * nearest / least, 1.015))
    scores = {kind: _agreement(kind, steps.ravel(), pitches) for kind in STEPS}
    enough = max(LEAST_AGREEMENT, 0.75 * max(score.max() for score in scores.values()))
    for _ in range(2):
        kind = max(scores, key=lambda kind: scores[kind].max())
        across, down = map(int, np.unravel_index(scores[kind].argmax(), scores[kind].shape))
        if scores[kind][across, down] < enough:
            return
        scores[kind][max(0, across - 16) : across + 16, max(0, down - 16) : down + 16] = 0
        rotation = cv2.getRotationMatrix2D((0, 0), -math.degrees(turn), 1)[:, :2]
        grid = Grid(kind, np.zeros(2), rotation * pitches[[across, down]] @ STEPS[kind], (0, 0))
        origins = np.column_stack([anchors.real, anchors.imag])
        sites = grid.sites_at((points - origins[:, None]).reshape(-1, 2))
        near = (misses(sites) < ON_SITE) / (2 + np.hypot(*sites.T))
        yield replace(grid, origin=origins[near.reshape(len(origins), -1).sum(1).argmax()])


def _agreement(kind: Lattice, steps: Array, pitches: Array) -> Array:
    """The share of `steps` that lead from site to site, for each pitch across and down."""

    def whole(lengths: Array, shift: float) -> Array:
        counts = (lengths / pitches[:, None] + shift).astype(np.float32)
        return np.asarray(np.maximum(0, 1 - ((counts - np.rint(counts)) / ON_SITE) ** 2))

    # A hex lattice is two oblong ones, half a step apart each way.
    width, height = np.diag(STEPS[kind]) * (1 + (np.diag(STEPS[kind]) < 1))
    shifts = (0,) if kind == "square" else (0, 0.5)
    shares = sum(  # `@` would set BLAS's threads spinning
        np.einsum("as,ds->ad", whole(steps.real / width, s), whole(steps.imag / height, s))
        for s in shifts
    )
    size = np.log(pitches / pitches[0])
    stretch = abs(size[:, None] - size)
    # Half the pitch fits as well as the whole, and an oblong has one more way to fit by chance.
    score = shares / len(steps) + 0.04 * np.minimum(size[:, None], size) - 0.3 * stretch
    return np.asarray(score * (stretch < math.log(MOST_STRETCH[kind.partition("-")[0]])))


def _grown(grid: Grid, points: Array) -> tuple[Grid, Array]:
    """Refit to ever farther spots, so that a small error in the pitch never adds up to a cell."""
    for reach in (2, 4, 8, 24, math.inf):
        exact = grid.sites_at(points)
        sites, off = np.rint(exact), misses(exact)
        on = (off < ON_SITE) & (abs(sites).max(1) <= reach)
        if not on.any():
            break
        # A stray that is nearly on a site must not bend the fit.
        weights = 1 / (1 + (off[on] / 0.04) ** 2)
        design = np.column_stack([sites[on, ::-1], np.ones(on.sum())])
        errors = points[on] - grid.centres(sites[on])
        # The added diagonal holds a step to its last estimate while its spots are all in one line.
        normal = design.T * weights @ design + np.diag([0.3, 0.3, 0])
        change = np.linalg.solve(normal, design.T * weights @ errors)
        grid = replace(grid, origin=grid.origin + change[2], steps=grid.steps + change[:2].T)
    return grid, on


def _largest_bunch(seeds: Array) -> Array:
    """On a big desktop, far-off spots lie on any lattice by chance."""
    if not len(seeds):
        return seeds
    rows, columns = ((seeds - seeds.min(0)) // BUNCH).T
    blocks = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)
    blocks[rows, columns] = 1
    bunches = cv2.connectedComponents(blocks)[1][rows, columns]
    return np.asarray(seeds[bunches == np.bincount(bunches).argmax()])


def _repeats(new: Proposal, old: Proposal) -> bool:
    """Whether it is the same lattice, around the same place."""
    sites = old.grid.sites_at(new.grid.centres(new.seeds))
    if new.grid.kind != old.grid.kind or np.ptp(sites - new.seeds, axis=0).max() > 2 * ON_SITE:
        return False
    within = ((sites > old.seeds.min(0) - 1) & (sites < old.seeds.max(0) + 1)).all(1)
    return bool((within & (misses(sites) < ON_SITE / 2)).mean() > 0.7)
