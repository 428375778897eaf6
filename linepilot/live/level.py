"""A level that was read and solved, and how it compares with another."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

import numpy as np

from solver.puzzle import Border, Path, Puzzle, Solution, border
from vision.reading import Colour, Pixels, Reading
from vision.screen.frames import PixelBox, around

_SAME_PLACE = 0.04  # pitches by which two readings of a board at rest may differ
_SAME_COLOUR = 40  # levels
_DIMMED = 0.65
_SAME_SIZE = 1.4  # from one level to the next, a board changes by less

Difference = Literal["kind", "colours", "size", "place"]


@dataclass(frozen=True, eq=False)
class Level:
    frame: Pixels
    reading: Reading
    solution: Solution
    colours: tuple[Colour, ...] = ()  # of the page and of an empty cell
    brightness: float = 0  # of its brightest marks
    app: str = ""  # the one in front, on a phone
    is_familiar: bool = False  # nothing is new around it since the level before
    largest_before: float = 0  # the longer side of the game's largest board so far
    read_seconds: float = 0
    solve_seconds: float = 0

    @property
    def puzzle(self) -> Puzzle:
        return self.reading.puzzle

    @cached_property
    def box(self) -> PixelBox:
        return around(self.reading.centres.values(), self.reading.pitch / 2)

    @cached_property
    def paths(self) -> tuple[Path, ...]:
        """In the order of drawing. Long ones come first, as they show soonest that touches work.

        The last ends far from the middle, where a win dialog would hide its last step.
        """

        def remoteness(path: Path) -> tuple[bool, float]:
            return len(path) > 2, math.dist(self.reading.centres[path[-1]], self.box.centre)

        if self.puzzle.game == "fill":
            return self.solution.paths
        paths = [max(path, path[::-1], key=remoteness) for path in self.solution.paths]
        last = max(paths, key=remoteness)
        return tuple(sorted(paths, key=lambda path: (path == last, -len(path))))

    @cached_property
    def steps(self) -> frozenset[Border]:
        return frozenset().union(*map(steps_of, self.paths))

    @cached_property
    def drawn_paths(self) -> frozenset[Path]:
        """The paths that the player had finished already."""
        drawn = self.reading.drawn
        return frozenset(path for path in self.paths if path in drawn or path[::-1] in drawn)


def steps_of(route: Path) -> frozenset[Border]:
    return frozenset(border(a, b) for a, b in pairwise(route))


def same_puzzle(earlier: Level, later: Level) -> bool:
    """Whether two readings are one level.

    Drawn lines can hide walls or pass for them, so those count only if they bar the earlier
    solution on an undrawn board.
    """
    a, b = earlier.puzzle, later.puzzle
    return (
        a.cells == b.cells
        and (a.start == b.start or bool(later.reading.passed - {b.start}))
        and a.checkpoints == b.checkpoints
        and bool(later.reading.painted or earlier.steps.isdisjoint(b.walls))
        and {frozenset(pair[1:]) for pair in a.pairs} == {frozenset(pair[1:]) for pair in b.pairs}
    )


def same_place(earlier: Level, later: Level) -> bool:
    """Whether it is the same puzzle, and has not moved."""
    a, b, slack = earlier.reading, later.reading, _slack(earlier)
    return (
        a.size == b.size
        and same_puzzle(earlier, later)
        and all(math.dist(at, b.centres[cell]) <= slack for cell, at in a.centres.items())
    )


def has_arrived(earlier: Level, later: Level) -> bool:
    """Whether a new level lies just where the game puts them: not sliding or zooming in."""
    old, new = ((each.box.longer_side, each.reading.pitch) for each in (earlier, later))
    is_centred = math.dist(earlier.box.centre, later.box.centre) <= _slack(later)
    return later.is_familiar and is_centred and bool(np.isclose(old, new, rtol=_SAME_PLACE).any())


def _slack(level: Level) -> float:
    return max(1.5, _SAME_PLACE * level.reading.pitch)


def unlike_the_game(won: Level, other: Level) -> Difference | None:
    """How a board differs from the levels of the game in which `won` was won, if it does."""
    if won.puzzle.game != other.puzzle.game:
        return "kind"
    is_dimmed = other.brightness < _DIMMED * won.brightness  # a dark page looks the same dimmed
    if is_dimmed or not np.allclose(won.colours, other.colours, rtol=0, atol=_SAME_COLOUR):
        return "colours"
    if won.reading.size != other.reading.size:  # the screen has turned
        return None
    sides = [each.box.longer_side for each in (won, other)]
    # Most games fit every board into one box. Others keep the size of their cells.
    has_same_cells = math.isclose(won.reading.pitch, other.reading.pitch, rel_tol=_SAME_PLACE)
    if max(sides) > _SAME_SIZE * min(sides) and not (has_same_cells and other.is_familiar):
        return "size"
    # After a small level, an advert's picture of one can pass for that size.
    if not other.is_familiar and won.largest_before > _SAME_SIZE * sides[1]:
        return "size"
    return "place" if math.dist(won.box.centre, other.box.centre) > max(sides) / 3 else None
