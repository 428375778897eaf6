import random

import pytest

from fixtures.puzzles import random_fill, random_zip
from solver.parse import from_object
from solver.resume import resumed
from solver.rules import broken_rule


@pytest.mark.parametrize("seed", range(24))
def test_the_stroke_begins_with_the_cells_that_were_passed(seed):
    rng = random.Random(seed)
    puzzle, known = (
        random_zip(rng, 5, 5, numbers=rng.randint(2, 7), walls=4)
        if seed % 2
        else random_fill(rng, 5, 5, fixed_end=seed % 4 == 0)
    )
    begun = known.paths[0][: rng.randint(1, len(puzzle.cells))]
    solution = resumed(puzzle, frozenset(begun), [begun[0], begun[-1]], 30)
    assert broken_rule(puzzle, solution) is None
    assert set(solution.paths[0][: len(begun)]) == set(begun)


def test_cells_that_cut_the_board_in_two_lead_nowhere():
    puzzle = from_object({"game": "fill", "rows": [".S.", "...", "..."]})
    passed = frozenset({(0, 1), (1, 1), (2, 1)})
    assert resumed(puzzle, passed, sorted(passed), 30) is None
