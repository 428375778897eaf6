from dataclasses import replace

import numpy as np
import pytest

from fixtures.reader_trials import link
from vision.read import finding, lattice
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
    proposal = Proposal(grid, np.array(seeds))
    board = finding.board_on(shot.pixels, proposal, likely=True, photos=False)
    assert board.grid.shape == (8, 8)
    assert board.found[1:-1, 1:-1].all()


def test_a_doubtful_board_gets_no_second_try_at_an_answer(monkeypatch, shot, grid):
    proposals = [Proposal(grid, np.array([[0, 0], [last, last]])) for last in (5, 3, 4)]
    monkeypatch.setattr(finding, "propose_lattices", lambda *_: proposals)
    monkeypatch.setattr(Board, "is_sure", False)
    assert len(list(finding.find_boards(shot.pixels))) == 1


def test_the_lattice_with_the_most_spots_is_tried_as_corners_too(monkeypatch, shot, grid):
    clutter = replace(grid, steps=grid.steps / 3.5), np.argwhere(np.ones((2, 2)))
    corners = grid.moved_to(np.array([0.5, 0.5])), np.argwhere(np.ones((5, 5)))
    monkeypatch.setattr(lattice, "fit_lattices", lambda *_: [clutter, corners])
    monkeypatch.setattr(lattice, "repeating_grids", lambda _: [])
    boards = [each for each in finding.find_boards(shot.pixels, False) if isinstance(each, Board)]
    assert [board.found.sum() for board in boards] == [36]
