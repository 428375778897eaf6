import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from fixtures.puzzles import random_link
from fixtures.screenshots import screenshot
from solver.hints import check_lines, hint
from solver.parse import from_object
from solver.puzzle import Solution
from solver.solve import solve
from vision.render import canvas
from vision.render.curves import between, towards
from vision.render.overlay import draw_solution
from vision.render.palette import DARK, WARNING, WHITE, stroke_colour
from vision.render.plain_board import draw_board


def board(rows, game="link", **keys):
    puzzle = from_object({"game": game, "rows": rows, **keys})
    return *draw_board(puzzle), solve(puzzle).solution


def draw_hint(pixels, reading, solution, size):
    so_far = check_lines(reading.puzzle, solution, reading.drawn, 30)
    return draw_solution(pixels, reading, so_far.solution, hint(reading.puzzle, so_far, size))


def colour_at(pixels, point):
    return tuple(pixels[round(point[1]), round(point[0])].tolist())


def changed_cells(before, after, reading):
    cells = reading.centres.items()
    return {cell for cell, at in cells if colour_at(before, at) != colour_at(after, at)}


@pytest.mark.parametrize("kind", ["link", "walls", "hex"])
def test_every_step_is_drawn_in_its_pairs_colour(kind):
    shot = screenshot(0, kind, drawn=kind == "hex")
    untouched = shot.pixels.copy()
    drawn = draw_solution(shot.pixels, shot.reading, shot.solution)
    assert drawn.shape == untouched.shape
    assert (shot.pixels == untouched).all()
    for path, colour in zip(shot.solution.paths, shot.reading.colours, strict=True):
        for a, b in pairwise(path):
            middle = between(shot.reading.centres[a], shot.reading.centres[b], 0.5)
            np.testing.assert_allclose(colour_at(drawn, middle), colour, atol=3)


@pytest.mark.parametrize("ground", ["its own colour", WHITE, DARK])
def test_a_path_shows_on_any_background(ground):
    pixels, reading, solution = board(["A.A"])
    pixels[:] = reading.colours[0] if ground == "its own colour" else ground
    x = round(reading.centres[0, 1][0])
    across = draw_solution(pixels, reading, solution)[:, x].mean(axis=1)
    assert np.abs(across - pixels[0, 0].mean()).max() > 100


def test_a_nodes_letter_stays_visible():
    pixels, reading, solution = board(["A.A"])
    x, y = map(round, reading.centres[0, 0])
    letter = np.s_[y - 15 : y + 15, x - 15 : x + 15]
    assert pixels[letter].std(axis=(0, 1)).max() > 20
    assert (draw_solution(pixels, reading, solution)[letter] == pixels[letter]).all()


@pytest.mark.parametrize("rows", [["#A#", "B+B", "#A#"], ["#B#", "A+A", "#B#"]])
def test_the_level_way_passes_over_a_bridge_with_a_gap(rows):
    pixels, reading, solution = board(rows)
    drawn = draw_solution(pixels, reading, solution)
    x, y = reading.centres[1, 1]
    assert colour_at(drawn, (x, y)) == reading.colours[1]
    assert colour_at(drawn, (x, y + 0.23 * reading.pitch)) == DARK


def test_a_warp_leaves_the_board_instead_of_crossing_it():
    pixels, reading, solution = board(["ABBA"], warps=[[0, 0, 0, 3]])
    drawn = draw_solution(pixels, reading, solution)
    left, right = reading.centres[0, 0], reading.centres[0, 3]
    for end, other in (left, right), (right, left):
        assert colour_at(drawn, towards(end, other, -0.75 * reading.pitch)) == reading.colours[0]
        inward = towards(end, other, 0.5 * reading.pitch)
        assert colour_at(drawn, inward) == colour_at(pixels, inward)


def test_lines_already_on_the_board_fade():
    pixels, reading, solution = board(["A.A", "..."], cover=False)
    solution = Solution((((0, 0), (0, 1), (0, 2)),))
    x, y = map(round, reading.centres[1, 1])
    ground = colour_at(pixels, (x, y))
    pixels[y - 10 : y + 10, x - 50 : x + 50] = 255
    drawn = draw_solution(pixels, replace(reading, drawn=(((0, 0), (1, 0), (1, 1)),)), solution)
    np.testing.assert_allclose(colour_at(drawn, (x, y)), ground, atol=50)


def test_empty_cells_keep_their_colour_where_a_line_has_tinted_most_of_the_board():
    pixels, reading, solution = board(["S..", "...", "..."], game="fill")
    line, (x, y) = solution.paths[0][:6], map(round, reading.centres[solution.paths[0][-1]])
    ground, half = colour_at(pixels, (x, y)), round(reading.pitch / 2)
    for across, down in (map(round, reading.centres[cell]) for cell in line):
        pixels[down - half : down + half, across - half : across + half] = 0, 255, 255
    drawn = draw_hint(pixels, replace(reading, drawn=(line,)), solution, 1)
    assert colour_at(drawn, (x, y)) == ground


def test_the_grid_stays_where_lines_fade():
    pixels, reading, _ = board(["A.A", "..."], cover=False)
    solution, wrong = Solution((((0, 0), (0, 1), (0, 2)),)), ((0, 0), (1, 0), (1, 1))
    x, y = map(round, between(reading.centres[1, 1], reading.centres[1, 2], 0.5))
    pixels[y - 40 : y + 40, x - 2 : x + 2] = 255
    drawn = draw_solution(pixels, replace(reading, drawn=(wrong,)), solution)
    assert colour_at(drawn, (x, y)) == WHITE


def test_only_paths_of_similar_colours_carry_signs():
    pixels, reading, solution = board(["A.A", "B.B", "C.C"])
    colours = (200, 30, 30), (215, 50, 40), (40, 60, 230)
    drawn = draw_solution(pixels, replace(reading, colours=colours), solution)
    middles = [map(round, reading.centres[row, 1]) for row in range(3)]
    a, b, c = ((drawn[y - 12 : y + 12, x - 12 : x + 12] > 220).all(2) for x, y in middles)
    assert (a.any(), b.any(), c.any(), (a == b).all()) == (True, True, False, False)


@pytest.mark.parametrize(("size", "rows"), [(0, set()), (1, {0}), (2, {0, 1}), (9, {0, 1, 2})])
def test_a_link_hint_shows_whole_paths(size, rows):
    pixels, reading, solution = board(["A.A", "B.B", "C.C"])
    drawn = draw_hint(pixels, reading, solution, size)
    assert changed_cells(pixels, drawn, reading) == {(row, 1) for row in rows}


def test_a_hint_passes_over_what_the_player_has_drawn_and_leaves_it_clear():
    pixels, reading, solution = board(["A.A", "B.B", "C.C"])
    begun = draw_hint(pixels, reading, solution, 1)
    drawn = draw_hint(begun, replace(reading, drawn=(solution.paths[0][::-1],)), solution, 1)
    assert changed_cells(begun, drawn, reading) == {(1, 1)}


@pytest.mark.parametrize(("size", "last"), [(1, 1), (3, 3), (9, 4)])
def test_a_fill_hint_shows_the_first_steps(size, last):
    pixels, reading, solution = board(["S...."], "fill")
    drawn = draw_hint(pixels, reading, solution, size)
    assert changed_cells(pixels, drawn, reading) - {(0, 0)} == {(0, c + 1) for c in range(last)}


def test_a_stroke_shows_its_start_and_direction():
    pixels, reading, solution = board(["....S"], "fill")
    drawn = draw_solution(pixels, reading, solution)
    (x, y), pitch = reading.centres[0, 4], reading.pitch
    assert colour_at(drawn, (x, y + 0.25 * pitch)) == stroke_colour(0)
    # The play button is wide behind the centre and pointed ahead of it.
    assert colour_at(drawn, (x + 0.08 * pitch, y + 0.1 * pitch)) == WHITE
    assert colour_at(drawn, (x - 0.12 * pitch, y + 0.1 * pitch)) == stroke_colour(0)


def test_a_board_of_one_block():
    pixels, reading, solution = board(["S"], "fill")
    drawn = draw_solution(pixels, reading, solution)
    assert colour_at(drawn, reading.centres[0, 0]) == stroke_colour(0)


@pytest.mark.parametrize("seed", range(4))
def test_mixed_boards_are_drawn_through_every_plain_cell(seed):
    puzzle, solution = random_link(random.Random(seed), 8, 9, holes=3, walls=4, bridges=2, warps=2)
    pixels, reading = draw_board(puzzle)
    nodes = {cell for pair in puzzle.pairs for cell in (pair.first, pair.second)}
    drawn = draw_solution(pixels, reading, solution)
    assert changed_cells(pixels, drawn, reading) == puzzle.cells - nodes


def test_zips_numbers_stay_legible_and_the_stroke_runs_between_them():
    pixels, reading, solution = board([[1, 2, 3, 4, 5, 6], [12, 11, 10, 9, 8, 7]], "fill")
    drawn = draw_solution(pixels, reading, solution)
    for x, y in reading.centres.values():
        digits = np.s_[round(y) - 15 : round(y) + 15, round(x) - 22 : round(x) + 22]
        assert pixels[digits].std() > 20
        assert (drawn[digits] == pixels[digits]).all()
    for a, b in pairwise(solution.paths[0]):
        middle = between(reading.centres[a], reading.centres[b], 0.5)
        assert colour_at(drawn, middle) != colour_at(pixels, middle)


def test_the_last_good_cell_is_ringed():
    pixels, reading, solution = board(["1..", "...", "2.3"], "fill")
    drawn = draw_hint(pixels, replace(reading, drawn=(((0, 0), (0, 1), (1, 1)),)), solution, 0)
    slant = 0.34 * reading.pitch
    on_ring = {cell: (x - slant, y - slant) for cell, (x, y) in reading.centres.items()}
    assert [cell for cell, at in on_ring.items() if colour_at(drawn, at) == WARNING] == [(0, 1)]


def test_a_board_too_large_for_a_fine_layer_is_drawn_in_the_same_place(monkeypatch):
    pixels, reading, solution = board(["A..B", "A..B"])

    def middle_of_the_ink():
        changed = (draw_solution(pixels, reading, solution) != pixels).any(axis=2)
        return np.argwhere(changed).mean(axis=0)

    fine = middle_of_the_ink()
    monkeypatch.setattr(canvas, "_MOST_PIXELS", 100_000)
    monkeypatch.setattr(canvas, "_BAND_PIXELS", 10_000)
    np.testing.assert_allclose(middle_of_the_ink(), fine, atol=1)
