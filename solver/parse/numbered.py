"""Zip as a grid of numbers."""

from collections.abc import Sequence

from solver.marks import EMPTY
from solver.parse.errors import PuzzleError, quote
from solver.parse.rows import Places, Row
from solver.puzzle import Cell


def checkpoints_of(rows: Sequence[Row], places: Places) -> tuple[Cell, ...]:
    """The cells of the numbers in order. `places` holds only the marks that are not board."""
    numbers: dict[str, Cell] = {}
    for mark, cells in places.items():
        number = mark.lstrip("0")
        for cell in cells:
            if not (number.isascii() and number.isdecimal()):
                problem = f"{quote(mark)} is not a number from 1 up"
            elif number in numbers:
                problem = f"the number {number} is repeated from {rows[numbers[number][0]].where}"
            else:
                numbers[number] = cell
                continue
            raise PuzzleError(f"{rows[cell[0]].where}: {problem}; {_ADVICE}")
    wanted = [str(number) for number in range(1, max(len(numbers), 2) + 1)]
    for number in wanted:
        if number not in numbers:
            raise PuzzleError(f"{rows[0].where}: the number {number} is missing; {_ADVICE}")
    return tuple(numbers[number] for number in wanted)


_ADVICE = f"in Zip, write 1, 2, 3 and so on once each, and all empty cells as 0 or all as '{EMPTY}'"
