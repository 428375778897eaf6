"""Plain depth-first search with no pruning: the speed to beat, and the tests' brute force."""

from collections.abc import Iterator
from math import inf
from time import process_time

from solver.puzzle import Cell, Path, Puzzle, Solution
from solver.rules import broken_rule


def solutions(puzzle: Puzzle, seconds: float = inf) -> Iterator[Solution]:
    """Every solution; a stroke with two open ends comes once in each direction."""
    deadline = process_time() + seconds
    nodes = {cell for _, *ends in puzzle.pairs for cell in ends}
    spare = dict.fromkeys(puzzle.cells, 1) | dict.fromkeys(puzzle.bridges, 2)
    covers = puzzle.game == "fill" or puzzle.cover == "require"

    def walks(path: Path, goal: Cell | None) -> Iterator[Path]:
        if process_time() > deadline:
            raise TimeoutError
        here = path[-1]
        spare[here] -= 1
        if goal in (None, here):
            yield path
        if here != goal:
            for step in puzzle.neighbours[here]:
                if spare[step] and (step == goal or step not in nodes):
                    yield from walks((*path, step), goal)
        spare[here] += 1

    def drawings(paths: tuple[Path, ...]) -> Iterator[tuple[Path, ...]]:
        if puzzle.game == "fill":
            for start in [puzzle.start] if puzzle.start else sorted(puzzle.cells):
                yield from ((path,) for path in walks((start,), puzzle.end))
        elif len(paths) == len(puzzle.pairs):
            yield paths
        else:
            _, first, second = puzzle.pairs[len(paths)]
            for path in walks((first,), second):
                yield from drawings((*paths, path))

    for paths in drawings(()):
        if not (covers and any(spare.values())) and not broken_rule(puzzle, Solution(paths)):
            yield Solution(paths)
