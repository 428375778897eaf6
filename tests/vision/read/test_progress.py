import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageDraw

from fixtures.make_samples import DAY, NIGHT, PAPER, sample
from fixtures.practice.game import PracticeGame
from fixtures.practice.layout import top_row, under
from fixtures.practice.options import Options
from fixtures.renderer.looks import Face
from fixtures.screenshots import covered, render
from linepilot.recognition import read_and_solve
from solver.puzzle import border
from vision.read.progress import read_progress

LOOKS = {"link": NIGHT, "fill": DAY, "zip": PAPER}


@pytest.mark.parametrize("name", LOOKS)
def test_it_sees_how_far_a_line_has_come(name):
    level = sample(name)
    line, puzzle = max(level.solution.paths, key=len)[:6], level.reading.puzzle
    blank, shot = (
        render(random.Random(1), puzzle, level.solution, LOOKS[name], lines, width=540)
        for lines in ((), (line,))
    )
    progress = read_progress(shot.pixels, blank.reading, blank.pixels)
    assert progress.steps == {border(*step) for step in pairwise(line)}
    assert progress.painted | {line[0]} == set(line)
    assert progress.untouched.isdisjoint(line[1:])
    assert len(progress.untouched) > len(puzzle.cells) / 2
    assert (progress.hidden, progress.same_level, progress.has_grown) == (set(), True, False)
    assert read_progress(shot.pixels, shot.reading, shot.pixels).steps == progress.steps


def test_a_line_that_fills_whole_cells_is_paint_and_not_more_nodes():
    level = sample("link")
    look = replace(NIGHT, node=Face("cell", 0.44))
    blank = render(random.Random(1), level.reading.puzzle, level.solution, look, width=540)
    reading, image = blank.reading, Image.fromarray(blank.pixels)
    pair, path = max(enumerate(level.solution.paths), key=lambda each: len(each[1]))
    for cell in path[1:-1]:
        corners = np.add(reading.centres[cell], [[-0.49 * reading.pitch], [0.49 * reading.pitch]])
        ImageDraw.Draw(image).rectangle(corners.ravel().tolist(), reading.colours[pair])
    progress = read_progress(np.asarray(image), reading, blank.pixels)
    assert (progress.painted, progress.same_level) == (set(path[1:-1]), True)


def test_cells_under_a_notification_are_hidden_and_the_level_is_still_the_same():
    blank = sample("link")
    shot = covered(blank, "notification", seed=1)
    progress = read_progress(shot.pixels, blank.reading, blank.pixels)
    assert (0, 3) in progress.hidden
    assert (7, 3) not in progress.hidden
    assert progress.same_level


@pytest.mark.parametrize("kind", ["link", "fill", "zip"])
def test_another_level_in_the_same_place_is_not_the_same(kind):
    first, other = (PracticeGame(Options(seed, (kind,), (6, 6)), 0).frame for seed in (0, 1))
    reading = read_and_solve(first).reading
    assert read_progress(first, reading, first).same_level
    assert not read_progress(other, reading, first).same_level
    assert not read_progress(np.rot90(first), reading, first).same_level


def test_a_row_that_a_banner_had_hidden_is_noticed():
    game = PracticeGame(Options(3, ("fill",), (5, 6)), 0)
    whole = game.frame
    game.show_panel(top_row(game.layout, game.options.size), 1)
    game.tick(0)
    assert read_progress(whole, read_and_solve(game.frame).reading, game.frame).has_grown


def test_a_plain_panel_on_a_drawn_board_is_a_cover_and_not_more_cells():
    game = PracticeGame(Options(0, ("fill",), (5, 6)), 0)
    first, seen = game.frame, read_and_solve(game.frame)
    path = seen.solution.paths[0]
    game.board.press(path[0])
    for cell in path[1:-1]:
        game.board.enter(cell)
    game.show_panel(under(game.layout, path[-2]), 1)
    game.tick(0)
    progress = read_progress(game.frame, seen.reading, first)
    assert (progress.has_grown, path[-2] in progress.hidden) == (False, True)
