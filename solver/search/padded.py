"""A square board laid out for the sweep, with the shapes that each cell may take.

A path that turns must bend round something: otherwise the cell inside the bend has to turn the
same way, or the path would make a U-turn. So in a taut solution, turns lie only on the diagonal
rays from nodes, holes and walls.
"""

from collections.abc import Iterator
from typing import NamedTuple

from solver.puzzle import Cell, Puzzle

# A shape is the set of sides by which a path leaves a cell. A set of shapes is a bit mask too.
RIGHT, DOWN, LEFT, UP = 1, 2, 4, 8


class PaddedBoard(NamedTuple):
    """Flat lists of places, with a margin so that every cell has eight places around it."""

    stride: int
    order: list[int]  # the cells, diagonal by diagonal, each from its top right end
    sides: list[int]  # the open sides of each place
    ends: list[tuple[int, int]]


def is_plain_square(puzzle: Puzzle) -> bool:
    return puzzle.lattice == "square" and not puzzle.bridges and not puzzle.warps


def padded_board(puzzle: Puzzle) -> PaddedBoard:
    stride = puzzle.width + 2
    origin = stride + 1
    order = [origin + r * stride + c for r, c in puzzle.cells]
    order.sort()
    order.sort(key=lambda v: v // stride + v % stride)
    on = [0] * (stride * (puzzle.height + 2))
    for v in order:
        on[v] = 1
    sides = [0] * len(on)
    for v in order:
        sides[v] = on[v + 1] | on[v + stride] << 1 | on[v - 1] << 2 | on[v - stride] << 3
    for (r, c), (r2, c2) in puzzle.walls:
        sides[origin + r * stride + c] &= ~(RIGHT if r == r2 else DOWN)
        sides[origin + r2 * stride + c2] &= ~(LEFT if r == r2 else UP)
    ends = [
        (origin + r * stride + c, origin + r2 * stride + c2) for _, (r, c), (r2, c2) in puzzle.pairs
    ]
    return PaddedBoard(stride, order, sides, ends)


def taut_shapes(board: PaddedBoard, puzzle: Puzzle) -> list[int]:
    """The set of shapes that each place may take."""
    stride, _, sides, ends = board
    nodes = {v for pair in ends for v in pair}
    shapes = [_STRAIGHT[open_sides] for open_sides in sides]
    for v in nodes:
        shapes[v] = _STUBS[sides[v]]
    pivots = {cell for wall in puzzle.walls for cell in wall}
    if len(puzzle.cells) < puzzle.height * puzzle.width:
        pivots |= {(r, c) for r in range(puzzle.height) for c in range(puzzle.width)} - puzzle.cells
    roots = nodes | {(r + 1) * stride + c + 1 for r, c in pivots}
    for turn, outward in (
        (UP | LEFT, stride + 1),
        (UP | RIGHT, stride - 1),
        (DOWN | LEFT, 1 - stride),
        (DOWN | RIGHT, -1 - stride),
    ):
        for root in roots:
            v = root + outward
            while sides[v] & turn == turn and v not in nodes and not shapes[v] >> turn & 1:
                shapes[v] |= 1 << turn
                v += outward
    return shapes


def barred_turns(puzzle: Puzzle) -> Iterator[tuple[Cell, Cell, Cell]]:
    """The turns that no taut solution makes, each as three cells in the order of a path."""
    board = padded_board(puzzle)
    shapes = taut_shapes(board, puzzle)
    for v in board.order:
        r, c = divmod(v - board.stride - 1, board.stride)
        for upright, row in ((UP, r - 1), (DOWN, r + 1)):
            for level, column in ((LEFT, c - 1), (RIGHT, c + 1)):
                turn = upright | level
                if board.sides[v] & turn == turn and not shapes[v] >> turn & 1:
                    yield (row, c), (r, c), (r, column)


def _within(*shapes: int) -> list[int]:
    """For each set of open sides, which of `shapes` fit."""
    return [sum(1 << shape for shape in shapes if shape & sides == shape) for sides in range(16)]


_STRAIGHT = _within(LEFT | RIGHT, UP | DOWN)
_STUBS = _within(RIGHT, DOWN, LEFT, UP)
