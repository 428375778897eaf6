import json
import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from fixtures.judge import fault
from fixtures.make_samples import DAY, NIGHT, sample
from fixtures.puzzles import random_fill, random_link
from fixtures.scenery import desktop
from fixtures.screenshots import KINDS, decoy, render, screenshot
from linepilot.recognition import read_and_solve
from solver.parse import from_object
from solver.puzzle import Solution
from solver.write import to_object
from vision.picture import load

NO_SOLUTION = Solution(())


def wins(shot, **options):
    sight = read_and_solve(shot.pixels, **options)
    assert sight.status == "solved", sight.message
    assert fault(shot.reading, sight.reading, sight.solution) is None
    return sight


def typed(*rows, game="link", look=NIGHT, drawn=(), **keys):
    puzzle = from_object({"game": game, "rows": list(rows), **keys})
    return render(random.Random(0), puzzle, NO_SOLUTION, look, drawn, width=600)


def link(look=NIGHT, seed=1, **kinds):
    rng = random.Random(seed)
    puzzle, solution = random_link(rng, 6, 6, **kinds)
    return render(rng, puzzle, solution, look, width=600)


def fill(look, *, drawn=0, fixed_end=False):
    rng = random.Random(3)
    puzzle, solution = random_fill(rng, 6, 6, fixed_end=fixed_end)
    lines = (solution.paths[0][:drawn],) if drawn else ()
    look = replace(look, colours=((255, 160, 50), (200, 30, 60)))
    return render(rng, puzzle, solution, look, lines, width=600)


@pytest.mark.parametrize("kind", KINDS)
def test_random_looks_are_read_and_never_misread(kind):
    shots = [screenshot(seed, kind) for seed in range(8)]
    sights = [read_and_solve(shot.pixels) for shot in shots]
    faults = [
        fault(shot.reading, sight.reading, sight.solution)
        for shot, sight in zip(shots, sights, strict=True)
        if sight.solution
    ]
    assert faults in ([None] * 7, [None] * 8)


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 29, 48, 90, 126, 131])
def test_menus_dialogs_and_desktops_get_no_answer(seed):
    assert read_and_solve(decoy(seed)).status in ("no-board", "unsure")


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
        {"node": "ring"},
        {"node": "square", "node_radius": 0.39},
        {"node": "whole", "trim": "letter"},
        {"trim": "outline"},
        {"node_radius": 0.2},
        {"rim": "none"},
        {"line": (26, 29, 40)},
        {"glow": "sharp"},
        {"glow": "soft"},
        {"tiled": True, "floor": (60, 64, 80), "finish": "chequered"},
    ],
    ids=str,
)
def test_link_in_other_styles(style):
    wins(link(replace(NIGHT, **style)))


def test_greys_and_near_twins_are_paired():
    colours = [(v, v, v) for v in (90, 130, 170, 210, 250)] + [(250, 40, 40), (250, 80, 40)] * 2
    wins(link(replace(NIGHT, colours=tuple(colours))))


@pytest.mark.parametrize(
    "style",
    [
        {"start": "block"},
        {"start": "letter"},
        {"start": "disc", "node": "ring"},
        {"start": "cat", "finish": "gradient"},
        {"start": "inset", "obstacle": (35, 38, 48)},
        {"start": "block", "gap": 0, "rounding": 0.22},
        {"start": "block", "rounding": 0.5},
    ],
    ids=str,
)
def test_fill_with_a_fixed_end_in_other_styles(style):
    shot = fill(replace(DAY, **style), fixed_end=True)
    assert wins(shot).reading.puzzle == shot.reading.puzzle


@pytest.mark.parametrize("start", ["cat", "block"])
@pytest.mark.parametrize("length", [2, 9, 99])
def test_a_drawn_stroke_starts_at_its_tail(start, length):
    shot = fill(replace(DAY, start=start), drawn=length)
    assert wins(shot).reading.drawn == shot.reading.drawn


def test_the_tip_of_a_wrong_line_is_not_a_node():
    wrong = ((0, 0), (0, 1), (1, 1))
    shot = typed("A...B", "..C..", ".B...", "...AC", drawn=(wrong,))
    reading = wins(shot).reading
    assert to_object(reading.puzzle)["rows"] == ["A...B", "..C..", ".B...", "...AC"]
    assert reading.drawn == (wrong,)


def test_a_level_without_a_solution_is_unsure_and_names_the_cover_flag():
    shot = typed("A...B", ".....", ".....", "B...A")
    sight = read_and_solve(shot.pixels)
    assert sight.status == "unsure"
    assert "--cover" in sight.message
    assert sight.reading.puzzle.pairs == shot.reading.puzzle.pairs


def test_cover_ignore_solves_a_level_that_leaves_cells_empty():
    shot = typed("A.A..", ".....", "B.B..", "C.C..", walls=[[0, 3, 0, 4], [0, 4, 1, 4]])
    assert read_and_solve(shot.pixels).status == "unsure"
    assert len(read_and_solve(shot.pixels, cover="ignore").solution.paths) == 3


def test_two_pairs_of_one_colour_that_can_be_joined_either_way_are_refused():
    look = replace(NIGHT, colours=((250, 40, 40), (250, 40, 40), (40, 90, 250), (40, 200, 90)))
    shot = typed("A..A", "....", "....", "B..B", "C..C", "D..D", look=look)
    sight = read_and_solve(shot.pixels, cover="ignore")
    assert (sight.status, sight.solution) == ("unsure", None)


@pytest.mark.parametrize("game, other", [("link", "fill"), ("fill", "link")])
def test_naming_the_other_game_gives_no_answer(game, other):
    assert wins(sample(game), game=game).reading.puzzle.game == game
    assert read_and_solve(sample(game).pixels, game=other).solution is None


def test_a_fill_board_that_is_cut_off_is_refused():
    shot = typed(
        "S...", "....", "....", "....", "....", game="fill", look=replace(DAY, start="block")
    )
    wins(shot)
    cut = round(shot.reading.centres[4, 0][1])
    assert read_and_solve(shot.pixels[:cut]).solution is None


def test_pale_blocks_beside_a_vivid_stroke_are_never_overlooked():
    shot = fill(replace(DAY, floor=(226, 224, 220)), drawn=len(fill(DAY).reading.centres) - 1)
    blurred = Image.fromarray(shot.pixels).filter(ImageFilter.GaussianBlur(3))
    sight = read_and_solve(np.asarray(blurred))
    assert sight.solution is None or not fault(shot.reading, sight.reading, sight.solution)
    assert sight.status != "no-board"


def test_a_window_s_edges_do_not_make_warps():
    shot = link()
    image = Image.fromarray(shot.pixels)
    (left, _), (right, _), half = shot.reading.centres[0, 0], shot.reading.centres[0, 5], 0.5
    for x in (left - half * shot.reading.pitch, right + half * shot.reading.pitch):
        ImageDraw.Draw(image).line([(x, 0), (x, image.height)], "white", 7)
    assert not wins(replace(shot, pixels=np.asarray(image))).reading.puzzle.warps


@pytest.mark.parametrize("large, small", [("link", "fill"), ("fill", "link")])
def test_the_largest_of_two_boards_wins(large, small):
    screen = desktop(random.Random(2), (1920, 1080))
    screen.paste(Image.fromarray(sample(small).pixels).reduce(2), (400, 300))
    screen.paste(Image.fromarray(sample(large).pixels), (1100, 60))
    sight = read_and_solve(np.asarray(screen))
    assert sight.status == "solved"
    assert sight.reading.puzzle.cells == sample(large).reading.puzzle.cells


def test_cells_of_20_pixels_are_found_on_a_5k_desktop():
    shot = sample("link")
    scale = 20 / shot.reading.pitch
    size = [round(side * scale) for side in shot.reading.size]
    screen = desktop(random.Random(2), (5120, 2880))
    screen.paste(Image.fromarray(shot.pixels).resize(size, Image.Resampling.LANCZOS), (3000, 2000))
    sight = read_and_solve(np.asarray(screen))
    assert sight.status == "solved"
    assert sight.reading.puzzle.pairs == shot.reading.puzzle.pairs


@pytest.mark.parametrize(
    "folder", ["link", "fill", "none", "walls", "bridges", "warps", "hex", "drawn"]
)
def test_real_screenshots_match_their_labels(shared, folder):
    files = [file for file in (shared / "screenshots" / folder).iterdir() if file.suffix != ".json"]
    assert files
    for file in files:
        label = json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
        sight = read_and_solve(load(file))
        if label["game"] == "none":
            assert sight.solution is None, file.name
            continue
        truth, seen = from_object(label), sight.reading.puzzle
        assert sight.status == "solved", file.name
        assert (len(seen.cells), len(seen.pairs)) == (len(truth.cells), len(truth.pairs)), file.name
        if truth.lattice == "square":
            assert {pair[1:] for pair in seen.pairs} == {pair[1:] for pair in truth.pairs}, (
                file.name
            )
            assert (seen.start, seen.bridges) == (truth.start, truth.bridges), file.name
