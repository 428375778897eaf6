import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from fixtures.make_samples import NIGHT, PAPER
from fixtures.puzzles import random_link
from fixtures.reader_trials import link, typed, wins
from fixtures.renderer.looks import Face
from fixtures.screenshots import render
from linepilot.recognition import read_and_solve
from solver.write import to_object


@pytest.mark.parametrize(
    "kinds",
    [
        {"walls": 6},
        {"holes": 4},
        {"bridges": 2},
        {"warps": 3},
        {"lattice": "hex-odd-cols-down", "walls": 4},
        {"lattice": "hex-odd-cols-up"},
        {"lattice": "hex-odd-rows-right"},
        {"lattice": "hex-odd-rows-left"},
        {"holes": 2, "walls": 3, "bridges": 1, "warps": 2},
    ],
    ids=str,
)
def test_each_kind_of_board_is_read_exactly(kinds):
    shot = link(replace(NIGHT, rim="wall"), **kinds)
    assert replace(wins(shot).reading.puzzle, cover=None) == shot.reading.puzzle


@pytest.mark.parametrize(
    "style",
    [
        {"node": Face(body="hollow")},
        {"node": Face("square", 0.39)},
        {"node": Face("cell", 0.44)},
        {"node": Face("cell", 0.44), "caption": "letters"},
        {"node": Face("none", emblem="sprite")},
        {"node": Face(trim="outline")},
        {"node": Face(size=0.2)},
        {"rim": "none"},
        {"seam": (26, 29, 40)},
        {"backdrop": "glow"},
        {"backdrop": "gradient"},
        {"backdrop": "texture"},
        {"cells": "chequered", "floor": (60, 64, 80)},
        {"cells": "dots", "floor": (110, 114, 130), "gap": 0.8, "rounding": 0.5},
    ],
    ids=str,
)
def test_link_in_other_styles(style):
    wins(link(replace(NIGHT, **style)))


def test_plain_link_needs_no_mark_network(monkeypatch):
    monkeypatch.delattr("vision.read.network.score_marks")
    wins(link())


def test_greys_and_near_twins_are_paired():
    colours = [(v, v, v) for v in (90, 130, 170, 210, 250)] + [(250, 40, 40), (250, 80, 40)] * 2
    wins(link(replace(NIGHT, colours=tuple(colours))))


@pytest.mark.parametrize(
    "style",
    [{"tint": 0.5}, {"tint": 0, "trail": Face("square", 0.2)}],
    ids=["tinted cells", "beads"],
)
def test_link_is_solved_where_its_lines_show_no_order(style):
    rng = random.Random(1)
    puzzle, solution = random_link(rng, 6, 6)
    look = replace(NIGHT, line="none", **style)
    wins(render(rng, puzzle, solution, look, solution.paths[:3], width=600))


def test_the_tip_of_a_wrong_line_is_not_a_node():
    wrong = ((0, 0), (0, 1), (1, 1))
    shot = typed("A...B", "..C..", ".B...", "...AC", drawn=(wrong,))
    reading = wins(shot).reading
    assert to_object(reading.puzzle)["rows"] == ["A...B", "..C..", ".B...", "...AC"]
    assert reading.drawn == (wrong,)


def test_pairs_that_cannot_cover_the_board_are_joined_and_that_is_said():
    shot = typed(
        "A.A..", ".....", "B.B..", "C.C..", walls=[[0, 3, 0, 4], [0, 4, 1, 4]], cover=False
    )
    assert "cells left empty" in wins(shot).message
    assert wins(shot, cover="ignore").message == ""
    assert read_and_solve(shot.pixels, cover="require").status == "unsure"


def test_a_window_s_edges_do_not_make_warps():
    shot = link()
    image = Image.fromarray(shot.pixels)
    (left, _), (right, _), half = shot.reading.centres[0, 0], shot.reading.centres[0, 5], 0.5
    for x in (left - half * shot.reading.pitch, right + half * shot.reading.pitch):
        ImageDraw.Draw(image).line([(x, 0), (x, image.height)], "white", 7)
    assert not wins(replace(shot, pixels=np.asarray(image))).reading.puzzle.warps


@pytest.mark.parametrize("caption", ["digits", "letters"])
def test_printed_numberlink_may_leave_cells_empty(monkeypatch, caption):
    monkeypatch.setattr("linepilot.recognition.ENOUGH", 0.5)  # so few numbers may also be a Zip
    look = replace(PAPER, node=Face("none"), caption=caption, colours=((0, 0, 0),) * 3)
    shot = typed("A.A..", ".....", "B.B..", "C.C..", look=look, walls=[[0, 3, 0, 4], [0, 4, 1, 4]])
    seen = read_and_solve(shot.pixels)
    assert (seen.status, seen.reading.puzzle.pairs) == ("solved", shot.reading.puzzle.pairs)
    assert read_and_solve(shot.pixels, cover="require").status == "unsure"
