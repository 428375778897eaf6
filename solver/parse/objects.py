"""The JSON puzzle object."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from solver.parse.board import Row, from_rows
from solver.parse.errors import PuzzleError, quote
from solver.puzzle import Border, Cover, Game, Lattice, Puzzle, border, touching


def from_object(obj: Mapping[str, Any], game: Game | None = None) -> Puzzle:
    """The puzzle of a puzzle object, or of a `solve --json` line. `game` overrides its own."""
    if isinstance(obj, Mapping) and "rows" not in obj:
        obj = obj.get("puzzle", obj)
    rows = obj.get("rows") if isinstance(obj, Mapping) else None
    if not (isinstance(rows, list | tuple) and rows and all(isinstance(r, str) for r in rows)):
        raise PuzzleError('a puzzle is an object with a list of rows, like {"rows": ["A..A"]}')
    numbered = [Row(f"rows[{r}]", row) for r, row in enumerate(rows)]
    puzzle = from_rows(numbered, game or _choice(obj, "game", get_args(Game)))
    lattice: Lattice = _choice(obj, "lattice", get_args(Lattice)) or "square"
    walls = _borders(obj, "walls", puzzle)
    for a, b in sorted(walls):
        if b not in touching(a, lattice):
            raise PuzzleError(f'"walls" has {[*a, *b]}, whose cells do not touch; name two that do')
    warps = _borders(obj, "warps", puzzle)
    return replace(puzzle, lattice=lattice, walls=walls, warps=warps, cover=_cover(obj))


def _choice(obj: Mapping[str, Any], key: str, choices: tuple[str, ...]) -> Any:
    value = obj.get(key)
    if value is not None and value not in choices:
        raise PuzzleError(f'"{key}" is {quote(value)}; use one of {", ".join(choices)}')
    return value


def _cover(obj: Mapping[str, Any]) -> Cover | None:
    value = obj.get("cover")
    if isinstance(value, bool):
        return "require" if value else "ignore"
    if value is not None:
        raise PuzzleError(f'"cover" is {quote(value)}; use true or false, or leave it out')
    return None


def _borders(obj: Mapping[str, Any], key: str, puzzle: Puzzle) -> frozenset[Border]:
    entries = obj.get(key) or []
    borders = set()
    for entry in entries if isinstance(entries, list | tuple) else [entries]:
        if not isinstance(entry, list | tuple) or [type(n) for n in entry] != [int] * 4:
            raise PuzzleError(f'"{key}" has {quote(entry)}; list [row, column, row, column] lists')
        a, b = (entry[0], entry[1]), (entry[2], entry[3])
        if a == b or not {a, b} <= puzzle.cells:
            raise PuzzleError(
                f'"{key}" has {quote(entry)}; name two cells of the board, counted from 0'
            )
        borders.add(border(a, b))
    return frozenset(borders)
