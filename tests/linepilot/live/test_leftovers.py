import random
from dataclasses import replace

import pytest

from fixtures.practice import scenes
from fixtures.practice.layout import lay_out
from fixtures.practice.look import STROKE
from fixtures.practice.options import Options
from fixtures.practice.rules import Board
from fixtures.puzzles import random_fill
from linepilot.live.attempts import Result
from linepilot.live.leftovers import is_leftover
from linepilot.live.level import Level
from vision.reading import Reading

SIZE = Options().size


def fresh_and_won(seed, height, width):
    puzzle, solution = random_fill(random.Random(seed), height, width)
    board, layout = Board(puzzle, Options()), lay_out(puzzle, SIZE)
    centres = {cell: layout.centre(cell) for cell in puzzle.cells}
    reading = Reading(puzzle, centres, layout.pitch, (STROKE,), SIZE)
    level = Level(scenes.level(SIZE, board, layout, 1), reading, solution)
    board.lines = [list(solution.paths[0])]
    return level, Result(level, scenes.level(SIZE, board, layout, 1), 1)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rows", [range(6, 9), range(3)], ids=["below", "above"])
def test_rows_that_a_dialog_leaves_in_view_are_no_new_level(seed, rows):
    level, won = fresh_and_won(seed, 9, 5)
    centres = {cell: at for cell, at in level.reading.centres.items() if cell[0] in rows}
    piece = replace(level.reading, puzzle=replace(level.puzzle, cells=frozenset(centres)))
    dialog = scenes.win(won.frame, banner=False)
    assert is_leftover(Level(dialog, replace(piece, centres=centres), level.solution), won)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("shape", [(9, 5), (5, 5), (3, 5)])
def test_a_fresh_level_is_new_whether_smaller_or_the_same(seed, shape):
    assert not is_leftover(fresh_and_won(seed, *shape)[0], fresh_and_won(seed, 9, 5)[1])
