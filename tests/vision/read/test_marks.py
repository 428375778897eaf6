from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np
import pytest

from fixtures.make_samples import NIGHT
from fixtures.reader_trials import scored_board, typed
from fixtures.renderer.looks import Face
from vision.read.board import Board
from vision.read.costs import DOUBTFUL, MOST_COST
from vision.read.finding import find_boards
from vision.read.layouts import likeliest_layout
from vision.read.marks import ways_to_mark
from vision.read.network import Game, Kind, MarkScores, alike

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
        digits = np.tile(np.log([1e-9] * 10 + [1]), (len(sites), 1))
        return MarkScores(digits[:, :10], digits, None)

    board, ends = scored_board(3, 3), ((1, 1), (3, 3))
    for site in ends:
        board.scores.kinds[site][[Kind.CELL, Kind.START, Kind.GOAL]] = -20, -0.7, -0.7
    monkeypatch.setattr(type(board), "marks", seen)
    monkeypatch.setattr(
        "vision.read.network.score_twins", lambda _: alike(np.array([[0], [apart]]))
    )
    ways = ways_to_mark(board, Game.FILL, likeliest_layout(board, Game.FILL)[0])
    costs = {way.stops: way.cost - ways[0].cost for way in ways}
    assert costs[ends] == 0
    assert costs.get(ends[::-1]) == pytest.approx(reversed_costs, abs=0.01)


def test_twins_that_a_shadow_sets_apart_stay_worth_a_try(monkeypatch):
    looks = np.array([(3 * row, 99 * column) for row, column in np.ndindex(2, 6)], float)
    board = scored_board(2, 6)
    board.scores.kinds[1:-1, 1:-1, [Kind.CELL, Kind.NODE]] = -20, 0
    monkeypatch.setattr("vision.read.network.score_twins", lambda _: alike(looks))
    best, *_ = ways_to_mark(board, Game.LINK, likeliest_layout(board, Game.LINK)[0])
    assert best.pairs == tuple(((1, column), (2, column)) for column in range(1, 7))
    assert best.cost < 2 * MOST_COST < sum(best.misfits.values()) / 2


@pytest.fixture(scope="module")
def numbered_nodes():
    """The board of a blurred and compressed picture, and its pairs of sites."""
    look = replace(NIGHT, node=Face(size=0.25), caption="digits")
    shot = typed("A.B.C", ".D...", "..E.C", "A..BE", "D....", look=look)
    _, file = cv2.imencode(".jpg", cv2.blur(shot.pixels, (3, 3)), [cv2.IMWRITE_JPEG_QUALITY, 40])
    boards = find_boards(cv2.imdecode(file, cv2.IMREAD_COLOR))
    pairs = [tuple((r + 1, c + 1) for r, c in pair[1:]) for pair in shot.reading.puzzle.pairs]
    return next(each for each in boards if isinstance(each, Board)), pairs


def test_only_twins_are_likely_pairs(numbered_nodes):
    board, pairs = numbered_nodes
    pair_of = np.arange(2 * len(pairs)) // 2
    assert np.array_equal(board.twins(sum(pairs, ())) > 0, pair_of[:, None] == pair_of)


def test_two_nodes_are_no_pair_just_because_they_are_left_over(numbered_nodes):
    board, pairs = numbered_nodes
    for first, second in combinations(pairs, 2):
        others = sum((pair for pair in pairs if pair not in (first, second)), ())
        assert board.twins((first[0], second[0], *others))[0, 1] < -DOUBTFUL


def test_the_same_sites_are_compared_only_once(monkeypatch):
    board, asked = scored_board(3, 3), []
    monkeypatch.setattr("vision.read.network.score_twins", lambda marks: asked.append(len(marks)))
    for sites in CORNERS, CORNERS[:2], CORNERS:
        board.twins(sites)
    assert asked == [4, 2]
