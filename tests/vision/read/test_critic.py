from dataclasses import replace

import numpy as np
import pytest

from fixtures.reader_trials import TILED, scored_board, typed
from vision.read import critic
from vision.read.board import Board
from vision.read.critic import PLANES, criticised, guess_planes
from vision.read.finding import find_boards
from vision.read.guesses import Guess, first_sight
from vision.read.layouts import likeliest_layout
from vision.read.marks import Marks
from vision.read.network import Game, Kind

ROWS = "S.....", "....#.", ".##...", "......", "......", "#....."


@pytest.fixture(scope="module")
def board():
    look = replace(TILED, holes="on-floor", colours=((40, 190, 90),) * 2)
    pixels = typed(*ROWS, game="fill", look=look).pixels
    return next(each for each in find_boards(pixels) if isinstance(each, Board))


def with_kinds(guess, changes):
    kinds = {site: kind for site, kind in {**guess.layout.kinds, **changes}.items() if kind}
    return guess._replace(layout=replace(guess.layout, kinds=kinds))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda guess: with_kinds(guess, {(2, 5): Kind.CELL}),
        lambda guess: with_kinds(guess, {(5, 4): Kind.NOTHING}),
        lambda guess: guess._replace(marks=Marks(stops=((5, 4),))),
        lambda guess: guess._replace(marks=Marks(stops=((1, 1), (5, 4)))),
    ],
    ids=["one of the holes is a cell", "a plain cell is a hole", "the start", "the goal"],
)
def test_a_role_that_the_look_alikes_do_not_share_costs_more(board, spoil):
    true, _ = first_sight(board, Game.FILL)
    assert (len(true.layout.kinds), true.marks.stops) == (32, ((1, 1),))
    best, worse = (next(criticised(board, [guess])) for guess in (true, spoil(true)))
    assert worse.judged_cost > best.judged_cost + 1


def test_a_guess_that_is_found_much_worse_waits_and_none_is_lost(monkeypatch):
    board = scored_board(3, 3)
    layout, _ = likeliest_layout(board, Game.OPEN_FILL)
    added = iter([5, 0, 9, 0])
    monkeypatch.setattr(critic, "score_guess", lambda planes: next(added))
    guesses = [Guess(cost, Game.OPEN_FILL, layout, Marks()) for cost in (0, 1, 2, 6)]
    assert [each.judged_cost for each in criticised(board, guesses)] == [1, 5, 6, 11]


def test_a_large_board_s_middle_looks_to_the_critic_as_a_small_one_s():
    def middle(side):
        board = scored_board(side, side)
        guess = Guess(0, Game.OPEN_FILL, likeliest_layout(board, Game.OPEN_FILL)[0], Marks())
        return guess_planes(board, guess)[side // 2 + 1, side // 2 + 1]

    assert middle(7).shape == (PLANES,)
    assert np.array_equal(middle(7), middle(21))
