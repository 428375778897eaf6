"""Camera photos, and sheets with several boards."""

import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from fixtures.judge import fault
from fixtures.make_samples import NIGHT, sample
from fixtures.puzzles import random_link
from fixtures.screenshots import render
from fixtures.sheets import photo_of, sheet
from linepilot.recognition import read_and_solve
from linepilot.sheets import read_all
from vision.read.grid import Grid, fitted
from vision.screen.tiles import Tiling


def test_a_slanted_grid_is_fitted_moved_and_inverted():
    grid = Grid(
        "square",
        np.array([90, 40]),
        np.array([[50, -9], [12, 47]]),
        (0, 0),
        np.array([0.02, -0.01]),
    )
    sites = np.argwhere(np.ones((6, 7)))
    points = grid.centres(sites)
    found = fitted("square", sites, points).around(sites + 2, 0)
    assert found.centres(sites - 2) == pytest.approx(points, abs=0.01)
    assert found.sites_at(points) == pytest.approx(sites - 2, abs=0.001)
    assert not fitted("square", sites, sites[:, ::-1] * 40.0).is_slanted


@pytest.mark.parametrize("name", ["link", "fill", "zip", "hex"])
def test_photos_at_any_turn_and_slant_are_solved(name):
    if name == "hex":
        level = random_link(random.Random(0), 6, 6, lattice="hex-odd-cols-down")
        shot = render(random.Random(0), *level, NIGHT)
    else:
        shot = sample(name)
    photos = [photo_of([shot], seed, most_turn=14 if name == "hex" else 40)[0] for seed in range(5)]
    answers = [(photo, read_and_solve(photo.pixels)) for photo in photos]
    faults = [fault(p.reading, seen.reading, seen.solution) for p, seen in answers if seen.solution]
    assert faults in ([None] * 4, [None] * 5)


def test_play_follows_the_cells_of_a_slanted_board():
    (photo,) = photo_of([sample("link")], 2)
    tiling = Tiling(photo.pixels, photo.reading)
    centres = tiling.grid.centres([tiling.sites[cell] for cell in photo.reading.centres])
    assert tiling.grid.is_slanted
    assert centres == pytest.approx(np.array(list(photo.reading.centres.values())), abs=0.5)


@pytest.mark.parametrize("photographed", [False, True])
def test_every_board_of_a_sheet_is_solved_in_reading_order(cli, photographed):
    boards = photo_of(sheet(2, 4), 1) if photographed else sheet(2, 4)
    Image.fromarray(boards[0].pixels).save("sheet.png")
    (one,) = cli("solve", "--json", "sheet.png").answers
    assert "has 4 boards, and this is number 1" in one["message"]

    every = cli("solve", "--json", "--every-board", "sheet.png")
    assert (every.exit_code, every.answers[0]["puzzle"]) == (0, one["puzzle"])
    assert cli("annotate", "--every-board", "sheet.png").stdout == "sheet-solved.png\n"
    drawn = np.asarray(Image.open("sheet-solved.png").convert("RGB"))
    for board, answer in zip(boards, every.answers, strict=True):
        for path in answer["paths"]:
            true = [board.reading.centres[tuple(cell)] for cell in path["cells"]]
            assert np.abs(np.subtract(path["points"], true)).max() < 0.15 * board.reading.pitch
        x, y = np.mean(path["points"][1:3], axis=0).astype(int)
        assert "#{:02x}{:02x}{:02x}".format(*drawn[y, x]) == path["colour"]


def test_the_paint_over_a_board_that_was_read_is_no_further_board():
    pixels = sheet(0, 2)[0].pixels
    first = read_and_solve(pixels)
    assert first.solution
    assert len(read_all(pixels, lambda *_, **__: first, 60, surely=True)) == 1


def test_the_captions_that_are_left_of_a_sheet_are_no_board():
    boards = sheet(9, 6)
    seen = read_and_solve(boards[0].pixels, besides=[board.reading for board in boards])
    assert seen.solution is None


@pytest.mark.parametrize("seed, count", [(5, 4), (5, 6)], ids=["on one lattice", "small cells"])
def test_no_board_of_a_sheet_is_joined_to_its_neighbour_or_taken_for_an_advert(seed, count):
    boards = sheet(seed, count)
    found = read_all(boards[0].pixels, read_and_solve, 60, surely=True)
    for board, seen in zip(boards, found, strict=True):
        assert fault(board.reading, seen.reading, seen.solution) is None


def test_a_board_around_one_that_was_read_is_no_further_board():
    pixels = sheet(0, 2)[0].pixels
    first = read_and_solve(pixels)
    centres = first.reading.centres
    x, y = centres[0, 0]
    spread = {cell: (4 * a - 3 * x, 4 * b - 3 * y) for cell, (a, b) in centres.items()}
    answers = iter([first, replace(first, reading=replace(first.reading, centres=spread))])
    assert read_all(pixels, lambda *_, **__: next(answers), 60, surely=True) == [first]
