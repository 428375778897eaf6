"""Solves fill so that the stroke begins with the cells that a player has passed."""

from collections.abc import Iterable
from dataclasses import replace
from time import monotonic

from solver.puzzle import Cell, Path, Puzzle, Solution
from solver.rules import broken_rule
from solver.solve import solve


def resumed(
    puzzle: Puzzle, line: Path, tinted: frozenset[Cell], heads: Iterable[Cell], timeout: float
) -> Solution | None:
    """A solution that begins with `line`. Next come the tinted cells, ending on one of `heads`."""
    deadline = monotonic() + timeout
    passed, tip = tinted.union(line), line[-1] if line else None
    for head in heads:
        rest = _stroke(puzzle, puzzle.cells - passed | {head}, head, puzzle.end, deadline)
        begun = rest and _stroke(puzzle, passed - set(line[:-1]), tip, head, deadline)
        if begun and not broken_rule(puzzle, solution := Solution((line[:-1] + begun + rest[1:],))):
            return solution
    return None


def _stroke(
    puzzle: Puzzle, cells: frozenset[Cell], start: Cell | None, end: Cell | None, deadline: float
) -> Path:
    """Through just these cells; empty if there is none."""
    if len(cells) == 1:
        return tuple(cells)
    if start == end or not cells >= {cell for cell in (start, end) if cell}:
        return ()
    inner = [cell for cell in puzzle.checkpoints if cell in cells - {start, end}]
    part = replace(
        puzzle,
        cells=cells,
        start=start,
        end=end,
        walls=frozenset(filter(cells.issuperset, puzzle.walls)),
        checkpoints=(start, *inner, end) if inner and start and end else (),
    )
    solution = solve(part, deadline - monotonic()).solution
    return solution.paths[0] if solution else ()
