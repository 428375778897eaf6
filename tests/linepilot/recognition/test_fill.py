from dataclasses import replace
from time import perf_counter

import numpy as np
import pytest
from PIL import Image, ImageFilter

from fixtures.judge import fault
from fixtures.make_samples import DAY, PAPER
from fixtures.reader_trials import TILED, fill, typed, wins
from fixtures.renderer.looks import Face
from linepilot.recognition import read_and_solve
from linepilot.weighing import choose, solvable
from vision.read.costs import SERIOUS
from vision.read.finding import find_boards
from vision.read.guesses import first_sight
from vision.read.network import Game


@pytest.mark.parametrize(
    "style",
    [
        {"start": Face("cell"), "goal": Face("cell"), "words": ("S", "E")},
        {"start": Face(), "goal": Face("none", emblem="ring")},
        {"finish": "shaded"},
        {"start": Face("square", 0.3)},
        {"start": Face("square", 0.3), "holes": "on-floor", "hole": Face("cell", emblem="cross")},
        {
            "start": Face("cell"),
            "goal": Face("none", emblem="star"),
            "cells": "discs",
            "rounding": 0.5,
        },
    ],
    ids=str,
)
def test_fill_with_a_fixed_end_in_other_styles(style):
    shot = fill(replace(DAY, line="pipe", **style), fixed_end=True)
    assert wins(shot).reading.puzzle == shot.reading.puzzle


LINE_STYLES = {
    "stretching creature": DAY,
    "pipe": TILED,
    "glow": replace(TILED, line="glow"),
    "tinted cells": replace(TILED, line="none", tint=0.45, words=("S", "E")),
    "beads": replace(TILED, line="none", trail=Face(size=0.18), words=("S", "E")),
    "step numbers": replace(TILED, line="none", tint=0.45, steps="corner", words=("S", "E")),
    "arrows": replace(TILED, line="none", tint=0.45, steps="arrows", words=("S", "E")),
    "numbered cells, the last in another colour": replace(
        TILED, line="none", tint=0.45, steps="middle", head=Face("cell", 0.44), words=("S", "E")
    ),
    "mascot as its head": replace(DAY, line="pipe", tint=0.4),
}


@pytest.mark.parametrize("style", ["stretching creature", "pipe"])
@pytest.mark.parametrize("length", [2, 9, 20])
def test_a_drawn_stroke_starts_at_its_tail(style, length):
    shot = fill(LINE_STYLES[style], drawn=length)
    reading = read_and_solve(shot.pixels).reading
    assert (reading.puzzle, reading.drawn) == (shot.reading.puzzle, shot.reading.drawn)


@pytest.mark.parametrize("style", LINE_STYLES)
def test_the_solution_goes_on_from_a_line_of_any_style(monkeypatch, style):
    # A start at the line's other tip stays a rival.
    monkeypatch.setattr("linepilot.recognition.ENOUGH", 0.5)
    shot = fill(LINE_STYLES[style], drawn=9)
    seen = wins(shot)
    assert set(seen.solution.paths[0][:9]) == set(shot.reading.drawn[0])
    assert seen.reading.drawn == (seen.solution.paths[0][:9],)


def test_pale_blocks_beside_a_vivid_stroke_are_never_overlooked():
    shot = fill(replace(DAY, floor=(226, 224, 220)), drawn=len(fill(DAY).reading.centres) - 1)
    blurred = Image.fromarray(shot.pixels).filter(ImageFilter.GaussianBlur(3))
    seen = read_and_solve(np.asarray(blurred))
    assert seen.solution is None or not fault(shot.reading, seen.reading, seen.solution)
    assert seen.status != "no-board"


@pytest.mark.parametrize("number, fits", [("0", True), ("1", True), ("7", False)])
def test_a_start_may_show_the_number_of_the_first_step_and_no_other(number, fits):
    board = next(find_boards(fill(replace(TILED, words=(number, ""))).pixels))
    sight, _ = first_sight(board, Game.FILL)
    assert (sight.cost < SERIOUS) == fits


def test_walls_are_read_in_fill():
    look = replace(PAPER, colours=((60, 170, 90),) * 2)
    shot = typed(
        "S...", "....", "....", "....", game="fill", look=look, walls=[[0, 0, 0, 1], [1, 2, 2, 2]]
    )
    assert wins(shot).reading.puzzle == shot.reading.puzzle


def test_fill_without_a_start_is_solved_if_it_is_plainly_a_level():
    shot = typed(".....", ".#...", "....#", "#....", "#..#.", game="fill", look=DAY)
    assert wins(shot).reading.puzzle == shot.reading.puzzle


def tinted_by_a_mascot(line):
    rows = "#....#", "......", "S.....", "......", ".....#"
    return typed(*rows, game="fill", look=replace(DAY, line="none", tint=0.6), drawn=(line,))


def test_tinted_cells_whose_start_does_not_show_are_gone_on_from():
    line = (2, 0), (1, 0), (1, 1), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (3, 1)
    seen = read_and_solve(tinted_by_a_mascot(line).pixels)
    assert seen.status == "solved", seen.message
    begun = seen.solution.paths[0][: len(line)]
    assert (set(begun), begun[-1]) == (set(line), line[-1])
    assert seen.reading.drawn == (begun,)


def test_a_start_that_does_not_show_is_not_made_up_when_the_line_is_stuck():
    line = (2, 0), (1, 0), (1, 1), (2, 1), (2, 2), (1, 2), (1, 3), (1, 4), (2, 4)
    seen = read_and_solve(tinted_by_a_mascot(line).pixels)
    assert seen.status == "unsure" or seen.reading.puzzle.start == line[0]


def test_a_stuck_line_whose_start_does_not_show_is_a_rival_that_no_stroke_wins(monkeypatch):
    monkeypatch.setattr("vision.read.critic.score_guess", lambda _: 0)
    line = (2, 0), (1, 0), (1, 1), (2, 1), (2, 2), (1, 2), (1, 3), (1, 4), (2, 4)
    board = next(find_boards(tinted_by_a_mascot(line).pixels))
    found = solvable(board, {Game.OPEN_FILL: 0, Game.FILL: 0}, None, perf_counter() + 60)
    assert choose(found).lost > 0.25
    assert choose([each for each in found if not each.reading.puzzle.start]) is None


def test_a_blank_grid_is_a_level_only_when_fill_is_asked_for():
    shot = typed(*["...."] * 4, game="fill", look=DAY)
    assert "--game fill" in read_and_solve(shot.pixels).message
    assert wins(shot, game="fill").reading.puzzle == shot.reading.puzzle


@pytest.mark.parametrize("colour", [(60, 60, 60), (230, 30, 30), (40, 90, 220)])
def test_holes_are_known_by_being_alike_and_not_by_their_colour(colour):
    look = replace(TILED, holes="on-floor", obstacle=colour, colours=((40, 190, 90),) * 2)
    shot = typed("S.....", "....#.", ".##...", "......", "......", "#.....", game="fill", look=look)
    assert read_and_solve(shot.pixels).reading.puzzle == shot.reading.puzzle
