"""Verdicts and whole sets of solutions against brute force, on small boards of every shape."""

from dataclasses import replace
from itertools import combinations, product
from random import Random
from typing import get_args

import pytest

from benchmarks.baseline import solutions
from solver.marks import pair_mark
from solver.parse import from_object
from solver.puzzle import Lattice, Pair, Puzzle, border, touching
from solver.search import plans
from solver.solve import solve, solve_all, solve_taut
from solver.write import to_object

SHAPES = ["plain", "holes", "walls", "bridges", "warps", "hex", "mixed"]


def random_puzzle(random, game, shape):
    def has(feature):
        return shape == feature or (shape == "mixed" and random.random() < 0.6)

    lattice = random.choice(get_args(Lattice)[1:]) if has("hex") else "square"
    height = random.randint(1, 4)
    width = random.randint(2, min(6, (16 if lattice == "square" else 9) // height))
    cells = random.sample(list(product(range(height), range(width))), height * width)
    if has("holes"):
        cells = cells[: max(2, len(cells) - random.randint(1, 3))]
    steps = [border(a, b) for a, b in combinations(cells, 2) if b in touching(a, lattice)]
    across = [((r, 0), (r, width - 1)) for r in range(height)]
    across += [((0, c), (height - 1, c)) for c in range(width)]
    across = [(a, b) for a, b in across if a != b and a in cells and b in cells]
    walls = random.sample(steps, min(len(steps), random.randint(1, 3))) if has("walls") else []
    warps = random.sample(across, min(len(across), 2)) if has("warps") else []
    board = Puzzle(
        game, height, width, frozenset(cells), (), None, None, lattice,
        walls=frozenset(walls), warps=frozenset(warps),
    )  # fmt: skip
    if has("bridges"):
        crowded = sorted(cells[2:], key=lambda cell: -len(board.neighbours[cell]))
        board = replace(board, bridges=frozenset(crowded[: random.randint(1, 2)]))
    free = [cell for cell in cells if cell not in board.bridges]
    if game == "fill":
        return replace(
            board, start=random.choice([free[0], None]), end=random.choice([free[1], None])
        )
    count = random.randint(1, min(3, len(free) // 2))
    pairs = [Pair(pair_mark(i), free[2 * i], free[2 * i + 1]) for i in range(count)]
    return replace(board, pairs=tuple(pairs))


def undirected(solution):
    return tuple(min(path, path[::-1]) for path in solution.paths)


def brute_force(puzzle, cover):
    return {undirected(solution) for solution in solutions(replace(puzzle, cover=cover))}


def assert_finds(puzzle, expected):
    verdict, verdicts = solve(puzzle), list(solve_all(puzzle))
    if expected:
        assert undirected(verdict.solution) in expected, puzzle
        assert sorted(undirected(each.solution) for each in verdicts) == sorted(expected), puzzle
    else:
        assert [each.status for each in (verdict, *verdicts)] == ["unsolvable"] * 2, puzzle


@pytest.mark.parametrize("shape", SHAPES)
def test_link(shape):
    random = Random(shape)
    outcomes = set()
    for _ in range(80):
        puzzle = random_puzzle(random, "link", shape)
        covering, joining = brute_force(puzzle, "require"), brute_force(puzzle, "ignore")
        assert_finds(replace(puzzle, cover="require"), covering)
        assert_finds(replace(puzzle, cover="ignore"), joining)
        assert_finds(puzzle, covering or joining)
        outcomes.add((bool(covering), bool(joining)))
    assert len(outcomes) == 3


@pytest.mark.parametrize("shape", SHAPES)
def test_fill(shape):
    random = Random(shape)
    outcomes = set()
    for _ in range(80):
        puzzle = random_puzzle(random, "fill", shape)
        expected = brute_force(puzzle, None)
        assert_finds(puzzle, expected)
        outcomes.add(bool(expected))
    assert outcomes == {True, False}


@pytest.mark.parametrize("shape", SHAPES)
def test_zip(shape):
    random = Random(shape)
    outcomes = set()
    for _ in range(80):
        puzzle = random_puzzle(random, "fill", shape)
        # Numbers along a real stroke, as most others cannot be solved. Some are then swapped.
        strokes = sorted(brute_force(replace(puzzle, start=None, end=None), None))
        cells = random.choice(strokes)[0] if strokes else sorted(puzzle.cells)
        first, *inner, last = [cell for cell in cells if cell not in puzzle.bridges]
        inner = [cell for cell in inner if random.random() < 0.35]
        if random.random() < 0.3:
            random.shuffle(inner)
        puzzle = replace(puzzle, start=first, end=last, checkpoints=(first, *inner, last))
        expected = brute_force(puzzle, None)
        assert_finds(puzzle, expected)
        assert from_object(to_object(puzzle)) == puzzle
        outcomes.add(bool(expected))
    assert outcomes == {True, False}


def is_taut(puzzle, paths):
    return not any(
        b in puzzle.neighbours[a] and not puzzle.bridges & set(path[i : i + span + 1])
        for path in paths
        for span in (2, 3)
        for i, (a, b) in enumerate(zip(path, path[span:], strict=False))
    )


@pytest.mark.parametrize("sweeps", [True, False])
@pytest.mark.parametrize("shape", ["plain", "holes", "walls", "warps", "hex"])
def test_taut_finds_a_solution_without_u_turns_exactly_when_there_is_one(
    shape, sweeps, monkeypatch
):
    def undecided(_):
        yield None
        return False

    if not sweeps:
        monkeypatch.setattr(plans, "_short_sweep", undecided)
    random = Random(shape)
    for _ in range(150):
        puzzle = random_puzzle(random, "link", shape)
        expected = {paths for paths in brute_force(puzzle, "require") if is_taut(puzzle, paths)}
        verdict = solve_taut(puzzle)
        assert verdict.status == ("solved" if expected else "unsolvable"), puzzle
        assert not expected or undirected(verdict.solution) in expected


@pytest.mark.parametrize("game", ["link", "fill"])
def test_objects_round_trip(game):
    random = Random(game)
    for _ in range(100):
        puzzle = random_puzzle(random, game, "mixed")
        puzzle = replace(puzzle, cover=random.choice(["require", "ignore", None]))
        pairs = [Pair(mark, *sorted(ends)) for mark, *ends in puzzle.pairs]
        in_reading_order = tuple(sorted(pairs, key=lambda pair: pair.first))
        assert from_object(to_object(puzzle)) == replace(puzzle, pairs=in_reading_order)
