"""Boards that look like levels. The network never solves one, so none has to be solvable."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import NamedTuple, get_args

from fixtures.renderer.cells import corners
from solver.puzzle import Border, Cell, Lattice, Pair, Path, Puzzle, border, place, touching


class Sketch(NamedTuple):
    puzzle: Puzzle
    drawn: tuple[Path, ...]


def sketch(rng: Random, kind: str, height: int, width: int) -> Sketch:
    """`kind` is link, glyphs, bridges, warps, hex, fill or zip."""
    hexes = kind == "hex" or (kind == "fill" and rng.random() < 0.04)
    lattice: Lattice = rng.choice(get_args(Lattice)[1:]) if hexes else "square"
    holed = rng.random() < {"fill": 0.88, "hex": 0.6, "glyphs": 0.05, "zip": 0.2}.get(kind, 0.25)
    cells = _cells(rng, height, width, lattice, holed, scattered=kind in ("fill", "zip"))
    board = Puzzle("link", height, width, cells, lattice=lattice)
    if kind == "warps":
        board = replace(board, warps=_warps(rng, board))
    board, drawn = (
        _stroke(rng, board, kind) if kind in ("fill", "zip") else _pairs(rng, board, kind)
    )
    if rng.random() < {"zip": 0.55, "fill": 0.13, "glyphs": 0.04, "hex": 0.55}.get(kind, 0.36):
        board = replace(board, walls=_walls(rng, board, drawn))
    return Sketch(board, drawn)


def crowded(rng: Random, kind: str, side: int) -> Sketch:
    """With marks on most of its cells, so that little is painted in vain."""
    puzzle, drawn = sketch(rng, kind, side, side)
    if kind == "fill":
        drawn = drawn if rng.random() < 0.8 else ()
        taken = {puzzle.start, *(line[-1] for line in drawn)}
        free = sorted(puzzle.cells - taken)
        start = puzzle.start or free.pop()
        # Without a goal, holes may be red too.
        end = puzzle.end or rng.choice([None, rng.choice(free)])
        return Sketch(replace(puzzle, start=start, end=end), drawn)
    if kind == "zip":
        others = sorted(puzzle.cells - set(puzzle.checkpoints[:1]))
        stops = *puzzle.checkpoints[:1], *rng.sample(others, min(len(others), 9))
        return Sketch(replace(puzzle, checkpoints=stops), drawn)
    free = sorted(puzzle.cells.difference(*drawn, *(pair[1:] for pair in puzzle.pairs)))
    rng.shuffle(free)
    more = (Pair("", a, b) for a, b in zip(free[::2], free[1::2], strict=False))
    return Sketch(replace(puzzle, pairs=(*puzzle.pairs, *more)), drawn)


def walled_in(level: Sketch) -> Sketch:
    """Fill with a ring of holes around it, as a dungeon has."""
    puzzle, drawn = level

    def inward(cell: Cell) -> Cell:
        return cell[0] + 1, cell[1] + 1

    walled = replace(
        puzzle,
        height=puzzle.height + 2,
        width=puzzle.width + 2,
        cells=frozenset(map(inward, puzzle.cells)),
        start=puzzle.start and inward(puzzle.start),
        end=puzzle.end and inward(puzzle.end),
        walls=frozenset((inward(a), inward(b)) for a, b in puzzle.walls),
    )
    return Sketch(walled, tuple(tuple(map(inward, line)) for line in drawn))


def pockets(level: Sketch) -> list[Cell]:
    """Empty cells with the line on most sides."""
    puzzle, passed = level.puzzle, set().union(*level.drawn)
    empty = sorted(puzzle.cells - passed)
    return [cell for cell in empty if len(passed.intersection(puzzle.neighbours[cell])) > 2]


def _cells(
    rng: Random, height: int, width: int, lattice: Lattice, holed: bool, scattered: bool
) -> frozenset[Cell]:
    every = [(r, c) for r in range(height) for c in range(width)]
    cells = set(every)
    if holed and lattice != "square" and rng.random() < 0.5:  # a roundish board
        middle = place((height // 2, width // 2), lattice)
        cells = {c for c in cells if math.dist(place(c, lattice), middle) < max(height, width) / 2}
    elif holed and not scattered and rng.random() < 0.6:  # notches, courtyards and moats
        sizes = [(1, width), (height, 1), (3, 3), (height // 2, width // 2)]
        for _ in range(rng.randint(1, 4)):
            tall, wide = (rng.randint(1, most) for most in rng.choice(sizes))
            cells -= _rectangle(rng.choice(every), tall, wide)
    elif holed:
        hole, clumping = rng.choice(every), rng.uniform(0, 0.7)
        share = rng.uniform(0.01, rng.choice([0.04, 0.15, 0.3, 0.4]) if scattered else 0.15)
        for _ in range(max(1, round(len(every) * share) * (rng.random() < 0.93))):
            hole = rng.choice(touching(hole, lattice) if rng.random() < clumping else every)
            cells.discard(hole)
    cells = {cell for cell in cells if cells.intersection(touching(cell, lattice))}
    return frozenset(cells if len(cells) > max(5, len(every) / 2) else every)


def _rectangle(corner: Cell, tall: int, wide: int) -> set[Cell]:
    return {(corner[0] + r, corner[1] + c) for r in range(tall) for c in range(wide)}


def _warps(rng: Random, board: Puzzle) -> frozenset[Border]:
    warps = set()
    for axis in rng.choice([(0,), (1,), (0, 1), (0, 1)]):
        share = rng.choice([0.15, 0.3, 0.6, 1])
        for line in range((board.height, board.width)[axis]):
            cells = sorted(cell for cell in board.cells if cell[axis] == line)
            if len(cells) > 2 and rng.random() < share:
                warps.add((cells[0], cells[-1]))
    return frozenset(warps)


def _walk(
    rng: Random, board: Puzzle, start: Cell, free: set[Cell], length: float, whim: float = 1.6
) -> list[Cell]:
    """Takes cells from `free`. It hugs what is taken already, so it seldom ends early."""
    path = [start]
    free.discard(start)
    while len(path) < length:
        (row, column), around = path[-1], board.neighbours[path[-1]]
        ways = [[c] for c in around if c in free]
        over = (
            [(r, c), (2 * r - row, 2 * c - column)] for r, c in board.bridges.intersection(around)
        )
        ways += [way for way in over if way[1] in free]
        if not ways:
            break
        path += min(ways, key=lambda way: _crowding(board, way, free) + whim * rng.random())
        free.remove(path[-1])
    return path


def _crowding(board: Puzzle, way: list[Cell], free: set[Cell]) -> int:
    """The ways on from there, or none beyond a bridge: few lines would cross otherwise."""
    return 0 if way[1:] else len(free.intersection(board.neighbours[way[0]]))


def _pairs(rng: Random, board: Puzzle, kind: str) -> Sketch:
    inner = [c for c in sorted(board.cells) if board.cells >= set(touching(c, "square"))]
    bridged = kind == "bridges" or (kind == "warps" and rng.random() < 0.1)
    count = rng.randint(1, 1 + len(inner) // 6) if bridged and inner else 0
    board = replace(board, bridges=frozenset(rng.sample(inner, count)))
    free, paths = set(board.cells - board.bridges), []
    is_dense = len(free) <= 36 and rng.random() < 0.2  # first levels may be mostly nodes
    typical = 2.5 if is_dense else len(free) ** 0.5 * rng.uniform(0.3, 2)
    for start in rng.sample(sorted(free), len(free)):
        if start in free:
            paths.append(tuple(_walk(rng, board, start, free, 2 + typical * rng.uniform(0.2, 1.8))))
    paths = sorted((path for path in paths if len(path) > 1), key=len, reverse=True)
    most = len(board.cells) ** 0.5 * (1.6 if is_dense else rng.uniform(0.45, 1.6))
    paths = paths[: max(2, min(20, round(most)))]
    if rng.random() < 0.12:  # few pairs, whose paths wind or leave cells empty
        paths = rng.sample(paths, min(len(paths), rng.randint(2, 5)))
    board = replace(board, pairs=tuple(Pair("", path[0], path[-1]) for path in paths))
    share = rng.choice([0] * 4 + [0.3, 0.5, 0.6, 0.9, 1])
    lines = [path for path in paths if rng.random() < share]
    cut = [line[: rng.randint(2, len(line))] if rng.random() < 0.4 else line for line in lines]
    return Sketch(board, tuple(lines if share == 1 else cut))


def _stroke(rng: Random, board: Puzzle, kind: str) -> Sketch:
    # Of the corners, games mostly begin at the one where people begin to read.
    cornered = [cell for cell in [*corners(board), *[(0, 0)] * 8] if cell in board.cells]
    start = rng.choice(cornered if cornered and rng.random() < 0.4 else sorted(board.cells))
    whim = rng.uniform(0.9, 2)
    walks = (_walk(rng, board, start, set(board.cells), math.inf, whim) for _ in range(3))
    path = max(walks, key=len)
    if kind == "fill" and len(path) > 0.85 * board.height * board.width and rng.random() < 0.3:
        path = path[: round(len(path) * rng.uniform(0.7, 0.95))]  # what is left is one large hole
        board = replace(board, cells=frozenset(path))
    holed = len(board.cells) < board.height * board.width - 2
    if holed and kind == "fill" and len(path) > 0.6 * len(board.cells) and rng.random() < 0.75:
        board = replace(board, cells=frozenset(path))  # as real levels are made: by one walk
    stage = rng.choice(["blank"] * 5 + ["begun", "partly", "partly", "partly", "nearly"])
    length = {
        "blank": 1,
        "begun": rng.randint(2, 4),
        "partly": round(len(path) * rng.uniform(0.2, 0.7)),
        "nearly": len(path) - rng.randint(0, 4),
    }
    line = tuple(path[: length[stage]])
    board = replace(board, game="fill", start=start)
    if kind == "zip":
        route = [*path[1:], *sorted(board.cells.difference(path))]
        count = max(1, min(29, round(len(route) * rng.uniform(0, rng.choice([0.2, 0.3, 0.55])))))
        count = min(count, rng.choice([1, 2, 3, *[count] * 7]))  # first levels have very few
        stops = sorted(rng.sample(range(len(route) - 1), count - 1))
        board = replace(board, checkpoints=(start, *(route[i] for i in stops), route[-1]))
    elif rng.random() < 0.42:
        board = replace(board, end=path[-1])
    elif stage == "blank" and rng.random() < 0.33:
        board = replace(board, start=None)
    if kind == "fill" and stage == "partly" and rng.random() < 0.5:
        # Players do not hug what they have drawn: they leave pockets, which are no holes.
        line = tuple(_walk(rng, board, start, set(board.cells - {path[-1]}), len(line), whim=5))
    return Sketch(board, (line,) if len(line) > 1 else ())


def _walls(rng: Random, board: Puzzle, drawn: tuple[Path, ...]) -> frozenset[Border]:
    """Lone walls, long ones, corners, and cups around nodes."""
    crossed = {border(a, b) for line in drawn for a, b in pairwise(line)}
    cells, walls = sorted(board.cells), set()
    longest, mazy = rng.choice([1, 2, 4, 7]), bool(board.checkpoints) and rng.random() < 0.12
    for _ in range(rng.randint(1, max(2, len(cells) // (1 + longest)))):
        cell, side = rng.choice(cells), rng.randrange(6)
        for _ in range(rng.randint(1, longest)):
            others = touching(cell, board.lattice)
            other = others[side % len(others)]
            if cell in board.cells and other in board.cells:
                walls.add(border(cell, other))
            if rng.random() < 0.25:
                side = rng.randrange(6)
            else:
                cell = cell[0] + (cell[0] == other[0]), cell[1] + (cell[0] != other[0])
    if mazy:
        walls |= {border(a, b) for a in cells for b in board.neighbours[a] if rng.random() < 0.13}
    if board.lattice == "square" and rng.random() < 0.15:  # partitions right across the board
        axis, share = rng.randrange(2), rng.uniform(0.4, 1)
        for line in (line for line in range(board.height + board.width) if rng.random() < share):
            sides = [(a, (a[0] + 1 - axis, a[1] + axis)) for a in cells if a[axis] == line]
            sides = [side for side in sides if side[1] in board.cells]
            walls.update(sides[1:] if line % 2 else sides[:-1])
    nodes = [*(cell for pair in board.pairs for cell in pair[1:]), *board.checkpoints]
    share = rng.choice([0, 0.2, 0.6])
    for cell in (cell for cell in nodes if rng.random() < share):
        sides = [border(cell, c) for c in touching(cell, board.lattice) if c in board.cells]
        walls.update(rng.sample(sides, len(sides))[rng.randint(1, 2) :])
    return frozenset(
        wall for wall in walls - crossed - board.warps if not board.bridges & set(wall)
    )
