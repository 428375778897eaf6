import pytest

from fixtures.reader_trials import scored_board
from vision.read.layouts import likeliest_layout
from vision.read.marks import ways_to_mark
from vision.read.network import Game, Kind

CORNERS = (1, 1), (1, 3), (3, 1), (3, 3)


@pytest.mark.parametrize(
    ("side", "sites", "pair"),
    [(0, [(1, 1), (1, 2)], ((1, 1), (1, 3))), (1, [(1, 1), (2, 1)], ((1, 1), (3, 1)))],
)
def test_of_nodes_that_look_the_same_those_joined_by_a_line_are_a_pair(side, sites, pair):
    board = scored_board(3, 3)
    for site in CORNERS:
        board.scores.kinds[site][[Kind.CELL, Kind.NODE]] = -20, 0
    for site in sites:
        board.scores.lines[site][side] = 20
    best, second, *_ = ways_to_mark(board, Game.LINK, likeliest_layout(board, Game.LINK)[0])
    assert pair in best.pairs
    assert second.cost > best.cost + 5
