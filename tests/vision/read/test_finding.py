from dataclasses import replace

import numpy as np
import pytest

from fixtures.reader_trials import link
from vision.read import finding
from vision.read.board import Board
from vision.read.grid import fitted
from vision.read.lattice import Proposal


@pytest.fixture(scope="module")
def shot():
    return link()


@pytest.fixture(scope="module")
def grid(shot):
    cells, centres = zip(*shot.reading.centres.items(), strict=True)
    return fitted("square", np.array(cells), np.array(centres))


@pytest.mark.parametrize("seeds", [[[0, 0], [5, 5]], [[0, 0], [2, 2]], [[-3, 0], [7, 5]]])
def test_a_board_gets_the_same_plate_wherever_it_was_first_met(shot, grid, seeds):
    board = finding.board_on(shot.pixels, grid.around(np.array(seeds), 1))
    assert board.grid.shape == (8, 8)
    assert board.found[1:-1, 1:-1].all()


def test_a_doubtful_board_gets_no_second_try_at_an_answer(monkeypatch, shot, grid):
    proposals = [Proposal(grid, np.array([[0, 0], [last, last]])) for last in (5, 3, 4)]
    monkeypatch.setattr(finding, "propose_lattices", lambda *_: proposals)
    monkeypatch.setattr(Board, "is_sure", False)
    assert len(list(finding.find_boards(shot.pixels))) == 1


def test_a_lattice_with_no_board_is_tried_as_corners_too(monkeypatch, shot, grid):
    corners = Proposal(grid.moved_to(np.array([0.5, 0.5])), np.argwhere(np.ones((5, 5))))
    monkeypatch.setattr(finding, "propose_lattices", lambda _: [corners])
    assert [board.found.sum() for board in finding.find_boards(shot.pixels)] == [36]


def test_a_doubtful_board_waits_for_a_plain_one_on_a_finer_lattice(monkeypatch, shot, grid):
    plain = finding.board_on(shot.pixels, grid.around(np.array([[0, 0], [5, 5]]), 1))
    coarse = replace(plain.grid, steps=2 * plain.grid.steps)
    odds = np.full_like(plain.scores.genuine, 4)
    doubtful = replace(plain, grid=coarse, scores=plain.scores._replace(genuine=odds))
    proposals = [Proposal(each.grid, np.argwhere(each.found)) for each in (doubtful, plain)]
    boards = iter([doubtful, plain])
    monkeypatch.setattr(finding, "propose_lattices", lambda _: proposals)
    monkeypatch.setattr(finding, "board_on", lambda *_: next(boards))
    assert list(finding.find_boards(shot.pixels)) == [plain, doubtful]
