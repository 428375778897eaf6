"""The stroke that a player has begun in fill: which cells it has passed, and how it goes on."""

from __future__ import annotations

from itertools import dropwhile

from solver.puzzle import Cell, Path, Solution
from solver.resume import resumed
from vision.read.board import Board
from vision.read.lines import likely_cells
from vision.read.network import Kind
from vision.reading import Reading


def gone_on(board: Board, reading: Reading, seconds: float) -> Solution | None:
    """A solution that follows the line as far as it shows, and then takes in the tinted cells."""
    puzzle, scores = reading.puzzle, board.scores
    line = reading.drawn[0] if reading.drawn else tuple(filter(None, [puzzle.start]))
    tinted, lines = _passed(reading) - set(line), [line]
    if not line:  # a start may still lie hidden under the tints, so its likeliest place goes first
        start, *_ = likely_cells(board, reading, tinted, scores.kinds[..., Kind.START])
        lines.insert(0, (start,))
    heads = likely_cells(board, reading, tinted.union(line[-1:]), scores.head)
    tries = (resumed(puzzle, each, tinted, heads, seconds / len(lines)) for each in lines)
    return next(filter(None, tries), None)


def begun_with(reading: Reading, solution: Solution) -> Path:
    """The beginning of fill's stroke that holds the passed cells, or none if it leaves them."""
    (stroke,), passed = solution.paths, _passed(reading)
    begun = stroke[: len(passed | {stroke[0]})]
    return begun if passed <= set(begun) else ()


def _passed(reading: Reading) -> frozenset[Cell]:
    """The cells that fill's stroke has been on, without those that only look so."""
    puzzle, tinted = reading.puzzle, reading.painted
    if puzzle.start and puzzle.cells - tinted <= {puzzle.start, puzzle.end} and not reading.drawn:
        return frozenset()  # a look that every cell shares is the floor's
    # Marks have colours of their own, and a stroke reaches them only in turn.
    ahead = {*dropwhile(_reached(reading).__contains__, puzzle.checkpoints[1:]), puzzle.end}
    return (tinted - ahead).union(*reading.drawn)


def stray_cells(reading: Reading) -> int:
    """How many of plain fill's passed cells lie apart from the rest. One stroke leaves none so."""
    puzzle = reading.puzzle
    if puzzle.pairs or puzzle.checkpoints or not puzzle.start:
        return 0
    return len(_passed(reading) - _reached(reading))


def _reached(reading: Reading) -> set[Cell]:
    """The start, and the cells with paint on them that hang together with it."""
    apart, reached = set(reading.passed), list(filter(None, [reading.puzzle.start]))
    for cell in reached:
        beside = apart.intersection(reading.puzzle.neighbours[cell])
        apart -= beside
        reached += beside
    return set(reached)
