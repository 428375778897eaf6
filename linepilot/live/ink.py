"""How much of a solution a frame shows, told from the colours at known points."""

from __future__ import annotations

import math
from collections.abc import Mapping, Set
from dataclasses import dataclass
from itertools import pairwise

from linepilot.live.level import ALIKE, Level
from solver.puzzle import Cell, Path
from vision.reading import Colour, Pixels, Point
from vision.render.curves import between, is_warp, towards

Step = tuple[Cell, Cell]

_INKED = 28  # distance in RGB from a cell's empty colour at which something is drawn on it
_WARP_MOUTH = 0.46  # pitches from a border cell's centre: past its node, short of the border
_ENOUGH_STEPS = 4  # to conclude that a game colours cells without joining them


@dataclass(frozen=True)
class Ink:
    bare: frozenset[Cell]  # cells of the solution with nothing on them
    foreign: Mapping[Cell, int]  # cells under another pair's line, and which pair's
    gaps: frozenset[Step]  # steps of the solution that no line makes

    @property
    def complete(self) -> bool:
        return not (self.bare or self.foreign or self.gaps)

    def reach(self, path: Path) -> int:
        """How many cells of `path`, from its first on, are drawn."""
        for count, (a, b) in enumerate(pairwise(path), start=1):
            if b in self.bare or b in self.foreign or (a, b) in self.gaps:
                return count
        return len(path)

    def is_right_but_for(self, cells: Set[Cell]) -> bool:
        """Whether all that is amiss lies at these cells, or on steps to them."""
        return {*self.bare, *self.foreign} <= cells and not any(map(cells.isdisjoint, self.gaps))


def read_ink(level: Level, frame: Pixels) -> Ink:
    colours = level.colours(frame)
    owners = {
        cell: index
        for index, path in enumerate(level.solution.paths)
        for cell in level.plain.intersection(path)
    }
    bare = frozenset(c for c in owners if math.dist(colours[c], level.empty[c]) < _INKED)
    inks = level.reading.colours if level.puzzle.game == "link" else ()
    foreign = {
        cell: other
        for cell, own in owners.items()
        if cell not in bare and (other := _other_pair(colours[cell], inks, own)) is not None
    }
    return Ink(bare, foreign, _gaps(level, frame, colours, {*bare, *foreign}))


def _other_pair(colour: Colour, inks: tuple[Colour, ...], own: int) -> int | None:
    """The pair that clearly has this colour. Games shade lines lighter or darker than nodes."""
    distances = [math.dist(colour, ink) for ink in inks]
    if distances and min(distances) < min(ALIKE, distances[own] / 2):
        return distances.index(min(distances))
    return None


def _gaps(
    level: Level, frame: Pixels, colours: Mapping[Cell, Colour], amiss: Set[Cell]
) -> frozenset[Step]:
    """A line that stops one step short of its node leaves no cell bare, only a border."""
    steps = [step for path in level.solution.paths for step in pairwise(path)]
    borders = level.sample(frame, {step: _border_point(level, step) for step in steps})
    gaps = set()
    for path in level.solution.paths:
        near = colours[path[0]]
        for a, b in pairwise(path):
            near = near if a in level.puzzle.bridges else colours[a]  # it may pass underneath
            if min(math.dist(borders[a, b], side) for side in (near, colours[b])) > ALIKE:
                gaps.add((a, b))
    drawn = {step for step in steps if amiss.isdisjoint(step) and level.plain.intersection(step)}
    joins_cells = len(drawn) < _ENOUGH_STEPS or len(drawn & gaps) < len(drawn) / 2
    return frozenset(gaps if joins_cells else ())


def _border_point(level: Level, step: Step) -> Point:
    a, b = (level.reading.centres[cell] for cell in step)
    if is_warp(level.puzzle, *step):
        return towards(a, b, -_WARP_MOUTH * level.reading.pitch)
    return between(a, b, 0.5)
