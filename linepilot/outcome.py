"""What came of a task, and the JSON object that reports it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from solver.puzzle import Puzzle, Solution
from solver.write import to_object
from vision.reading import Reading

Status = Literal["solved", "unsolvable", "timeout", "no-board", "unsure", "error"]


@dataclass(frozen=True)
class Outcome:
    status: Status
    message: str
    puzzle: Puzzle | None = None
    solution: Solution | None = None
    reading: Reading | None = None  # pictures only
    read_seconds: float = 0.0
    solve_seconds: float = 0.0
    count: int | None = None  # solutions found so far, where all were asked for
    saved: bool = False  # whether its picture was written


def as_object(outcome: Outcome) -> dict[str, Any]:
    puzzle = outcome.puzzle
    return {
        "status": outcome.status,
        "message": outcome.message,
        "game": puzzle.game if puzzle else None,
        "puzzle": to_object(puzzle) if puzzle else None,
        "paths": _paths(outcome.solution, outcome.reading) if outcome.solution else [],
        "seconds": {
            "read": round(outcome.read_seconds, 6),
            "solve": round(outcome.solve_seconds, 6),
        },
    } | ({} if outcome.count is None else {"count": outcome.count})


def _paths(solution: Solution, reading: Reading | None) -> list[dict[str, Any]]:
    paths: list[dict[str, Any]] = [{"cells": path} for path in solution.paths]
    if reading:
        for path, colour in zip(paths, reading.colours, strict=True):
            centres = (reading.centres[cell] for cell in path["cells"])
            path["points"] = tuple((round(float(x), 1), round(float(y), 1)) for x, y in centres)
            path["colour"] = "#{:02x}{:02x}{:02x}".format(*colour)
    return paths
