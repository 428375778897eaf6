"""The plane geometry of a drawn path: its runs between warps, its rounded bends, its arrows."""

from __future__ import annotations

import math
from itertools import chain, pairwise

from solver.puzzle import Cell, Lattice, Path, Puzzle, border, touching
from vision.reading import Point, Reading

POINTS_A_CELL = 9  # of a smooth line
_BEND = 0.36  # share of a step, either side of a cell's centre, that a bend takes
_WARP_STUB = 0.8  # pitches from a border cell's centre to where its warp's line ends


def is_warp(puzzle: Puzzle, a: Cell, b: Cell) -> bool:
    """Whether the step from `a` to `b` leaves the board and comes back elsewhere."""
    return b not in touching(a, puzzle.lattice) or border(a, b) in puzzle.walls


def runs(reading: Reading, path: Path) -> list[list[Point]]:
    """The path's unbroken lines. At a warp, one runs off the board and the next runs on."""
    lines = [[reading.centres[path[0]]]]
    for a, b in pairwise(path):
        here, there = reading.centres[a], reading.centres[b]
        if is_warp(reading.puzzle, a, b):
            stub = _WARP_STUB * reading.pitch
            lines[-1].append(towards(here, there, -stub))
            lines.append([towards(there, here, -stub)])
        lines[-1].append(there)
    return lines


def smooth(line: list[Point]) -> list[Point]:
    """`line` with its bends rounded."""
    bends = map(_bend, line, line[1:], line[2:])
    return [line[0], *chain.from_iterable(bends), line[-1]]


def _bend(before: Point, corner: Point, after: Point) -> list[Point]:
    """A parabola that leaves one step and joins the next."""
    enter, leave = between(corner, before, _BEND), between(corner, after, _BEND)
    shares = (i / (POINTS_A_CELL - 1) for i in range(POINTS_A_CELL))
    return [between(between(enter, corner, t), between(corner, leave, t), t) for t in shares]


def arrow(at: Point, tail: Point, length: float, width: float) -> list[Point]:
    """The three corners, tip in the middle, of an arrowhead at `at` that points from `tail`."""
    back = towards(at, tail, length / 2)
    left, right = beside(back, tail, width / 2)
    return [left, towards(at, tail, -length / 2), right]


def beside(at: Point, target: Point, distance: float) -> tuple[Point, Point]:
    """The points to the left and right of someone at `at` who faces `target`."""
    x, y = at
    ahead_x, ahead_y = towards(at, target, distance)
    dx, dy = ahead_x - x, ahead_y - y
    return (x + dy, y - dx), (x - dy, y + dx)


def outline(centre: Point, pitch: float, lattice: Lattice) -> list[Point]:
    """The corners of a cell."""
    sides = 4 if lattice == "square" else 6
    radius = pitch / 2 / math.cos(math.pi / sides)
    first = 0 if lattice.startswith("hex-odd-cols") else 0.5
    angles = (math.tau * (i + first) / sides for i in range(sides))
    return [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def towards(a: Point, b: Point, distance: float) -> Point:
    return between(a, b, distance / math.dist(a, b))
