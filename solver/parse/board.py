"""Rows of marks become a puzzle. Grids and JSON objects both end here."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from solver.marks import BRIDGE, EMPTY, END, HOLE, START, pair_mark
from solver.parse.errors import PuzzleError, check_size, quote
from solver.puzzle import Cell, Game, Pair, Puzzle

_FILL_DIGITS = {"0": HOLE, "1": EMPTY, "2": START}
Places = Mapping[str, list[Cell]]  # where each mark stands, in reading order


class Row(NamedTuple):
    where: str  # how a message names it: "line 7", or "rows[2]"
    marks: Sequence[str]


def from_rows(rows: Sequence[Row], game: Game | None) -> Puzzle:
    _check_shape(rows)
    places: dict[str, list[Cell]] = defaultdict(list)
    for r, row in enumerate(rows):
        for c, mark in enumerate(row.marks):
            places[mark].append((r, c))
    game = game or _game_of(places)
    if game == "fill" and places.keys() & _FILL_DIGITS.keys() and EMPTY not in places:
        _check_fill_marks(rows, places, _FILL_DIGITS.keys())
        places = {_FILL_DIGITS[digit]: cells for digit, cells in places.items()}
    places.pop(HOLE, None)
    if not places:
        raise PuzzleError(f"{rows[0].where}: the board is all holes; it needs at least one cell")
    cells = frozenset(cell for cells in places.values() for cell in cells)
    places.pop(EMPTY, None)
    bridges = frozenset(places.pop(BRIDGE, ()))
    board = Puzzle(game, len(rows), len(rows[0].marks), cells, bridges=bridges)
    if game == "link":
        return replace(board, pairs=_pairs(rows, places))
    _check_fill_marks(rows, places, (START, END))
    _check_single(rows, places)
    ends = {mark: cells[0] for mark, cells in places.items()}
    return replace(board, start=ends.get(START), end=ends.get(END))


def _check_shape(rows: Sequence[Row]) -> None:
    widths = [len(row.marks) for row in rows]
    check_size(max(widths), len(rows), rows[0].where)
    [(usual, _)] = Counter(widths).most_common(1)
    for row, width in zip(rows, widths, strict=True):
        if width != usual:
            raise PuzzleError(
                f"{row.where}: this row is {width} wide but {rows[widths.index(usual)].where} "
                f"is {usual}; make all rows the same length"
            )


def _game_of(places: Places) -> Game:
    marks = places.keys() - {EMPTY, HOLE, BRIDGE}
    if marks and all(len(places[mark]) == 2 for mark in marks):
        return "link"
    digits = places.keys() <= _FILL_DIGITS.keys()
    mistyped_digits = EMPTY not in places and len(places.get("1", ())) > 3
    return "fill" if marks <= {START, END} or digits or mistyped_digits else "link"


def _pairs(rows: Sequence[Row], places: Places) -> tuple[Pair, ...]:
    if not places:
        raise PuzzleError(f"{rows[0].where}: there are no pairs; mark both ends with one letter")
    # The most frequent mark first: it is usually another notation's empty cell.
    for mark, cells in sorted(places.items(), key=lambda item: -len(item[1])):
        if not mark.isprintable() or mark in " \N{REPLACEMENT CHARACTER}":
            problem, culprit = "cannot mark a pair", cells[0]
        elif len(cells) != 2:
            times = "only once" if len(cells) == 1 else f"{len(cells)} times"
            problem, culprit = f"appears {times}", cells[:3][-1]
        else:
            continue
        raise PuzzleError(
            f"{rows[culprit[0]].where}: {quote(mark)} {problem}; "
            f"a pair is one character written twice, and an empty cell is '{EMPTY}'"
        )
    # Numbers of several digits get a character each, so that the puzzle can be written as rows.
    spare = (mark for mark in map(pair_mark, count()) if mark not in places)
    return tuple(Pair(m if len(m) == 1 else next(spare), *ends) for m, ends in places.items())


def _check_fill_marks(rows: Sequence[Row], places: Places, known: Container[str]) -> None:
    for mark, cells in places.items():
        if mark not in known:
            raise PuzzleError(
                f"{rows[cells[0][0]].where}: {quote(mark)} does not belong in this fill board; "
                "write it either in the digits 1 0 2 or in . # S E"
            )


def _check_single(rows: Sequence[Row], places: Places) -> None:
    for mark, cells in places.items():
        if len(cells) > 1:
            first, second = (rows[r].where for r, _ in cells[:2])
            what = "starts" if mark == START else "ends"
            raise PuzzleError(f"{second}: two {what} (the first is in {first}); keep only one")
