import pytest

from vision.read.choices import Doubt, Draft, TooUnclearError, drafts
from vision.read.network import Kind

A, B, C = (0, 0), (0, 1), (0, 2)
FIRST = Draft(dict.fromkeys([A, B, C], Kind.CELL), frozenset({(B, C)}), frozenset())


def test_variations_come_cheapest_first_and_stop_at_the_limit():
    doubts = [Doubt(1, (A,), (Kind.NODE,)), Doubt(2, (A, B)), Doubt(4.5, (B,), (Kind.NODE,))]
    costs = [cost for cost, _ in drafts(FIRST, doubts, 5)]
    assert costs == pytest.approx([0, 1, 2, 2.4, 4.5, 4.9])


def test_too_many_variations_are_never_cut_short_in_silence():
    doubts = [Doubt(0.1, ((0, column),), (Kind.NODE,)) for column in range(20)]
    with pytest.raises(TooUnclearError):
        list(drafts(FIRST, doubts, 3))


def test_a_site_gets_one_answer_at_a_time():
    doubts = [Doubt(1, (A,), (Kind.NODE,)), Doubt(2, (A,), (Kind.BRIDGE,))]
    kinds = [draft.kinds[A] for _, draft in drafts(FIRST, doubts, 5)]
    assert kinds == [Kind.CELL, Kind.NODE, Kind.BRIDGE]


def test_a_cell_that_goes_takes_its_walls_with_it():
    _, (_, without) = drafts(FIRST, [Doubt(1, (C,), (Kind.NOTHING,))], 5)
    assert (set(without.kinds), without.walls) == ({A, B}, frozenset())


def test_a_warp_always_joins_the_outermost_cells_of_its_row():
    last, beyond = (0, 3), (0, 4)
    first = Draft(dict.fromkeys([A, B, C, last], Kind.CELL), frozenset(), frozenset({(A, last)}))
    doubts = [Doubt(1, (A,), (Kind.NOTHING,)), Doubt(2, (beyond,), (Kind.CELL,))]
    warps = [set(draft.warps) for _, draft in drafts(first, doubts, 2)]
    assert warps == [{(A, last)}, {(B, last)}, {(A, beyond)}]
