import random

import pytest

from fixtures.puzzles import random_fill, random_zip
from solver.parse import from_object
from solver.resume import resumed
from solver.rules import broken_rule


@pytest.mark.parametrize("seed", range(24))
def test_the_stroke_begins_with_the_line_and_then_the_tinted_cells(seed):
    rng = random.Random(seed)
    puzzle, known = (
        random_zip(rng, 5, 5, numbers=rng.randint(2, 7), walls=4)
        if seed % 2
        else random_fill(rng, 5, 5, fixed_end=seed % 4 == 0)
    )
    begun = known.paths[0][: rng.randint(1, len(puzzle.cells))]
    line = begun[: rng.randint(1, len(begun))]
    solution = resumed(puzzle, line, frozenset(begun[len(line) :]), [line[-1], begun[-1]], 30)
    assert broken_rule(puzzle, solution) is None
    assert solution.paths[0][: len(line)] == line
    assert set(solution.paths[0][: len(begun)]) == set(begun)


def test_cells_that_cut_the_board_in_two_lead_nowhere():
    puzzle = from_object({"game": "fill", "rows": [".S.", "...", "..."]})
    tinted = frozenset({(1, 1), (2, 1)})
    assert resumed(puzzle, ((0, 1),), tinted, [(0, 1), *sorted(tinted)], 30) is None


def test_a_line_that_reaches_the_goal_too_soon_leads_nowhere():
    puzzle = from_object({"game": "fill", "rows": ["S.E", "...", "..."]})
    assert resumed(puzzle, ((0, 0), (0, 1), (0, 2)), frozenset(), [(0, 2)], 30) is None
