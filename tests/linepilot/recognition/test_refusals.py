import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageFilter

from fixtures.make_samples import NIGHT, sample
from fixtures.reader_trials import TILED, typed, wins
from fixtures.renderer.scenery import desktop
from fixtures.screenshots import covered, cut_off, decoy, thumbnail
from linepilot.recognition import read_and_solve
from vision.read.board import Board
from vision.read.chance import chance
from vision.read.costs import SERIOUS
from vision.read.finding import find_boards


@pytest.mark.parametrize("seed", range(30))
def test_menus_logos_and_desktops_get_no_answer(seed):
    assert read_and_solve(decoy(seed)).status in ("no-board", "unsure")


@pytest.mark.parametrize("pitch", [20, 56])
@pytest.mark.parametrize("paper, ink", [("white", "crimson"), ("#14161e", "turquoise")])
@pytest.mark.parametrize(
    "rows",
    [
        "..##.. ..##.. ###### ###### ..##.. ..##..",
        ".##. #### #### .##.",
        "###### ###### ..##.. ..##..",
        "###.. ####. .#### ..### ..##.",
    ],
)
def test_a_solid_icon_is_no_level_though_one_stroke_would_fill_it(rows, paper, ink, pitch):
    inked = np.array([[sign == "#" for sign in row] for row in rows.split()])
    page = Image.new("RGB", (600, 600), paper)
    page.paste(ink, (130, 110), Image.fromarray(inked.repeat(pitch, 0).repeat(pitch, 1)))
    assert read_and_solve(np.asarray(page)).status in ("no-board", "unsure")


def test_a_level_without_a_solution_is_unsure():
    shot = typed("A...B", ".....", ".....", "B...A")
    seen = read_and_solve(shot.pixels)
    assert (seen.status, seen.reading.puzzle.pairs) == ("unsure", shot.reading.puzzle.pairs)


def test_two_pairs_of_one_colour_that_can_be_joined_either_way_are_refused():
    look = replace(NIGHT, colours=((250, 40, 40), (250, 40, 40), (40, 90, 250), (40, 200, 90)))
    shot = typed("A..A", "....", "....", "B..B", "C..C", "D..D", look=look)
    seen = read_and_solve(shot.pixels, cover="ignore")
    assert (seen.status, seen.solution) == ("unsure", None)


@pytest.mark.parametrize("game, other", [("link", "fill"), ("fill", "link")])
def test_naming_the_other_game_gives_no_answer(game, other):
    assert wins(sample(game), game=game).reading.puzzle.game == game
    assert read_and_solve(sample(game).pixels, game=other).solution is None


def test_a_fill_board_that_is_cut_off_is_refused():
    shot = typed(
        "S...",
        "....",
        "....",
        "....",
        "....",
        game="fill",
        look=TILED,
    )
    wins(shot)
    cut = round(shot.reading.centres[4, 0][1])
    assert read_and_solve(shot.pixels[:cut]).solution is None


@pytest.mark.parametrize("seed", range(4))
def test_a_board_that_lacks_a_whole_outer_row_is_refused(seed):
    shot = typed("S....", *["....."] * 4, game="fill", look=TILED)
    roomy = np.pad(shot.pixels, ((0, 0), (99, 99), (0, 0)), "edge")
    centres = {cell: (x + 99, y) for cell, (x, y) in shot.reading.centres.items()}
    reading = replace(shot.reading, centres=centres, size=roomy.shape[1::-1])
    shot = replace(shot, pixels=roomy, reading=reading)
    wins(shot)
    assert read_and_solve(cut_off(shot, seed)).solution is None


@pytest.mark.parametrize("rows, cut", [(5, False), (4, True)])
def test_a_window_may_fit_a_square_board_on_three_sides(rows, cut):
    shot = typed("S....", *["....."] * 4, game="fill", look=TILED)
    half, centres = shot.reading.pitch / 2, shot.reading.centres
    left, right, bottom = centres[0, 0][0] - half, *np.add(centres[rows - 1, 4], half)
    window = shot.pixels[: round(bottom) + 1, round(left) : round(right) + 1]
    seen = read_and_solve(np.pad(window, ((99, 0), (0, 0), (0, 0)), "edge"))
    assert seen.findings[0].evidence.cut_off == cut


@pytest.mark.parametrize("rows, cut", [(5, False), (4, True)])
def test_only_a_square_board_is_taken_to_be_put_in_the_picture_s_corner(rows, cut):
    shot = typed("S....", *["....."] * (rows - 1), game="fill", look=TILED)
    left, top = np.rint(np.subtract(shot.reading.centres[0, 0], shot.reading.pitch / 2)).astype(int)
    seen = read_and_solve(np.pad(shot.pixels[top:, left:], ((0, 0), (0, 99), (0, 0)), "edge"))
    assert seen.findings[0].evidence.cut_off == cut


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", ["link", "fill"])
def test_a_picture_of_a_level_on_another_screen_is_not_the_level(name, seed):
    assert read_and_solve(thumbnail(sample(name), seed)).solution is None


def test_a_small_board_beside_a_level_that_cannot_be_read_is_an_advert():
    screen = desktop(random.Random(2), (1920, 1080))
    screen.paste(Image.fromarray(sample("fill").pixels).reduce(2), (400, 300))
    assert read_and_solve(np.asarray(screen)).status == "solved"
    screen.paste(Image.fromarray(covered(sample("link"), "toast", seed=5).pixels), (1100, 60))
    seen = read_and_solve(np.asarray(screen))
    assert (seen.status, seen.reading.puzzle.game) == ("unsure", "link")


def test_a_doubtful_lattice_is_not_answered_in_place_of_a_plain_level(monkeypatch):
    shot = sample("link")
    whole, hidden = (
        next(each for each in find_boards(pixels) if isinstance(each, Board))
        for pixels in (shot.pixels, covered(shot, "ball", seed=5).pixels)
    )
    odds = np.full_like(whole.scores.genuine, SERIOUS - 1)
    doubtful = replace(whole, scores=whole.scores._replace(genuine=odds))
    for boards, status in ([doubtful], "solved"), ([hidden, doubtful], "unsure"):
        monkeypatch.setattr("linepilot.recognition.find_boards", lambda *_, found=boards: found)
        assert read_and_solve(shot.pixels).status == status


@pytest.mark.parametrize("cover", ["notification", "sheet", "toast", "ball"])
@pytest.mark.parametrize("name", ["link", "fill", "zip"])
def test_a_covered_board_is_unsure_and_says_where(name, cover):
    seen = read_and_solve(covered(sample(name), cover, seed=5).pixels)
    assert seen.status == "unsure"
    assert "covered" in seen.message
    assert str(min(seen.reading.covered)[0] + 1) in seen.message
    assert "sharper" not in seen.message


def test_only_a_blurred_picture_is_asked_to_be_sharper(monkeypatch):
    monkeypatch.setattr("linepilot.recognition.ENOUGH", 1)
    sharp = typed("A...B", ".....", ".....", "B...A").pixels
    blurred = np.asarray(Image.fromarray(sharp).filter(ImageFilter.GaussianBlur(7)))
    assert "sharper" not in read_and_solve(sharp).message
    assert "sharper" in read_and_solve(blurred).message


def test_the_timeout_bounds_reading_too():
    seen = read_and_solve(decoy(0), timeout=1e-9)
    assert (seen.status, "reading the picture" in seen.message) == ("timeout", True)


@pytest.mark.parametrize("height, width, pitch", [(720, 1200, 24), (600, 800, 40), (700, 700, 70)])
def test_squared_paper_is_far_from_being_answered(height, width, pitch):
    y, x = np.indices((height, width))
    lines = np.uint8(255) * ((x % pitch == 0) | (y % pitch == 0))
    seen = read_and_solve(np.dstack([lines] * 3))
    assert seen.status == "unsure"
    assert all(chance(finding.evidence) < 0.2 for finding in seen.findings)
