"""Taut solutions of square boards, by backtracking along the diagonals.

Taut paths have few places to turn (see `padded`), so a sweep from the top left corner meets few
choices. The idea is Thomas Ahle's.
"""

from functools import cache

from solver.puzzle import Puzzle, Solution
from solver.search.padded import DOWN, LEFT, RIGHT, UP, PaddedBoard, padded_board, taut_shapes
from solver.search.pausing import Search

STEPS_A_PAUSE = 5_000

# At each cell the sweep chooses whether the path leaves to the right and downwards. The cells to
# its left and above have already chosen whether it enters.
Exits = tuple[int, ...]
_EXITS = 0, RIGHT, DOWN, RIGHT | DOWN
_ENTRIES = 0, LEFT, UP, LEFT | UP
_SUBSETS = [tuple(exits for exits in _EXITS if mask >> exits & 1) for mask in range(16)]


def sweep(puzzle: Puzzle) -> Search:
    """The first taut solution. Ending without one proves that there is none."""
    board = padded_board(puzzle)
    steps, size = _steps(board, taut_shapes(board, puzzle)), len(board.sides)
    offsets = (), (1,), (board.stride,), (1, board.stride)
    # mate[v] is the far end of the piece of path that stops at v: a cell, or `size` + its pair.
    mate = list(range(size + len(board.ends)))
    for pair, (first, second) in enumerate(board.ends, size):
        mate[first] = mate[second] = pair
    exits = [0] * size
    joins: list[tuple[int, int, int, int]] = []
    untried: list[tuple[int, int, Exits]] = []
    options: Exits = ()
    i = 0
    while True:
        # The solver spends most of its time in this loop, so it is not split into functions.
        for _ in range(STEPS_A_PAUSE):
            v, above, left, above_right, choices = steps[i]
            options = options or choices[exits[above]][exits[left]][exits[above_right]]
            if len(options) > 1:
                untried.append((i, len(joins), options[1:]))
            if options:
                exits[v] = chosen = options[0]
                options = ()
                for offset in offsets[chosen]:
                    w = v + offset
                    x, y = mate[v], mate[w]
                    if y == v or (x >= size and y >= size and x != y):
                        break  # it would close a loop, or join two different pairs
                    mate[x], mate[y] = y, x
                    joins.append((x, v, y, w))
                else:
                    i += 1
                    if i == len(steps):
                        yield _trace(board, exits)
                        return
                    continue
            if not untried:
                return
            i, kept, options = untried.pop()
            for _ in range(len(joins) - kept):
                x, v, y, w = joins.pop()
                mate[x], mate[y] = v, w
        yield None


Choices = list[list[list[Exits]]]  # by the exits of the cells above, left and above right


def _steps(board: PaddedBoard, shapes: list[int]) -> list[tuple[int, int, int, int, Choices]]:
    stride, order, sides, _ = board
    entries = list(map(_entries, shapes))
    return [
        (
            v,
            v - stride,
            v - 1,
            v - stride + 1,
            _choices(
                shapes[v],
                entries[v + 1],
                entries[v + stride],
                bool(sides[v] & UP and sides[v - stride + 1] & (LEFT | DOWN) == LEFT | DOWN),
                bool(sides[v + stride] & LEFT),
            ),
        )
        for v in order
    ]


@cache
def _entries(shapes: int) -> frozenset[int]:
    return frozenset(entry for entry in _ENTRIES if shapes >> entry & 15) or frozenset([0])


@cache
def _choices(
    shapes: int, right: frozenset[int], below: frozenset[int], open_above: bool, open_left: bool
) -> Choices:
    """The exits that fit a cell's `shapes`, make no U-turn, and leave its neighbours a shape.

    Three sides of a square of cells are a U-turn only if no wall bars the fourth: `open_above`
    and `open_left` say so of the squares that the right and the down exit would add to.
    """
    downs = {DOWN if entry & UP else 0 for entry in below}

    def fitting(above: int, left: int, above_right: int) -> Exits:
        entry = (UP if above & DOWN else 0) | (LEFT if left & RIGHT else 0)
        return tuple(
            exits
            for exits in _SUBSETS[shapes >> entry & 15]
            if exits & DOWN in downs
            and (UP if above_right & DOWN else 0) | (LEFT if exits & RIGHT else 0) in right
            and not (exits & DOWN and open_left and left == RIGHT | DOWN)
            and not (exits & RIGHT and open_above and above.bit_count() + above_right // DOWN > 1)
        )

    return [[[fitting(a, b, c) for c in _EXITS] for b in _EXITS] for a in _EXITS]


def _trace(board: PaddedBoard, exits: list[int]) -> Solution:
    stride = board.stride
    paths = []
    for v, last in board.ends:
        before = 0
        path = [v]
        while v != last:
            if exits[v] & RIGHT and before != v + 1:
                before, v = v, v + 1
            elif exits[v] & DOWN and before != v + stride:
                before, v = v, v + stride
            elif exits[v - 1] & RIGHT and before != v - 1:
                before, v = v, v - 1
            else:
                before, v = v, v - stride
            path.append(v)
        paths.append(tuple([divmod(v - stride - 1, stride) for v in path]))
    return Solution(tuple(paths))
