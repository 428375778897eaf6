import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageSequence

from solver.parse import from_object
from solver.puzzle import Hint
from solver.solve import solve
from vision.render.animation import animate
from vision.render.overlay import draw_solution
from vision.render.plain_board import draw_board


def fill(rows):
    puzzle = from_object({"game": "fill", "rows": rows})
    return *draw_board(puzzle), solve(puzzle).solution


def frames(data):
    each = ImageSequence.Iterator(Image.open(io.BytesIO(data)))
    return [np.array(frame.convert("RGB"), int) for frame in each]


def test_each_frame_is_a_step_nearer_to_the_overlay():
    board = fill(["S..", "..."])
    final = draw_solution(*board)
    misses = [np.abs(frame - final).mean() for frame in frames(animate(*board))]
    assert len(misses) == 6
    assert misses == sorted(misses, reverse=True)
    assert misses[-1] < 2


def test_a_hint_ends_it_early():
    *picture, solution = fill(["S..", "..."])
    assert len(frames(animate(*picture, solution, Hint((solution.paths[0][:3],))))) == 3


def test_a_long_stroke_takes_several_steps_a_frame():
    assert len(frames(animate(*fill(["S" + "." * 99])))) == 40


def test_a_longer_stroke_lasts_longer():
    def seconds(cells):
        gif = Image.open(io.BytesIO(animate(*fill(["S" + "." * cells]))))
        return sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) / 1000

    assert seconds(160) - seconds(60) == pytest.approx(100 * 0.16, abs=1)


def test_a_huge_picture_is_shrunk():
    _, reading, solution = fill(["S."])
    pixels = np.zeros((4000, 4000, 3), np.uint8)
    data = animate(pixels, replace(reading, size=(4000, 4000)), solution)
    assert Image.open(io.BytesIO(data)).size == (2000, 2000)
