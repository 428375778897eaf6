"""A level as it was first seen: what every later frame is compared with."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solver.puzzle import Cell, Puzzle, Solution, place, touching
from vision.reading import Colour, Pixels, Point, Reading
from vision.screen.frames import Box, Key, around, colours_at

ALIKE = 45  # distance in RGB within which two samples are one colour, glow and video allowed for
_SAMPLE_RADIUS = 0.08  # pitches; well inside a pipe, which is about 0.3 wide
_FINGER_GLOW = 2  # pitches around the finger in which a game may draw anything
_STRANGE_SHARE = 1 / 3  # of one kind of landmark, beyond which the board is not there


@dataclass(frozen=True, eq=False)
class Level:
    frame: Pixels
    reading: Reading
    solution: Solution

    @property
    def puzzle(self) -> Puzzle:
        return self.reading.puzzle

    @cached_property
    def box(self) -> Box:
        """The board and a ring of places around it."""
        return around(self.reading.centres.values(), 1.5 * self.reading.pitch)

    @cached_property
    def plain(self) -> frozenset[Cell]:
        """The cells that look empty until a line is drawn on them."""
        puzzle = self.puzzle
        ends = {end for pair in puzzle.pairs for end in (pair.first, pair.second)}
        return puzzle.cells - ends - puzzle.bridges - {puzzle.start, puzzle.end}

    @cached_property
    def first(self) -> Mapping[Cell, Colour]:
        return self.colours(self.frame)

    @cached_property
    def empty(self) -> Mapping[Cell, Colour]:
        """Each plain cell's colour without a line. One that came with a line takes the others'."""
        free = self.plain.difference(*self.reading.drawn)
        backdrop = list(self.sample(self.frame, self._surroundings).values()) or [(0, 0, 0)]
        samples = [self.first[cell] for cell in free] or backdrop
        red, green, blue = map(int, np.median(samples, axis=0))
        usual = red, green, blue
        missed = {  # lines that the reader did not list
            cell
            for cell in free
            if any(math.dist(self.first[cell], ink) < ALIKE for ink in self.reading.colours)
        }
        return {cell: self.first[cell] if cell in free - missed else usual for cell in self.plain}

    def sample(self, frame: Pixels, points: Mapping[Key, Point]) -> dict[Key, Colour]:
        return colours_at(frame, points, _SAMPLE_RADIUS * self.reading.pitch)

    def colours(self, frame: Pixels) -> dict[Cell, Colour]:
        return self.sample(frame, self.reading.centres)

    def is_level_of(self, reading: Reading) -> bool:
        """Whether `reading` is of this level. Lines can hide walls, so those do not count."""
        ours, theirs = self.puzzle, reading.puzzle
        return (
            ours.cells == theirs.cells
            and ours.start in (None, theirs.start)  # a free stroke has a start once it is begun
            and {frozenset(pair[1:]) for pair in ours.pairs}
            == {frozenset(pair[1:]) for pair in theirs.pairs}
        )

    def is_on(self, frame: Pixels, touched: Collection[Cell], finger: Point | None = None) -> bool:
        """Whether the board is still there, going by what drawing on it does not change.

        That is the nodes, the cells not yet touched and the places around the board. Each kind
        votes alone: on black, a dimmed board differs from a live one in nothing but its nodes.
        """
        if frame.shape != self.frame.shape:
            return False
        centres, glow = self.reading.centres, _FINGER_GLOW * self.reading.pitch
        nodes = {end: centres[end] for pair in self.puzzle.pairs for end in pair[1:]}
        untouched = self.plain.difference(touched, *self.reading.drawn)
        for kind in nodes, {cell: centres[cell] for cell in untouched}, self._surroundings:
            points = {c: p for c, p in kind.items() if not finger or math.dist(p, finger) > glow}
            then, now = self.sample(self.frame, points), self.sample(frame, points)
            strange = sum(math.dist(then[cell], now[cell]) > ALIKE for cell in points)
            if strange > max(1, _STRANGE_SHARE * len(points)):
                return False
        return True

    @cached_property
    def _surroundings(self) -> Mapping[Cell, Point]:
        puzzle, pitch, (width, height) = self.puzzle, self.reading.pitch, self.reading.size
        warped = {cell for warp in puzzle.warps for cell in warp}  # lines run out of these
        points = {}
        for cell in puzzle.cells - warped:
            (x, y), (u, v) = self.reading.centres[cell], place(cell, puzzle.lattice)
            for other in set(touching(cell, puzzle.lattice)) - puzzle.cells:
                across, down = place(other, puzzle.lattice)
                points[other] = x + (across - u) * pitch, y + (down - v) * pitch
        return {c: (x, y) for c, (x, y) in points.items() if 0 <= x < width and 0 <= y < height}
