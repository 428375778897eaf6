"""Which format plain text is in, and which of its lines are comments or a title."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from solver.marks import HOLE
from solver.parse.board import from_rows
from solver.parse.coordinates import from_coordinates, is_coordinates
from solver.parse.errors import Entry, PuzzleError, attempt
from solver.parse.lines import Line, lines_of
from solver.parse.sized import from_sized, is_size
from solver.puzzle import Game, Puzzle


def from_text(text: str, game: Game | None) -> list[Entry]:
    lines = lines_of(text)
    if lines and _may_be_title(lines):
        entries = _untitled(lines[1:], game)
        if lines[0].has_words or _any_puzzle(entries):
            return entries
    return _untitled(lines, game)


def _may_be_title(lines: Sequence[Line]) -> bool:
    first, *rest = lines
    if not rest or first.text.startswith(HOLE) or (len(first.fields) > 1 and first.numbers):
        return False
    body = _without_comments(rest)
    if body and (is_size(body[0]) or is_coordinates(body)):
        return not first.could_be_row(len(body[0].marks))
    return not first.looks_like_row(*_width_and_alphabet(rest))


def _untitled(lines: Sequence[Line], game: Game | None) -> list[Entry]:
    body = _without_comments(lines)
    if body and is_coordinates(body) and (len(body) == len(lines) or not _is_wide(lines, 3)):
        return [attempt(partial(from_coordinates, body, game))]
    grids = _grids(lines, game)
    if body and is_size(body[0]) and not (_is_wide(lines, 2) and _any_puzzle(grids)):
        return list(from_sized(lines[lines.index(body[0]) :], game))
    return grids


def _grids(lines: Sequence[Line], game: Game | None) -> list[Entry]:
    """One grid, whatever blank lines it holds; failing that, several with blank lines between."""
    whole = attempt(partial(_grid, lines, game))
    runs = groupby(enumerate(lines), key=lambda item: item[1].number - item[0])
    blocks = [[line for _, line in run] for _, run in runs]
    if isinstance(whole, PuzzleError) and all(len(block) > 1 for block in blocks):
        parts = [attempt(partial(_grid, block, game)) for block in blocks]
        if _any_puzzle(parts):
            return parts
    return [whole]


def _grid(lines: Sequence[Line], game: Game | None) -> Puzzle:
    width, alphabet = _width_and_alphabet(lines)
    inside = [
        i
        for i, line in enumerate(lines)
        if not line.text.startswith(HOLE) or line.looks_like_row(width, alphabet)
    ]
    if not inside:
        raise PuzzleError("there is no puzzle, only blank lines or comments; type a board's rows")
    return from_rows([line.row() for line in lines[inside[0] : inside[-1] + 1]], game)


def _width_and_alphabet(lines: Sequence[Line]) -> tuple[int, set[str]]:
    rows = [line for line in _without_comments(lines) or lines if not line.has_words]
    widths = Counter(len(line.marks) for line in rows)
    return max(widths, key=widths.__getitem__, default=0), {m for row in rows for m in row.marks}


def _without_comments(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if not line.text.startswith(HOLE)]


def _is_wide(lines: Sequence[Line], width: int) -> bool:
    return all(line.could_be_row(width) for line in lines if not line.has_words)


def _any_puzzle(entries: Sequence[Entry]) -> bool:
    return any(isinstance(entry, Puzzle) for entry in entries)
