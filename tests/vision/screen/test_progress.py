import random
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
import pytest

from fixtures.make_samples import sample
from fixtures.practice import scenes
from fixtures.practice.game import PracticeGame
from fixtures.practice.layout import top_row, under
from fixtures.practice.options import Options
from fixtures.renderer.random_looks import random_look
from fixtures.screenshots import render
from linepilot.recognition import read_and_solve
from solver.puzzle import border
from vision.screen.frames import around
from vision.screen.progress import Tracker

EVERY_GAME = pytest.mark.parametrize("kind", ["link", "fill", "zip"])


def steps(*lines):
    return {border(*step) for line in lines for step in pairwise(line)}


def tracked(kind, seed=0, **options):
    game = PracticeGame(Options(seed, (kind,), (6, 6), **options), 0)
    seen = read_and_solve(game.frame)
    return game, Tracker(game.frame, seen.reading, seen.solution.paths)


def drawn(game, *lines):
    for line in lines:
        game.board.press(line[0])
        for cell in line[1:]:
            game.board.enter(cell)
    game.tick(0)
    return game.frame


def all_but_the_last_step(tracker):
    *others, last = sorted(tracker.paths, key=len)
    return [*others, last[:-1]], last


@EVERY_GAME
def test_lines_of_most_styles_are_followed_to_their_end(kind):
    level, right = sample(kind), 0
    puzzle, path = level.reading.puzzle, max(level.solution.paths, key=len)
    line = path[: max(i for i in range(7) if path[i] not in puzzle.checkpoints) + 1]
    for seed in range(60):
        look = random_look(random.Random(seed), puzzle, drawn=True)
        blank, shot = (
            render(random.Random(1), puzzle, level.solution, look, lines, width=400)
            for lines in ((), (line,))
        )
        tracker = Tracker(blank.pixels, blank.reading, level.solution.paths)
        progress = tracker.progress(shot.pixels, blank.pixels)
        right += progress.drawn - progress.assumed == steps(line)
    assert right >= 48


@EVERY_GAME
@pytest.mark.parametrize("tints", [False, True])
def test_a_line_one_step_short_is_not_taken_for_whole(kind, tints):
    game, tracker = tracked(kind, tints=tints)
    lines, last = all_but_the_last_step(tracker)
    begun = drawn(game, last[:4])
    progress = tracker.progress(drawn(game, *lines), begun)
    assert steps(last[-2:]) <= progress.absent | progress.assumed
    assert progress.drawn >= steps(*lines)


@EVERY_GAME
@pytest.mark.parametrize("blur", [0.1, 5])
def test_the_last_step_is_seen_through_a_veil(kind, blur):
    game, tracker = tracked(kind)
    lines, last = all_but_the_last_step(tracker)
    before, after = drawn(game, *lines), drawn(game, last)
    for frame, is_whole in (before, False), (after, True):
        progress = tracker.progress(cv2.GaussianBlur(frame // 4 + 10, (0, 0), blur), before)
        assert (progress.view, progress.drawn == steps(*tracker.paths)) == ("veiled", is_whole)


@EVERY_GAME
def test_an_advert_or_another_level_is_no_finished_board(kind):
    game, tracker = tracked(kind, tints=True)
    others = [
        PracticeGame(Options(1, (other,), (6, 6)), 0).frame for other in ("fill", "zip", "link")
    ]
    for before in tracker.first, drawn(game, *all_but_the_last_step(tracker)[0]):
        for frame in [scenes.advert(game.options.size, 1), np.rot90(before), *others]:
            progress = tracker.progress(frame, before)
            assert progress.view != "veiled"
            assert progress.view != "clear" or progress.strange


@EVERY_GAME
def test_a_toast_over_the_head_is_no_line(kind):
    game, tracker = tracked(kind)
    lines, last = all_but_the_last_step(tracker)
    before = drawn(game, *lines)
    game.show_panel(under(game.layout, last[-2]), 1)
    progress = tracker.progress(drawn(game), before)
    assert last[-1] in progress.strange
    assert steps(last[-2:]).isdisjoint(progress.drawn)


def test_a_row_that_comes_into_view_is_noticed():
    game = PracticeGame(Options(0, ("fill",), (6, 6)), 0)
    whole, seen = game.frame, read_and_solve(game.frame)
    game.show_panel(top_row(game.layout, game.options.size), 1)
    hidden, puzzle = drawn(game), seen.reading.puzzle
    cells = {(r - 1, c): at for (r, c), at in seen.reading.centres.items() if r}
    part = type(puzzle)("fill", puzzle.height - 1, puzzle.width, frozenset(cells))
    reading = type(seen.reading)(part, cells, seen.reading.pitch, (), seen.reading.size)
    assert Tracker(hidden, reading, ()).progress(whole, hidden).view == "grown"


def test_even_one_cell_that_comes_into_view_is_noticed():
    whole = PracticeGame(Options(0, ("fill",), (6, 6)), 0).frame
    reading, hidden = read_and_solve(whole).reading, whole.copy()
    centres = dict(reading.centres)
    at = centres.pop(min(centres.keys() - {reading.puzzle.start}))
    around([at], reading.pitch / 2).cut(hidden)[:] = 90
    part = replace(
        reading, puzzle=replace(reading.puzzle, cells=frozenset(centres)), centres=centres
    )
    assert Tracker(hidden, part, ()).progress(whole, hidden).view == "grown"


def test_a_line_that_was_still_fading_in_is_the_same_line():
    game, tracker = tracked("fill", tints=True)
    (path,) = tracker.paths
    fading = cv2.addWeighted(tracker.first, 0.6, drawn(game, path[:3]), 0.4, 0)
    assert tracker.progress(drawn(game, path[2:12]), fading).drawn == steps(path[:12])


def test_a_level_whose_gaps_run_through_every_cell_is_no_line():
    game, tracker = tracked("fill", tints=True)
    begun = drawn(game, tracker.paths[0][:4])
    for share in 0.15, 0.2, 0.25, 0.3:
        other = np.roll(tracker.first, round(share * game.layout.pitch), 0)
        progress = tracker.progress(other, begun)
        assert len(progress.drawn) < len(tracker.paths[0]) - 1, share
