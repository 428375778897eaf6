import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from PIL import Image

from fixtures.judge import fault
from fixtures.make_samples import sample
from fixtures.reader_trials import TILED, typed, wins
from fixtures.renderer.canvas import Canvas
from fixtures.renderer.covers import paint_pointer
from fixtures.renderer.scenery import desktop
from fixtures.screenshots import KINDS, render, screenshot
from linepilot.recognition import read_and_solve
from solver.parse import from_object
from solver.puzzle import Solution
from vision.read.board import Board
from vision.read.finding import board_on, find_boards, marked_board
from vision.read.guesses import first_sight
from vision.read.level import make_reading
from vision.read.network import Game
from vision.read.surroundings import in_play_odds
from vision.reading import MarkedBoard


@pytest.mark.parametrize("drawn", [False, True])
def test_most_looks_that_it_never_met_are_read_and_none_misread(drawn):
    """A floor under the rates in docs/vision.md. Other weights refuse other boards."""
    faults = {}
    for kind, seed in product(KINDS, range(4)):
        shot = screenshot(seed, kind, drawn=drawn, held_out=True)
        if (seen := read_and_solve(shot.pixels)).solution:
            faults[kind, seed] = fault(shot.reading, seen.reading, seen.solution)
    assert {case for case in faults if faults[case]} == set()
    assert len(faults) >= 0.55 * 4 * len(KINDS)


@pytest.mark.parametrize("large, small", [("link", "fill"), ("fill", "link")])
def test_the_largest_of_two_boards_wins(large, small):
    screen = desktop(random.Random(2), (1920, 1080))
    screen.paste(Image.fromarray(sample(small).pixels).reduce(2), (400, 300))
    screen.paste(Image.fromarray(sample(large).pixels), (1100, 60))
    seen = read_and_solve(np.asarray(screen))
    assert seen.status == "solved"
    assert seen.reading.puzzle.cells == sample(large).reading.puzzle.cells


@pytest.mark.parametrize("seed", range(6))
def test_a_game_between_black_bars_is_no_advert(seed):
    shot = screenshot(seed, "link")
    height, width = shot.pixels.shape[:2]
    x, y = (height * 8 // 9 - width // 2, 0) if height > width else (0, (width - height) // 2)
    centres = {cell: (a + x, b + y) for cell, (a, b) in shot.reading.centres.items()}
    reading = replace(shot.reading, centres=centres, size=(width + 2 * x, height + 2 * y))
    assert in_play_odds(np.pad(shot.pixels, [(y, y), (x, x), (0, 0)]), reading) > 0


def test_cells_of_20_pixels_are_found_on_a_5k_desktop():
    shot = sample("link")
    scale = 20 / shot.reading.pitch
    size = [round(side * scale) for side in shot.reading.size]
    screen = desktop(random.Random(2), (5120, 2880))
    screen.paste(Image.fromarray(shot.pixels).resize(size, Image.Resampling.LANCZOS), (3000, 2000))
    seen = read_and_solve(np.asarray(screen))
    assert seen.status == "solved"
    assert seen.reading.puzzle.pairs == shot.reading.puzzle.pairs


@pytest.mark.parametrize("name", ["link", "fill", "zip"])
def test_a_pointer_and_a_shadow_do_not_stop_a_reading(name):
    shot = sample(name)
    image, reading = Image.fromarray(shot.pixels), shot.reading
    canvas = Canvas(image, min(reading.centres.values()), reading.pitch)
    paint_pointer(canvas, random.Random(1), (2.3, 1.4))
    light = np.linspace(0.6, 1, image.height)[:, None, None]
    wins(replace(shot, pixels=(np.asarray(image) * light).astype(np.uint8)))


@pytest.mark.parametrize("name", ["link", "fill", "zip"])
@pytest.mark.parametrize("stretch, degrees", [(1.5, 0), (1, 5), (1, -5)])
def test_oblong_cells_and_a_turned_picture_are_read(name, stretch, degrees):
    shot = sample(name)
    image = Image.fromarray(shot.pixels)
    image = image.resize((round(image.width * stretch), image.height))
    image = image.rotate(degrees, Image.Resampling.BILINEAR, True, fillcolor=image.getpixel((0, 0)))
    seen = read_and_solve(np.asarray(image))
    assert seen.status == "solved", seen.message
    assert replace(seen.reading.puzzle, cover=None) == shot.reading.puzzle


def as_marked(shot):
    rows, columns = shot.reading.puzzle.height, shot.reading.puzzle.width
    corners = (0, 0), (0, columns - 1), (rows - 1, columns - 1), (rows - 1, 0)
    return MarkedBoard(tuple(shot.reading.centres[cell] for cell in corners), rows, columns)


def test_a_board_that_the_user_marks_is_read():
    shot = sample("link")
    assert wins(shot, marked=as_marked(shot)).reading.puzzle.pairs == shot.reading.puzzle.pairs


def test_a_marked_fill_board_is_looked_at_as_closely_as_one_that_is_found():
    shot = typed("S...", "..#.", "....", "....", game="fill", look=TILED)
    marked = marked_board(shot.pixels, as_marked(shot))
    found = board_on(shot.pixels, marked.grid)
    assert np.array_equal(marked.scores.kinds[1:-1, 1:-1], found.scores.kinds[1:-1, 1:-1])


def test_a_marked_board_may_be_smaller_than_any_that_is_found():
    shot = typed("A.A", "B.B")
    seen = read_and_solve(shot.pixels, marked=as_marked(shot))
    assert seen.reading.puzzle.pairs == shot.reading.puzzle.pairs


def test_a_marked_board_on_a_blank_picture_gives_cells_to_correct():
    blank = np.full((800, 800, 3), 200, np.uint8)
    seen = read_and_solve(
        blank, marked=MarkedBoard(((250, 250), (550, 250), (550, 450), (250, 450)), 3, 4)
    )
    assert (seen.status, len(seen.reading.puzzle.cells)) == ("unsure", 12)


def vast(side):
    rows = ["S" + "." * (side - 1), *["." * side] * (side - 1)]
    puzzle = from_object({"game": "fill", "rows": rows})
    return render(random.Random(0), puzzle, Solution(()), TILED, layout="cropped", width=40 * side)


def test_a_board_of_60_cells_a_side_is_read():
    shot = vast(60)
    board = next(each for each in find_boards(shot.pixels) if isinstance(each, Board))
    assert make_reading(board, first_sight(board, Game.FILL)[0]).puzzle == shot.reading.puzzle


def test_a_board_of_70_cells_a_side_names_the_limit():
    seen = read_and_solve(vast(70).pixels, timeout=600)
    assert (seen.status, "64 cells a side" in seen.message) == ("no-board", True)
