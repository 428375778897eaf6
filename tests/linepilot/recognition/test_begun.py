from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from fixtures.reader_trials import scored_board, typed
from linepilot.begun import begun_with, gone_on, stray_cells
from vision.read.guesses import Guess, first_sight
from vision.read.level import make_reading
from vision.read.marks import Marks
from vision.read.network import Game, Kind


@pytest.mark.parametrize("more, strays", [({(1, 1)}, 0), ({(3, 3)}, 0), ({(3, 0), (3, 1)}, 2)])
def test_paint_that_no_stroke_from_the_start_could_leave_is_stray(more, strays):
    reading = typed("S...", "....", "....", "...E", game="fill").reading
    assert stray_cells(replace(reading, painted=frozenset({(0, 1), *more}))) == strays


@pytest.mark.parametrize("likeliest", [(0, 0), (1, 1)])
def test_a_stroke_with_no_start_in_sight_begins_where_one_is_likeliest_hidden(likeliest):
    board = scored_board(4, 4)
    board.scores.painted[1:3, 1:3] = 20
    board.scores.head[2, 1] = 20  # so the stroke began on one of the two cells beside it
    board.scores.kinds[*np.add(likeliest, 1), Kind.START] = -10
    reading = make_reading(board, first_sight(board, Game.OPEN_FILL)[0])
    (stroke,) = gone_on(board, reading, 10).paths
    assert (stroke[0], stroke[3]) == (likeliest, (1, 0))


def begun_on(board, *stops, game=Game.FILL):
    """What the stroke is taken to have passed. A stop is a site, so one more than its cell."""
    guess = Guess(0, game, first_sight(board, Game.OPEN_FILL)[0].layout, Marks(stops=stops))
    reading = make_reading(board, guess)
    return begun_with(reading, gone_on(board, reading, 10))


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_line_is_kept_step_for_step_even_if_its_start_looks_like_a_head(mirrored):
    board = scored_board(5, 5)
    line = (0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0), (2, 0), (2, 1), (2, 2)
    line = tuple(cell[::-1] for cell in line) if mirrored else line  # same cells, same head
    for a, b in map(sorted, pairwise(line)):
        board.scores.lines[*np.add(a, 1), b[0] - a[0]] = 9
    board.scores.head[1, 1] = 9
    assert begun_on(board, (1, 1)) == line


@pytest.mark.parametrize("stops", [[(1, 1)], [(1, 1), (4, 1)]])
def test_beads_on_every_cell_are_no_line(stops):
    board = scored_board(4, 4)
    board.scores.painted[1:-1, 1:-1] = 9
    assert begun_on(board, *stops) == ((0, 0),)


@pytest.mark.parametrize("coloured", [(3, 2), (3, 3), (4, 1)])
def test_the_colour_of_a_number_not_yet_reached_is_no_paint(coloured):
    board = scored_board(4, 4)
    board.scores.painted[1, 1:4] = board.scores.painted[coloured] = board.scores.head[1, 3] = 9
    assert begun_on(board, (1, 1), (3, 2), (3, 3), (4, 1), game=Game.ZIP) == (
        (0, 0),
        (0, 1),
        (0, 2),
    )
