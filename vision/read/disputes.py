"""Where two readings of one board differ, so that a user knows which cells to check."""

from __future__ import annotations

from collections.abc import Iterable

from solver.puzzle import Cell
from vision.reading import Point, Reading


def disputed_cells(reading: Reading, rival: Reading) -> frozenset[Cell]:
    """Cells of `reading`. Pixels are compared, as one more row would renumber every cell."""
    disputed = {point for _, points in _facts(reading) ^ _facts(rival) for point in points}
    return frozenset(cell for cell, centre in reading.centres.items() if centre in disputed)


def _facts(reading: Reading) -> set[tuple[str, frozenset[Point]]]:
    puzzle = reading.puzzle
    places: dict[str, Iterable[Iterable[Cell]]] = {
        "cell": ([cell] for cell in puzzle.cells),
        "bridge": ([cell] for cell in puzzle.bridges),
        "start": [[puzzle.start]] if puzzle.start else [],
        "end": [[puzzle.end]] if puzzle.end else [],
        "pair": (pair[1:] for pair in puzzle.pairs),
        "wall": puzzle.walls,
        "warp": puzzle.warps,
    }
    return {
        (name, frozenset(reading.centres[cell] for cell in cells))
        for name, each in places.items()
        for cells in each
    }
