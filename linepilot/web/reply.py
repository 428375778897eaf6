"""An outcome as the page needs it: cut into hints and laid out, so that the page only draws.

Points are in board units (`solver.puzzle.place`). The reply's `layout` turns them into pixels.
"""

from __future__ import annotations

from typing import Any

from linepilot.outcome import Outcome, hex_colour
from solver.hints import CheckedLines, steps_kept, unfinished_paths
from solver.puzzle import Path, Puzzle, place
from solver.rules import empty_cells
from solver.write import to_object
from vision.reading import Reading
from vision.render.curves import runs
from vision.render.palette import pair_colour, stroke_colour

_HINTS_A_STROKE, _FEWEST_STEPS = 12, 3  # a hint in fill is a twelfth of the stroke, or three steps

Json = dict[str, Any]


def reply_to(outcome: Outcome, so_far: CheckedLines | None) -> Json:
    puzzle, reading = outcome.puzzle, outcome.reading
    reply: Json = {"status": outcome.status, "message": outcome.message, "puzzle": None}
    if puzzle:
        colours = reading.colours if reading else map(pair_colour, range(len(puzzle.pairs)))
        marks = (pair.mark for pair in puzzle.pairs)
        reply["puzzle"] = to_object(puzzle)
        reply["colours"] = dict(zip(marks, map(hex_colour, colours), strict=False))
    if reading:
        reply["reading"] = _reading(reading)
    if puzzle and so_far:
        reply["answer"] = _answer(puzzle, so_far)
    return reply


def _reading(reading: Reading) -> Json:
    from vision.placement import layout_of

    return {
        "layout": layout_of(reading)._asdict(),
        "drawn": reading.drawn,
        "doubtful": sorted(reading.doubtful | reading.covered),
        "covered": bool(reading.covered),
    }


def _answer(puzzle: Puzzle, so_far: CheckedLines) -> Json:
    """`done` is what the player has drawn right, and each of `hints` shows one piece more."""
    centres = {cell: place(cell, puzzle.lattice) for cell in puzzle.cells}
    board = Reading(puzzle, centres, 1, (), (puzzle.width, puzzle.height))
    done, hints = (_link_pieces if puzzle.game == "link" else _fill_pieces)(board, so_far)
    return {
        "done": done,
        "hints": hints,
        "wrong": so_far.wrong,
        "empty": empty_cells(puzzle, so_far.solution),
    }


def _link_pieces(board: Reading, so_far: CheckedLines) -> tuple[list[Json], list[Json]]:
    begun = {line[0] for line in so_far.kept}
    pieces = [
        # Drawn from the end where the player began.
        _piece(board, path if path[0] in begun or path[-1] not in begun else path[::-1])
        | {"mark": pair.mark}
        for pair, path in zip(board.puzzle.pairs, so_far.solution.paths, strict=True)
    ]
    left = unfinished_paths(so_far)
    done = sorted(set(range(len(pieces))).difference(left))
    return [pieces[i] for i in done], [pieces[i] for i in left]


def _fill_pieces(board: Reading, so_far: CheckedLines) -> tuple[list[Json], list[Json]]:
    (stroke,), kept = so_far.solution.paths, steps_kept(so_far)
    size = max(_FEWEST_STEPS, len(stroke) // _HINTS_A_STROKE)

    def piece(first: int, steps: int) -> Json:
        colour = hex_colour(stroke_colour(first / len(stroke)))
        return _piece(board, stroke[first : first + steps + 1]) | {"colour": colour}

    hints = [piece(first, size) for first in range(kept, len(stroke) - 1, size)]
    return [piece(0, kept)] if kept else [], hints


def _piece(board: Reading, cells: Path) -> Json:
    return {"cells": cells, "lines": runs(board, cells)}
