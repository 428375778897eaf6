from itertools import islice

import pytest

from fixtures.reader_trials import scored_board
from vision.read.layouts import Doubt, Layout, layouts, likeliest_layout
from vision.read.network import Game, Kind

A, B, C = (0, 0), (0, 1), (0, 2)
FIRST = Layout(dict.fromkeys([A, B, C], Kind.CELL), frozenset({(B, C)}), frozenset())


def test_every_variation_comes_once_and_the_cheapest_first():
    doubts = [
        Doubt(1, {A: Kind.NODE}),
        Doubt(2, walls=frozenset({(A, B)})),
        Doubt(4.5, {B: Kind.NODE}),
    ]
    costs = [cost for cost, _ in layouts(FIRST, doubts)]
    assert costs == pytest.approx([0, 1, 2, 3, 4.5, 5.5, 6.5, 7.5])


def test_mixes_of_cheap_doubts_do_not_crowd_out_a_dearer_one():
    first = Layout({(0, column): Kind.CELL for column in range(9)}, frozenset(), frozenset())
    doubts = [Doubt(0.1 if site[1] < 8 else 1, {site: Kind.NODE}) for site in first.kinds]
    tried = [layout.sites(Kind.NODE) for _, layout in islice(layouts(first, doubts), 10)]
    assert ((0, 8),) in tried


def test_a_site_gets_one_answer_at_a_time():
    doubts = [Doubt(1, {A: Kind.NODE}), Doubt(2, {A: Kind.BRIDGE})]
    kinds = [layout.kinds[A] for _, layout in layouts(FIRST, doubts)]
    assert kinds == [Kind.CELL, Kind.NODE, Kind.BRIDGE]


def test_a_cell_that_goes_takes_its_walls_with_it():
    _, (_, without) = layouts(FIRST, [Doubt(1, {C: Kind.NOTHING})])
    assert (set(without.kinds), without.walls) == ({A, B}, frozenset())


def test_a_warp_always_joins_the_outermost_cells_of_its_row():
    last, beyond = (0, 3), (0, 4)
    first = Layout(dict.fromkeys([A, B, C, last], Kind.CELL), frozenset(), frozenset({(A, last)}))
    doubts = [Doubt(1, {A: Kind.NOTHING}), Doubt(2, {beyond: Kind.CELL})]
    warps = [set(layout.warps) for _, layout in islice(layouts(first, doubts), 3)]
    assert warps == [{(A, last)}, {(B, last)}, {(A, beyond)}]


@pytest.mark.parametrize("alike, cost", [(True, 1), (False, 3)])
def test_sites_that_look_alike_are_one_doubt(alike, cost):
    board, grey = scored_board(4, 4), [(1, 1), (2, 3), (4, 2)]
    for number, site in enumerate(grey, 1):
        board.scores.kinds[site][[Kind.CELL, Kind.NOTHING]] = -0.31, -1.31
        board.scores.looks[site] = 9 if alike else 9 * number
    found = layouts(*likeliest_layout(board, Game.FILL))
    as_holes = (each for each, layout in found if layout.kinds.keys().isdisjoint(grey))
    assert next(as_holes) == pytest.approx(cost)


def test_walls_that_are_all_faint_are_one_doubt():
    board = scored_board(4, 4)
    board.scores.walls[1:4, 2, 0] = -1
    found = layouts(*likeliest_layout(board, Game.FILL))
    assert next(cost for cost, layout in found if len(layout.walls) == 3) == pytest.approx(1)


def test_of_cells_that_look_alike_the_two_likeliest_nodes_are_one_doubt():
    board = scored_board(3, 3)
    for site, cost in {(1, 1): 7, (1, 3): 3, (3, 1): 5, (3, 3): 7}.items():
        board.scores.kinds[site][Kind.NODE] = -cost
    _, doubts = likeliest_layout(board, Game.LINK)
    (both,) = (doubt for doubt in doubts if doubt.sites == {(1, 3), (3, 1)})
    assert both.cost == pytest.approx(4, abs=0.01)
