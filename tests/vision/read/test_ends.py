import numpy as np
import pytest

from fixtures.reader_trials import scored_board
from vision.read import ends
from vision.read.network import COMPARED, Kind, Sign, log_shares
from vision.read.plate import tiles

TIPS = (1, 1), (3, 4)


@pytest.fixture
def board():
    """Either tip may be the start."""
    board = scored_board(4, 4)
    for tip in TIPS:
        board.scores.kinds[tip][[Kind.CELL, Kind.START, Kind.COVERED]] = np.log([0.45, 0.45, 0.1])
    return board


def looked_at(monkeypatch, board, start):
    """By a network that is sure of `start`. With the sites that it was shown."""
    shown = []
    for site in np.ndindex(board.grid.shape):
        tiles(board.plate)[site][..., :2] = site  # so each tile's pixels give its site

    def score(marks):
        shown.extend(tuple(mark[0, 0, :2]) for mark in marks)
        signs = [Sign.START if site == start else Sign.CELL for site in shown]
        return log_shares(9 * np.eye(len(Sign))[signs])

    monkeypatch.setattr(ends, "score_ends", score)
    return ends.with_ends_compared(board).scores.kinds, shown


@pytest.mark.parametrize("start, head", [TIPS, TIPS[::-1]])
def test_the_closer_look_settles_which_tip_is_the_start(monkeypatch, board, start, head):
    kinds, _ = looked_at(monkeypatch, board, start)
    assert (kinds[start].argmax(), kinds[head].argmax()) == (Kind.START, Kind.CELL)
    assert np.exp(kinds).sum(2) == pytest.approx(1, abs=1e-6)
    assert np.exp(kinds[start][Kind.COVERED]) == pytest.approx(0.1)


def test_it_is_shown_an_empty_cell_first_and_one_of_each_sort(monkeypatch, board):
    board.scores.painted[:3] = 20
    board.scores.kinds[4, 2, [Kind.NOTHING, Kind.CELL]] = 0, -20
    _, shown = looked_at(monkeypatch, board, None)
    assert len(set(shown)) == COMPARED
    empty, passed, hole, *marks = shown
    assert passed[0] < 3 <= empty[0] and hole == (4, 2)
    assert set(TIPS) < set(marks)


def test_just_the_sites_that_are_compared_change(monkeypatch):
    board = scored_board(4, 4)
    board.scores.kinds[1:-1, 1:-1, [Kind.CELL, Kind.START]] = np.log([0.95, 0.05])
    kinds, shown = looked_at(monkeypatch, board, None)
    assert set(map(tuple, np.argwhere((kinds != board.scores.kinds).any(2)))) == set(shown)


def test_a_hole_never_stands_in_for_the_empty_cell_of_a_finished_board(monkeypatch, board):
    board.scores.painted[:] = 20
    board.scores.painted[1, 2] = -20
    board.scores.kinds[1, 2, [Kind.NOTHING, Kind.CELL]] = 0, -6
    _, (first, *_) = looked_at(monkeypatch, board, None)
    assert board.found[first]
