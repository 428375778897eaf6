"""Plain depth-first search with no pruning: the speed to beat, and the tests' brute force."""

from collections.abc import Iterator
from math import inf
from time import process_time

from solver.puzzle import Cell, Path, Puzzle, Solution
from solver.rules import broken_rule

Spare = dict[Cell, int]  # how many more times each cell may be entered


def solutions(puzzle: Puzzle, seconds: float = inf) -> Iterator[Solution]:
    """Every solution, or `TimeoutError`. A stroke with two open ends comes in each direction."""
    spare = dict.fromkeys(puzzle.cells, 1) | dict.fromkeys(puzzle.bridges, 2)
    spare |= {node: 0 for _, *nodes in puzzle.pairs for node in nodes}
    covers = puzzle.game == "fill" or puzzle.cover == "require"
    for paths in _drawings(puzzle, (), spare, process_time() + seconds):
        if not (covers and max(spare.values()) > 0) and not broken_rule(puzzle, Solution(paths)):
            yield Solution(paths)


def _drawings(
    puzzle: Puzzle, drawn: tuple[Path, ...], spare: Spare, deadline: float
) -> Iterator[tuple[Path, ...]]:
    if puzzle.game == "fill":
        for start in [puzzle.start] if puzzle.start else sorted(puzzle.cells):
            yield from ((path,) for path in _walks(puzzle, (start,), puzzle.end, spare, deadline))
    elif len(drawn) == len(puzzle.pairs):
        yield drawn
    else:
        _, first, second = puzzle.pairs[len(drawn)]
        for path in _walks(puzzle, (first,), second, spare, deadline):
            yield from _drawings(puzzle, (*drawn, path), spare, deadline)


def _walks(
    puzzle: Puzzle, path: Path, goal: Cell | None, spare: Spare, deadline: float
) -> Iterator[Path]:
    if process_time() > deadline:
        raise TimeoutError
    here = path[-1]
    spare[here] -= 1
    if goal in (None, here):
        yield path
    if here != goal:
        for step in puzzle.neighbours[here]:
            if spare[step] > 0 or step == goal:
                yield from _walks(puzzle, (*path, step), goal, spare, deadline)
    spare[here] += 1
