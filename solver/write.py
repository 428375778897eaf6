"""Puzzles and solutions as text and as JSON objects."""

from collections.abc import Iterable
from typing import Any

from solver.marks import BRIDGE, EMPTY, END, HOLE, START
from solver.puzzle import Path, Puzzle


def to_object(puzzle: Puzzle) -> dict[str, Any]:
    """The JSON puzzle object, without the keys that have their default."""
    obj: dict[str, Any] = {"game": puzzle.game, "rows": _rows(puzzle)}
    if puzzle.lattice != "square":
        obj["lattice"] = puzzle.lattice
    if puzzle.checkpoints:
        obj["checkpoints"] = [list(cell) for cell in puzzle.checkpoints]
    for key, borders in (("walls", puzzle.walls), ("warps", puzzle.warps)):
        if borders:
            obj[key] = [[*a, *b] for a, b in sorted(borders)]
    if puzzle.cover in ("require", "ignore"):
        obj["cover"] = puzzle.cover == "require"
    return obj


def as_coords(puzzle: Puzzle, paths: Iterable[Path]) -> str:
    """A line for each path, of `(x:y)` counted from 1."""
    return "\n".join("->".join(f"({c + 1}:{r + 1})" for r, c in path) for path in paths)


def as_indices(puzzle: Puzzle, paths: Iterable[Path]) -> str:
    """A line for each path, of cell numbers counted from 0 in reading order, skipping holes."""
    number = {cell: str(i) for i, cell in enumerate(sorted(puzzle.cells))}
    return "\n".join(" ".join(number[cell] for cell in path) for path in paths)


def _rows(puzzle: Puzzle) -> list[str]:
    marks = dict.fromkeys(puzzle.cells, EMPTY) | dict.fromkeys(puzzle.bridges, BRIDGE)
    for pair in puzzle.pairs:
        marks[pair.first] = marks[pair.second] = pair.mark
    for cell, mark in ((puzzle.end, END), (puzzle.start, START)):
        if cell is not None:
            marks[cell] = mark
    columns = range(puzzle.width)
    return ["".join(marks.get((r, c), HOLE) for c in columns) for r in range(puzzle.height)]
