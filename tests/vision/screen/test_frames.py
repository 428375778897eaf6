import numpy as np
import pytest

from fixtures.make_samples import sample
from fixtures.practice import scenes
from fixtures.practice.game import PracticeGame
from fixtures.practice.options import Options
from vision.screen.frames import (
    PixelBox,
    around,
    brightness,
    changed_area,
    changed_share,
    is_black,
    is_new,
    shows_through,
)

GREY = np.full((1000, 700, 3), 100, np.uint8)


def marked(box, colour):
    pixels = GREY.copy()
    box.cut(pixels)[:] = colour
    return pixels


@pytest.mark.parametrize("colour", [(200, 100, 100), (100, 100, 0)])
def test_a_change_in_any_channel_is_measured_where_asked(colour):
    after = marked(PixelBox(300, 300, 390, 360), colour)
    assert changed_area(GREY, after) == 90 * 60
    assert changed_area(GREY, after, PixelBox(0, 0, 300, 300)) == 0
    assert changed_share(GREY, after, PixelBox(300, 300, 480, 360)) == 0.5


def test_video_noise_is_no_change_and_a_new_size_is_all_change():
    noise = np.random.default_rng(0).integers(-8, 9, GREY.shape)
    assert changed_area(GREY, (GREY + noise).astype(np.uint8)) == 0
    assert changed_area(GREY, GREY[:500]) == 500 * 700


def test_a_dimmed_picture_is_the_same_and_another_colour_is_something_else():
    spot, area = PixelBox(20, 20, 60, 60), PixelBox(0, 0, 100, 100)
    red = marked(spot, (250, 0, 0))
    assert not is_new(red, red // 3 + 40, area)
    assert is_new(red, marked(spot, (0, 0, 250)), area)
    assert is_new(red, GREY, area)


def test_a_box_does_not_wrap_round_the_edge():
    assert around([(3, 40), (20, 50)], 10) == PixelBox(0, 30, 31, 61)


def test_one_bright_dot_is_not_a_black_screen():
    pixels = np.full((9, 9, 3), 2, np.uint8)
    assert is_black(pixels)
    pixels[4, 4, 2] = 80
    assert not is_black(pixels)


@pytest.mark.parametrize("kind", ["link", "fill"])
def test_a_level_shows_through_a_dialog_and_not_through_an_advert(kind):
    level = PracticeGame(Options(kinds=(kind,)), 0).frame
    assert shows_through(level, scenes.win(level, "dialog"))
    assert not shows_through(level, scenes.advert(Options().size, 3))


def test_a_dimmed_board_is_dim_even_where_a_bright_advert_overlaps_it():
    shot = sample("link")
    dimmed = shot.pixels // 3
    around([shot.reading.centres[0, 0]], shot.reading.pitch).cut(dimmed)[:] = 255
    ratio = brightness(dimmed, shot.reading) / brightness(shot.pixels, shot.reading)
    assert ratio == pytest.approx(1 / 3, abs=0.05)
