"""Pictures with several boards, as on a page of a puzzle book."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import cv2
import numpy as np

from linepilot.recognition import Recognition

if TYPE_CHECKING:
    from vision.reading import Pixels, Reading

MOST_BOARDS = 12
SMALLEST = 0.4  # of the first board's longer side: anything smaller is a preview or an advert


def read_all(
    pixels: Pixels, read: Callable[..., Recognition], timeout: float, *, surely: bool
) -> list[Recognition]:
    """Each board in reading order, or the one reason why there is none.

    Unless `surely`, more are sought only if there are signs.
    """
    deadline = time.perf_counter() + timeout
    boards = [read(pixels, timeout=timeout)]
    while len(boards) < MOST_BOARDS and _is_a_board(last := boards[-1]):
        if not (surely or last.has_neighbours) or time.perf_counter() > deadline:
            break
        readings = [board.reading for board in boards]
        found = read(pixels, timeout=deadline - time.perf_counter(), besides=readings)
        if not _is_a_board(found) or _side(found) < SMALLEST * _side(boards[0]):
            break
        # It is only the paint, or the captions around that.
        if any(_lies_on(found, board) or _lies_on(board, found) for board in boards):
            break
        boards.append(found)
    return _in_reading_order(boards) if boards[1:] else boards


def _is_a_board(found: Recognition) -> bool:
    return found.reading is not None and (found.solution is not None or found.is_plainly_a_level)


def _lies_on(found: Recognition, other: Recognition) -> bool:
    assert found.reading
    assert other.reading
    middle = np.mean(list(found.reading.centres.values()), axis=0)
    outline = cv2.convexHull(np.array(list(other.reading.centres.values()), np.float32))
    return cv2.pointPolygonTest(outline, middle.tolist(), measureDist=False) >= 0


def _side(found: Recognition) -> float:
    assert found.reading
    return found.reading.pitch * max(found.reading.puzzle.height, found.reading.puzzle.width)


def _in_reading_order(boards: list[Recognition]) -> list[Recognition]:
    """Along the first board's own rows and columns, since a photo may be turned."""
    grid = boards[0].grid
    assert grid

    def extent(reading: Reading | None) -> tuple[float, float, float]:
        assert reading
        rows, columns = grid.sites_at(np.array(list(reading.centres.values()))).T
        return rows.mean(), rows.max(), columns.mean()

    ordered, rest = [], sorted(boards, key=lambda board: extent(board.reading))
    while rest:
        bottom = extent(rest[0].reading)[1]
        row = [board for board in rest if extent(board.reading)[0] <= bottom]
        ordered += sorted(row, key=lambda board: extent(board.reading)[2])
        rest = rest[len(row) :]
    return ordered
