"""How far a level has been drawn, told from the colours at its cells and borders."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from solver.puzzle import Border, Cell, border
from vision.reading import Pixels, Reading
from vision.render.curves import between, is_warp, towards
from vision.screen.frames import colours_at

_ALIKE, _INKED = 45, 28  # distances in RGB


class Progress(NamedTuple):
    steps: frozenset[Border]  # borders, warps included, that a drawn line crosses
    painted: frozenset[Cell]
    hidden: frozenset[Cell]
    same_level: bool


def read_progress(pixels: Pixels, reading: Reading, first: Pixels) -> Progress:
    """`first` is the frame that `reading` was read in."""
    puzzle, centres, radius = reading.puzzle, reading.centres, 0.08 * reading.pitch
    if pixels.shape != first.shape:
        return Progress(frozenset(), frozenset(), puzzle.cells, False)
    then, now = colours_at(first, centres, radius), colours_at(pixels, centres, radius)
    nodes = {end for pair in puzzle.pairs for end in pair[1:]}
    free = (puzzle.cells - nodes - puzzle.bridges - {puzzle.start}).difference(*reading.drawn)
    empty = np.median([then[cell] for cell in free] or [(0, 0, 0)], axis=0).tolist()
    inks = [then[node] for node in nodes] + list(reading.colours)
    painted = {
        cell
        for cell in puzzle.cells - nodes
        if math.dist(now[cell], empty) > _INKED
        and any(math.dist(now[cell], ink) < _ALIKE for ink in inks)
    }
    hidden = {node for node in nodes if math.dist(then[node], now[node]) > _ALIKE}
    hidden |= {
        cell
        for cell in puzzle.cells - nodes - painted - puzzle.bridges
        if math.dist(now[cell], empty) > _INKED
    }
    points = {
        border(a, b): towards(centres[a], centres[b], -0.46 * reading.pitch)
        if is_warp(puzzle, a, b)
        else between(centres[a], centres[b], 0.5)
        for a in (painted | nodes | puzzle.bridges) - hidden
        for b in puzzle.neighbours[a]
        if b in (painted | nodes | puzzle.bridges) - hidden
    }
    steps = {
        step
        for step, colour in colours_at(pixels, points, radius / 2).items()
        if math.dist(colour, empty) > _INKED
        and all(math.dist(colour, now[c]) < _ALIKE for c in step if c not in puzzle.bridges)
    }
    same = len(hidden & nodes) <= len(nodes) / 3
    return Progress(frozenset(steps), frozenset(painted), frozenset(hidden), same)
