import cv2
import numpy as np
import pytest

from vision.read.board import Board
from vision.read.choices import RIVAL_COST
from vision.read.grid import STEPS, Grid
from vision.read.network import Kind, Scores
from vision.read.pairing import closest_pairs, pairings
from vision.read.plate import TILE

RED, BLUE, GREEN, WHITE = (230, 40, 40), (40, 90, 250), (40, 200, 90), (240, 240, 240)


def row_of(colours, captions="", noise=0):
    """A board of one row of discs, and their sites."""
    plate = np.zeros((TILE, TILE * len(colours), 3), np.uint8)
    rng = np.random.default_rng(0)
    for i, colour in enumerate(colours):
        x = TILE * i + TILE // 2
        cv2.circle(plate, (x, TILE // 2), 17, (colour + rng.normal(0, noise, 3)).tolist(), -1)
        cv2.putText(plate, captions[i : i + 1], (x - 8 + i % 2, 32), 0, 0.8, (0, 0, 0), 2)
    lettered = np.full((1, len(colours)), 5 if captions else -5)
    kinds = np.eye(len(Kind))[np.full(lettered.shape, Kind.NODE)]
    scores = Scores(*[None] * len(Scores._fields))._replace(kinds=kinds, lettered=lettered)
    grid = Grid("square", np.zeros(2), STEPS["square"] * TILE, (1, len(colours)))
    return Board(grid, plate, scores, plate.shape[1::-1]), [(0, i) for i in range(len(colours))]


def columns(pairs):
    return [(a[1], b[1]) for a, b in pairs]


def test_twins_are_paired_through_noise():
    (only,) = pairings(*row_of([RED, BLUE, GREEN, BLUE, RED, GREEN], noise=4), ())
    assert (columns(only.pairs), only.by_look) == ([(0, 4), (1, 3), (2, 5)], False)


def test_four_nodes_of_one_colour_give_all_three_rivals():
    found = pairings(*row_of([RED] * 4 + [BLUE, BLUE, GREEN, GREEN, WHITE, WHITE]), ())
    assert [pairing.cost for pairing in found] == pytest.approx([0, 0, 0], abs=0.1)


@pytest.mark.parametrize("captions", ["123213", "KXAXKA"])
def test_nodes_of_one_colour_are_paired_by_their_glyphs(captions):
    best = pairings(*row_of([WHITE] * 6, captions), ())[0]
    assert (columns(best.pairs), best.by_look) == ([(0, 4), (1, 3), (2, 5)], True)


def test_glyphs_settle_what_close_colours_leave_open():
    colours = [RED] * 4 + [BLUE, BLUE, GREEN, GREEN, WHITE, WHITE]
    best, *rivals = pairings(*row_of(colours, "ABBACCDDEE"), ())
    assert (columns(best.pairs)[:2], best.by_look) == ([(0, 3), (1, 2)], False)
    assert all(rival.cost > RIVAL_COST for rival in rivals)


def test_a_node_without_a_twin_spoils_the_pairing_but_not_the_other_pairs():
    board, nodes = row_of([RED, BLUE, GREEN, BLUE, RED])
    assert pairings(board, nodes, ()) == []
    assert columns(closest_pairs(board, nodes).pairs) == [(0, 4), (1, 3)]


def test_identical_marks_are_not_pairs():
    assert pairings(*row_of([WHITE] * 6), ()) == []
