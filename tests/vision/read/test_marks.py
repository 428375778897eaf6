import numpy as np
import pytest

from fixtures.reader_trials import scored_board
from vision.read.costs import MOST_COST
from vision.read.layouts import likeliest_layout
from vision.read.marks import ways_to_mark
from vision.read.network import Game, Kind, MarkScores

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


@pytest.mark.parametrize("apart, reversed_costs", [(0, None), (2.4, 0.38), (9, 0)])
def test_the_more_alike_two_ends_are_the_likelier_is_reading_order(
    monkeypatch, apart, reversed_costs
):
    def seen(_, sites):
        looks = np.array([[apart * (site == (1, 1))] for site in sites], float)
        digits = np.tile(np.log([1e-9] * 10 + [1]), (len(sites), 1))
        return MarkScores(digits[:, :10], digits, None, looks)

    board, ends = scored_board(3, 3), ((1, 1), (3, 3))
    for site in ends:
        board.scores.kinds[site][[Kind.CELL, Kind.START, Kind.GOAL]] = -20, -0.7, -0.7
    monkeypatch.setattr(type(board), "marks", seen)
    ways = ways_to_mark(board, Game.FILL, likeliest_layout(board, Game.FILL)[0])
    costs = {way.stops: way.cost - ways[0].cost for way in ways}
    assert costs[ends] == 0
    assert costs.get(ends[::-1]) == pytest.approx(reversed_costs, abs=0.01)


def test_twins_that_a_shadow_sets_apart_stay_worth_a_try(monkeypatch):
    def shaded(_, sites):
        looks = np.array([(3 * row, 99 * column) for row, column in sites], float)
        return MarkScores(None, None, None, looks)

    board = scored_board(2, 6)
    board.scores.kinds[1:-1, 1:-1, [Kind.CELL, Kind.NODE]] = -20, 0
    monkeypatch.setattr(type(board), "marks", shaded)
    best, *_ = ways_to_mark(board, Game.LINK, likeliest_layout(board, Game.LINK)[0])
    assert best.pairs == tuple(((1, column), (2, column)) for column in range(1, 7))
    assert best.cost < 2 * MOST_COST < sum(best.misfits.values()) / 2
