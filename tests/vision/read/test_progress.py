import random
from dataclasses import replace
from itertools import pairwise

import pytest

from fixtures.make_samples import DAY, NIGHT, PAPER, sample
from fixtures.screenshots import covered, render
from solver.puzzle import border
from vision.read.progress import read_progress

LOOKS = {"link": NIGHT, "fill": DAY, "zip": PAPER}


@pytest.mark.parametrize("name", LOOKS)
def test_it_sees_how_far_a_line_has_come(name):
    blank = sample(name)
    line, puzzle = max(blank.solution.paths, key=len)[:6], blank.reading.puzzle
    shot = render(random.Random(1), puzzle, blank.solution, LOOKS[name], (line,), width=540)
    progress = read_progress(shot.pixels, shot.reading)
    assert progress.steps == {border(*step) for step in pairwise(line)}
    assert (progress.painted, progress.hidden, progress.same_level) == (set(line), set(), True)


def test_cells_under_a_notification_are_hidden_and_the_level_is_still_the_same():
    shot = covered(sample("link"), "notification", seed=1)
    progress = read_progress(shot.pixels, shot.reading)
    assert (0, 3) in progress.hidden
    assert (7, 3) not in progress.hidden
    assert progress.same_level


def test_other_nodes_on_the_same_cells_are_another_level():
    shot = sample("link")
    puzzle = replace(shot.reading.puzzle, pairs=shot.reading.puzzle.pairs[1:])
    assert not read_progress(shot.pixels, replace(shot.reading, puzzle=puzzle)).same_level
