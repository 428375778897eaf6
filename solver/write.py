"""Puzzles and solutions as text and as JSON objects."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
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


def as_address(puzzle: Puzzle) -> str | None:
    """Its address at puzz.link, which knows only whole square link boards."""
    plain = Puzzle("link", puzzle.height, puzzle.width, puzzle.cells, puzzle.pairs)
    if replace(puzzle, cover=None) != plain or len(puzzle.cells) < puzzle.height * puzzle.width:
        return None
    if len(puzzle.pairs) > 0xFFF:
        return None
    numbers = {end: number for number, pair in enumerate(puzzle.pairs, 1) for end in pair[1:]}
    codes = []
    for number, run in groupby(numbers.get(cell, 0) for cell in sorted(puzzle.cells)):
        count, digits = len(list(run)), f"{number:x}"
        # A letter from g to z stands for 1 to 20 empty cells. A sign marks a longer number.
        blanks = "z" * (count // 20) + chr(ord("f") + count % 20) * (count % 20 > 0)
        codes.append((("", "-", "+")[len(digits) - 1] + digits) * count if number else blanks)
    return f"https://puzz.link/p?numlin/{puzzle.width}/{puzzle.height}/{''.join(codes)}"


def _rows(puzzle: Puzzle) -> list[str]:
    marks = dict.fromkeys(puzzle.cells, EMPTY) | dict.fromkeys(puzzle.bridges, BRIDGE)
    for pair in puzzle.pairs:
        marks[pair.first] = marks[pair.second] = pair.mark
    for cell, mark in ((puzzle.end, END), (puzzle.start, START)):
        if cell is not None:
            marks[cell] = mark
    columns = range(puzzle.width)
    return ["".join(marks.get((r, c), HOLE) for c in columns) for r in range(puzzle.height)]
