from dataclasses import replace

import numpy as np
import pytest

from vision.read import ends
from vision.read.board import Board
from vision.read.choices import RIVAL_COST, likeliest
from vision.read.grid import Grid
from vision.read.network import Kind, MarkScores, Scores
from vision.read.plate import TILE

SHAPE = 3, 4
A, B = (1, 0), (1, 2)


@pytest.fixture(autouse=True)
def a_close_look_says_nothing(monkeypatch):
    monkeypatch.setattr(ends, "score_marks", lambda of: MarkScores(0, 0, np.zeros((len(of), 3))))


def board(marks, stroke_from_a_to_b=False, painted=()):
    """`marks` has the log-odds of a start and of a goal at some sites. The rest are plain cells."""
    kinds = np.full((*SHAPE, len(Kind)), -30.0)
    kinds[..., Kind.CELL] = 0
    for site, odds in marks.items():
        kinds[site][ends.ENDS] = odds
    no, lines = np.full((*SHAPE, 3), -30.0), np.full((*SHAPE, 3), -30.0)
    lines[1, :2, 0] = 30 if stroke_from_a_to_b else -30
    flat = no[..., 0]
    paint = flat.copy()
    for site in painted:
        paint[site] = 30
    scores = Scores(kinds, -flat, paint, flat, no, lines, no, np.zeros((*SHAPE, 2)))
    plate = np.zeros((SHAPE[0] * TILE, SHAPE[1] * TILE, 3), np.uint8)
    return Board(Grid("square", np.zeros(2), np.eye(2) * TILE, SHAPE), plate, scores, (0, 0))


def start_and_goal(board):
    draft = likeliest(board)[0]
    return draft.sites(Kind.START), draft.sites(Kind.GOAL)


def test_a_lone_mark_is_the_start_even_if_it_looks_like_a_goal():
    assert start_and_goal(board({A: (6, 9)})) == ([A], [])


def test_of_two_marks_that_look_like_starts_one_is_the_goal():
    assert start_and_goal(board({A: (9, 8), B: (9, 3)})) == ([B], [A])


def test_twin_marks_leave_it_open_which_is_the_start():
    [doubt, *_] = likeliest(board({A: (9, 9), B: (9, 9)}))[1]
    assert (doubt.cost, doubt.sites, set(doubt.kinds)) == (0, (A, B), set(ends.ENDS))


def test_a_stroke_starts_at_a_tip_however_faint_the_mark():
    marks = {A: (-1, -9), (1, 1): (5, 5), B: (-6, -9)}
    assert start_and_goal(board(marks, stroke_from_a_to_b=True)) == ([A], [])


def test_a_mark_at_the_free_tip_of_painted_cells_may_be_the_players_head():
    corner, stroke = (0, 0), [(0, 0), (0, 1), (1, 1), (1, 2)]
    seen = board({B: (3, -9), corner: (-9, -9)}, painted=stroke)
    assert all(corner not in doubt.sites for doubt in likeliest(seen)[1])
    seen.scores.kinds[A][[Kind.NOTHING, Kind.CELL]] = 0, -30  # now the corner has no way on
    [doubt, *_] = likeliest(replace(seen))[1]
    assert doubt.cost < RIVAL_COST
    assert (doubt.sites, doubt.kinds) == ((corner, B), (Kind.START, Kind.CELL))
