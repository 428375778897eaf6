"""A level to play: what was read, what solves it, and the frame that it was read in."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property

from solver.puzzle import Cell, Path, Puzzle, Solution
from vision.reading import Pixels, Reading
from vision.screen.frames import PixelBox, around

_SAME_PLACE = 0.04  # pitches by which two readings of a board at rest may differ


@dataclass(frozen=True, eq=False)
class Level:
    frame: Pixels
    reading: Reading
    solution: Solution
    read_seconds: float = 0
    solve_seconds: float = 0
    same_surroundings: bool = False  # the screen around it looks as it did at the level before

    @property
    def puzzle(self) -> Puzzle:
        return self.reading.puzzle

    @property
    def paths(self) -> tuple[Path, ...]:
        return self.solution.paths

    @cached_property
    def plain(self) -> frozenset[Cell]:
        """The cells that look empty until a line is drawn on them."""
        puzzle = self.puzzle
        ends = {end for pair in puzzle.pairs for end in (pair.first, pair.second)}
        return (
            puzzle.cells - ends - puzzle.bridges - {puzzle.start, puzzle.end, *puzzle.checkpoints}
        )

    @cached_property
    def box(self) -> PixelBox:
        """The board and a ring of places around it."""
        return around(self.reading.centres.values(), 1.5 * self.reading.pitch)

    def has_puzzle_of(self, other: Level) -> bool:
        """Lines can hide walls, and which end a stroke began at, so those do not count."""
        ours, theirs = self.puzzle, other.puzzle
        return (
            ours.cells == theirs.cells
            and (ours.start in (None, theirs.start) or bool(other.reading.painted - {theirs.start}))
            and ours.checkpoints == theirs.checkpoints
            and {frozenset(pair[1:]) for pair in ours.pairs}
            == {frozenset(pair[1:]) for pair in theirs.pairs}
        )

    def lies_as(self, other: Level) -> bool:
        """Whether it is the same puzzle in the same place."""
        ours, theirs = self.reading, other.reading
        slack = max(1.5, _SAME_PLACE * ours.pitch)
        return (
            ours.size == theirs.size
            and self.has_puzzle_of(other)
            and all(math.dist(at, theirs.centres[c]) <= slack for c, at in ours.centres.items())
        )

    def moved_to(self, other: Level) -> Level:
        """This level and its solution, in the place where `other` was seen."""
        return replace(self, frame=other.frame, reading=replace(other.reading, puzzle=self.puzzle))
