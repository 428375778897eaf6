"""Stage 3: classify every border between two sites, against the board's own typical seam.

A seam is what parts two cells that a path may cross: a grid line, or the gap between tiles.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import compress

import numpy as np

from solver.puzzle import Border, Cell, Lattice
from vision.reader.colours import DISTINCT, NOISE, Array, beyond, contrast, middle
from vision.reader.plate import UNIT, Plate

Strips = tuple[tuple[float, ...], ...]

DEPTH = 8  # samples on either side of a border: enough for the widest gaps between tiles
DEPTHS = np.arange(-DEPTH, DEPTH + 1, dtype=np.float32) / UNIT
# A border is sampled in three strips: near one end, in the middle, and near the other end.
# Pipes cover the middle, and the lines that meet the border cover its very ends.
SQUARE_STRIPS = ((-0.38, -0.3, -0.22), (-0.06, 0, 0.06), (0.22, 0.3, 0.38))
HEX_STRIPS = ((-0.23, -0.21, -0.19), (-0.06, 0, 0.06), (0.19, 0.21, 0.23))
FLANKS = ((-0.26,), (0.26,))  # beside the widest pipe, and short of a hex's other walls
LUMA = np.array([0.3, 0.59, 0.11], np.float32)  # JPEG keeps brightness sharp and smears hue

LEAST_EDGE = 3.5  # levels: noise has less once it is averaged along a strip
FEWEST_SEAMS = 6  # borders: fewer do not show what is typical
TYPICAL = 0.35  # the quantile of borders that is a seam; up to half may be walls and rims
VISIBLE = 0.3  # of the typical seam: a dashed or tinted line has more, the bare page less
THIN = 1.6  # times the typical seam: less is clearly no wall
WALL = 2.7  # times the typical seam: rounding to whole pixels alone can double a line
FADING = 0.55  # of a line's stronger end: the weaker has less only beside a warp's ghost
PIPE_EVENNESS = 0.35  # of a pipe's contrast: the most that it varies across a border
CROPPED = 0.04  # a border nearer than this to the picture's edge cannot be seen


@dataclass(frozen=True)
class Borders:
    edged: set[Border]  # something parts the two sites, from end to end
    lined: set[Border]  # and it is a seam or a wall, not just a change of colour
    walls: set[Border]
    thin: set[Border]
    fading: set[Border]
    cropped: set[Border]
    inks: dict[Border, Array]  # where one colour runs across the middle, that colour
    pipes: set[Border]  # and it leaves the ends of the border free
    banks: dict[Border, Array]  # the colours just inside the first site and the second
    seam: Array  # the typical seam's colour
    room: float  # how far from a cell's centre the seams leave it clear


def classify_borders(plate: Plate, floor: Array, plain: set[Cell]) -> Borders:
    """`plain` are sites that seem to be empty cells, and `floor` is their colour."""
    grid = plate.grid
    borders = sorted({side for site in plate.sites for side in grid.sides(site).values()})
    first, second = (plate.places(sites) for sites in zip(*borders, strict=True))
    samples = plate.sample(strips(first, second, grid.kind, DEPTHS))
    profiles = (samples[:, :, 0] + samples[:, :, 1] + samples[:, :, 2]) / 3
    ends = profiles[:, ::2]  # by border, end and depth

    known = _surely_inside(borders, plain, grid.seeds)
    bulge = contrast(ends[:, :, DEPTH, None], ends[:, :, :: 2 * DEPTH]).min(2)
    bulges = bulge.min(1) > np.maximum(LEAST_EDGE, FADING * bulge.max(1))
    seams = known & bulges if (known & bulges).any() else known
    seam = middle(ends[seams, 0], 0)
    reach = _reach(seam)
    near = slice(DEPTH - reach, DEPTH + reach + 1)

    steps = contrast(profiles[:, :, near][:, :, 3:], profiles[:, :, near][:, :, :-3]).max(2)
    usual = steps[known & (steps[:, ::2].min(1) > LEAST_EDGE), ::2]
    steps /= min(_typical(usual), DISTINCT / VISIBLE)
    edge = steps[:, ::2]
    weight, walled = _weigh(ends[:, :, near], floor, seams)
    flanks = plate.sample(_between(first, second, FLANKS, DEPTHS[[2, -3]])[:, :, 0])
    inked, piped = _crossings(samples[:, 1, :, near], profiles[:, 1], flanks, seam[DEPTH])
    coloured = contrast(profiles[:, 1, DEPTH], floor) > NOISE
    edged = (edge.min(1) > VISIBLE) & ((steps[:, 1] > VISIBLE / 2) | piped | (inked & coloured))

    def where(mask: Array) -> set[Border]:
        return set(compress(borders, mask.tolist()))

    return Borders(
        edged=where(edged),
        lined=where(edged & (weight.min(1) > VISIBLE)),
        walls=where(edged & walled & ~inked),
        thin=where(weight.min(1) < THIN),
        fading=where(_fades(weight) & _fades(edge)),
        cropped=where(plate.inset((first + second) / 2) < CROPPED),
        inks={borders[i]: profiles[i, 1, DEPTH] for i in np.flatnonzero(inked)},
        pipes=where(piped),
        banks=dict(zip(borders, profiles[:, 1, :: 2 * DEPTH], strict=True)),
        seam=seam[DEPTH],
        room=0.5 - (reach - 0.5) / UNIT,
    )


def strips(first: Array, second: Array, kind: Lattice, depths: Array) -> Array:
    """Places between pairs of sites, indexed by border, strip, position along and depth across."""
    return _between(first, second, SQUARE_STRIPS if kind == "square" else HEX_STRIPS, depths)


def _between(first: Array, second: Array, along_it: Strips, depths: Array) -> Array:
    across = (second - first)[:, None, None, None]
    along = across[..., ::-1] * np.array([1, -1], np.float32)
    positions = np.array(along_it, np.float32)
    centres = ((first + second) / 2)[:, None, None, None]
    return np.asarray((centres + across * depths[:, None]) + along * positions[:, :, None, None])


def _surely_inside(borders: list[Border], plain: set[Cell], seeds: frozenset[Cell]) -> Array:
    """Borders between empty cells or, on a board with few of those, beside its spots."""
    between_plain = np.array([a in plain and b in plain for a, b in borders])
    if between_plain.sum() >= FEWEST_SEAMS:
        return between_plain
    seeded = np.array([(a in seeds) + (b in seeds) for a, b in borders])
    return np.asarray(seeded >= (2 if 2 * (seeded == 2).sum() > len(seeds) else 1))


def _reach(seam: Array) -> int:
    """How many samples from a border the typical seam, or a wall, is certainly over."""
    line = np.minimum(contrast(seam, seam[0]), contrast(seam, seam[-1]))
    width = int((line > 0.4 * line.max()).sum())
    return min(DEPTH, max(4, width // 2 + 3))


def _typical(by_end: Array) -> float:
    values = np.sort(by_end.min(1))
    return max(
        float(values[int(TYPICAL * len(values))]) if len(values) else 0, LEAST_EDGE / VISIBLE
    )


def _weigh(ends: Array, floor: Array, seams: Array) -> tuple[Array, Array]:
    """How much line each end of a border has, in typical seams, and which borders are walls."""
    left, right = ends[:, :, :1], ends[:, :, -1:]
    # A line looks like neither of its sides, nor like the floor around a large node.
    unlike = np.minimum(contrast(ends, left), contrast(ends, right))
    weight = np.minimum(unlike, contrast(ends, floor)).sum(2)
    weight /= _typical(weight[seams])
    heavy = weight.min(1) > WALL

    # The blurred edge of a node is heavy too, but it is no brighter or darker than both sides.
    low, high = (bound(bound(left, right), floor) for bound in (np.minimum, np.maximum))
    ridge = np.abs(beyond(ends, low, high) @ LUMA).sum(2)
    walled = heavy & (ridge.min(1) > WALL * _typical(ridge[seams]))
    if walled.any():  # beside a bright node, a wall shows only by having the others' colour
        crest = ends[:, :, ends.shape[2] // 2]
        wall = middle(crest[walled, 0], 0)
        walled |= heavy & (contrast(crest, wall).max(1) < contrast(wall, floor) / 4)
    return weight, walled


def _fades(by_end: Array) -> Array:
    return np.asarray((by_end.min(1) < FADING * by_end.max(1)) & (by_end.max(1) > VISIBLE / 2))


def _crossings(strip: Array, profile: Array, flanks: Array, seam: Array) -> tuple[Array, Array]:
    """Which borders one colour runs across, and which of those it crosses as a pipe."""
    colour = profile[:, DEPTH]
    wobble = contrast(strip, colour[:, None, None]).max((1, 2))
    # A pipe stands out from its flanks in at least one cell; in the other a node may swallow it.
    standing = contrast(flanks, colour[:, None, None]).min(1)
    runs_on = contrast(profile[:, :: 2 * DEPTH], colour[:, None]) < PIPE_EVENNESS * standing
    standing = (standing * runs_on).max(1)
    ink = np.maximum(standing, contrast(colour, seam))
    inked = (ink > DISTINCT) & (wobble < PIPE_EVENNESS * ink)
    return inked, inked & (standing > np.maximum(DISTINCT, 2 * wobble))
