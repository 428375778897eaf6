"""Typed puzzles, in whichever format their content shows."""

import json

from solver.parse.board import Row, from_rows
from solver.parse.errors import MAX_BYTES, MAX_SIDE, PuzzleError
from solver.parse.objects import from_object
from solver.puzzle import Game, Puzzle

__all__ = ["MAX_BYTES", "MAX_SIDE", "PuzzleError", "from_object", "parse"]


def parse(data: bytes | str, game: Game | None = None) -> list[Puzzle | PuzzleError]:
    """An entry for each puzzle in `data`, in order; never empty, and never raises."""
    text = data if isinstance(data, str) else data.decode("utf-8-sig", "replace")
    lines = text.strip().splitlines()
    try:
        if text.lstrip().startswith("{"):
            return [from_object(json.loads(line), game) for line in lines]
        return [from_rows([Row(f"line {n}", x) for n, x in enumerate(lines, 1)], game)]
    except ValueError as error:
        return [PuzzleError(str(error))]
