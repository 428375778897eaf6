"""Which format plain text is in, and whether its first line is a title."""

from collections.abc import Sequence
from functools import partial
from itertools import dropwhile

from solver.parse.coordinates import from_coordinates, is_coordinates
from solver.parse.errors import Entry, Parsed, PuzzleError, attempt, quote
from solver.parse.grids import from_grids, width_and_alphabet
from solver.parse.lines import Line, lines_of
from solver.parse.matrix import from_matrix, is_matrix
from solver.parse.sized import from_sized, is_size
from solver.puzzle import Game, Puzzle


def from_text(text: str, game: Game | None) -> Parsed:
    lines = lines_of(text)
    width, alphabet = width_and_alphabet(lines)
    lines = list(dropwhile(lambda line: line.is_comment(width, alphabet), lines))
    entries = _untitled(lines, game)
    if not any(isinstance(entry, PuzzleError) for entry in entries):
        return Parsed(entries)
    if is_matrix(lines):  # only now, as brackets can also mark pairs
        return Parsed([attempt(partial(from_matrix, lines, game))])
    if not _may_have_title(lines):
        return Parsed(entries)
    title, *rest = lines
    entries = [attempt(partial(from_matrix, rest, game))] if is_matrix(rest) else []
    remark = f"{title.where}, {quote(title.text)}, was skipped as a title"
    return Parsed(entries or _untitled(rest, game), remark)


def _may_have_title(lines: Sequence[Line]) -> bool:
    if len(lines) < 2 or lines[0].may_be_comment or len(lines[0].numbers) > 1:
        return False
    return not lines[0].looks_like_row(*width_and_alphabet(lines[1:]))


def _untitled(lines: Sequence[Line], game: Game | None) -> list[Entry]:
    body = [line for line in lines if not line.may_be_comment]
    if body and is_coordinates(body):
        return [attempt(partial(from_coordinates, body, game))]
    if not (body and is_size(body[0])):
        return from_grids(lines, game)
    sized = list(from_sized(lines[lines.index(body[0]) :], game))
    if all(len(line.fields) == 2 for line in body):  # the size may be a row of a narrow grid
        grids = from_grids(lines, game)
        is_fill = isinstance(grids[0], Puzzle) and grids[0].game == "fill"
        if is_fill or (sized and not any(isinstance(entry, Puzzle) for entry in sized)):
            return grids
    return sized
