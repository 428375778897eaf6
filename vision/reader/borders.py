"""Stage 3: classify every border between two sites, against the board's own typical seam.

A seam is what parts two cells that a path may cross: a grid line, or the gap between tiles.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import compress

import numpy as np

from solver.puzzle import Border, Cell, Lattice, border, touching
from vision.reader.colours import NOISE, Array, contrast, middle
from vision.reader.plate import UNIT, Plate

DEPTH = 8  # samples on either side of a border, 1 / UNIT apart
DEPTHS = np.arange(-DEPTH, DEPTH + 1, dtype=np.float32) / UNIT
# Where a border is sampled along its length: near one end, in the middle, near the other end.
# Pipes cover the middle, and the lines that meet the border cover its very ends.
SQUARE_ALONG = ((-0.38, -0.3, -0.22), (-0.06, 0, 0.06), (0.22, 0.3, 0.38))
HEX_ALONG = ((-0.23, -0.21, -0.19), (-0.06, 0, 0.06), (0.19, 0.21, 0.23))

LEAST_EDGE = 3.5  # levels
ALWAYS_VISIBLE = 2 * NOISE  # levels, however strong the other seams are
LUMA = np.array([0.3, 0.59, 0.11], np.float32)  # JPEG keeps brightness sharp and smears hue
VISIBLE = 0.3  # of the typical seam: a dashed or tinted line has more, an empty page less
THIN = 1.6  # times the typical seam
FADING = 0.55  # of a line's stronger end: its weaker end has less only beside a warp's ghost
WALL_WEIGHT = 2.7  # times the typical seam; rounding to whole pixels alone can double a line
PIPE_EVENNESS = 0.35  # of a pipe's contrast: the most that it may vary across a border
LEAST_PIPE = 2 * NOISE  # levels
CROPPED = 0.04  # a border nearer than this to the picture's edge cannot be seen


@dataclass(frozen=True)
class Borders:
    edged: set[Border]  # something parts the two sites, from end to end
    lined: set[Border]  # a seam or a wall
    walls: set[Border]
    thin: set[Border]  # clearly not a wall
    fading: set[Border]  # a line that is much weaker at one end
    cropped: set[Border]
    pipes: dict[Border, Array]  # one colour runs across, and this is it
    narrow: set[Border]  # the pipes that leave some of the border free
    banks: dict[Border, Array]  # the colours on its first and second side
    floor: Array  # an empty cell's colour
    seam: Array  # the seam's colour
    room: float  # how far from a cell's centre the seams leave it clear


def classify_borders(plate: Plate, floor: Array, plain: set[Cell]) -> Borders:
    grid = plate.grid
    borders = sorted({border(a, b) for a in plate.sites for b in touching(a, grid.kind)})
    first, second = (plate.places(sites) for sites in zip(*borders, strict=True))
    samples = plate.sample(strips(first, second, grid.kind, DEPTHS))
    profiles = (samples[:, :, 0] + samples[:, :, 1] + samples[:, :, 2]) / 3
    ends = profiles[:, ::2]  # by border, end, depth

    seeded = np.array([(a in grid.seeds) + (b in grid.seeds) for a, b in borders])
    between_plain = np.array([a in plain and b in plain for a, b in borders])
    bulge = contrast(ends[:, :, DEPTH, None], ends[:, :, :: 2 * DEPTH]).min((1, 2))
    known = (seeded >= (2 if (seeded == 2).sum() > len(grid.seeds) / 2 else 1))
    known = between_plain if between_plain.sum() >= 6 else known
    clear = known & (bulge > LEAST_EDGE)
    typical = middle(ends[clear if clear.any() else known, 0], 0)
    reach = _reach(typical)

    near = ends[:, :, DEPTH - reach : DEPTH + reach + 1]
    edge = contrast(near[:, :, 3:], near[:, :, :-3]).max(2)
    # A line is what looks like neither side, nor like the floor around a large node.
    line = np.minimum(contrast(near, near[:, :, :1]), contrast(near, near[:, :, -1:]))
    weight = np.minimum(line, contrast(near, floor)).sum(2)
    usual = known & (edge.min(1) > LEAST_EDGE)
    edge /= min(_typical(edge.min(1)[usual]), ALWAYS_VISIBLE / VISIBLE)
    seam_weight = _typical(weight.min(1)[usual & (bulge > LEAST_EDGE)])
    weight /= seam_weight
    # The blurred edge of a large node is heavy too, but its colour lies between its two sides.
    bounds = near[:, :, :1], near[:, :, -1:]
    low, high = np.minimum(np.minimum(*bounds), floor), np.maximum(np.maximum(*bounds), floor)
    ridge = np.abs((near - np.clip(near, low, high)) @ LUMA).sum(2).min(1)
    walled = ridge > WALL_WEIGHT * _typical(ridge[usual & (bulge > LEAST_EDGE)])
    heavy = weight.min(1) > WALL_WEIGHT
    if (walled & heavy).any():
        wall = middle(ends[walled & heavy, 0, DEPTH], 0)
        walled |= contrast(ends[:, :, DEPTH], wall).max(1) < contrast(wall, floor) / 4

    weak, strong = edge.min(1), edge.max(1)
    fading = (weight.min(1) < FADING * weight.max(1)) & (weight.max(1) > VISIBLE) & (weak < FADING * strong) & (strong > VISIBLE)
    edged = weak > VISIBLE
    crossing = samples[:, 1, :, DEPTH - reach : DEPTH + reach + 1].reshape(len(borders), -1, 3)
    colour = profiles[:, 1, DEPTH]
    flanks = plate.sample(strips(first, second, "square", DEPTHS[[2, -3]])[:, ::2, 1])
    # A pipe runs on into at least one of its cells; in the other a node may swallow it.
    beside = contrast(colour[:, None, None], flanks).min(1)
    runs_on = contrast(colour[:, None], profiles[:, 1, :: 2 * DEPTH]) < PIPE_EVENNESS * beside
    beside = (beside * runs_on).max(1)
    ink = np.maximum(beside, contrast(colour, typical[DEPTH]))
    wobble = contrast(crossing, colour[:, None]).max(1)
    piped = (ink > LEAST_PIPE) & (wobble < PIPE_EVENNESS * ink)

    def where(mask: Array) -> set[Border]:
        return set(compress(borders, mask.tolist()))

    return Borders(
        edged=where(edged),
        lined=where(edged & (weight.min(1) > VISIBLE)),
        walls=where(edged & heavy & walled & ~piped),
        fading=where(fading),
        thin=where(weight.max(1) < THIN),
        cropped=where(plate.inset((first + second) / 2) < CROPPED),
        pipes={borders[i]: colour[i] for i in np.flatnonzero(piped)},
        narrow=where(piped & (beside > np.maximum(LEAST_PIPE, 2 * wobble))),
        banks=dict(zip(borders, profiles[:, 1, :: 2 * DEPTH], strict=True)),
        floor=floor,
        seam=typical[DEPTH],
        room=0.5 - (reach - 0.5) / UNIT,
    )


def strips(first: Array, second: Array, kind: Lattice, depths: Array) -> Array:
    """Places indexed by border, strip, position along and depth across."""
    across = (second - first)[:, None, None, None]
    along = across[..., ::-1] * np.array([1, -1], np.float32)
    positions = np.array(SQUARE_ALONG if kind == "square" else HEX_ALONG, np.float32)[:, :, None, None]
    centres = ((first + second) / 2)[:, None, None, None]
    return np.asarray((centres + across * depths[:, None]) + along * positions)


def _reach(profile: Array) -> int:
    """How many samples from a border the typical seam, or a wall, is certainly over."""
    line = np.minimum(contrast(profile, profile[0]), contrast(profile, profile[-1]))
    width = int((line > 0.4 * line.max()).sum())
    return min(DEPTH, max(4, width // 2 + 3))


def _typical(values: Array) -> float:
    """Below the median, since walls and rims can be half of all borders."""
    if not len(values):
        return LEAST_EDGE / VISIBLE
    return max(float(np.sort(values)[int(0.35 * len(values))]), LEAST_EDGE / VISIBLE)
