"""How doubts are settled, with the network's scores changed to raise them."""

from dataclasses import replace

import numpy as np
import pytest

from fixtures.make_samples import PAPER, sample
from fixtures.reader_trials import TILED, scored_board, typed, wins
from linepilot.recognition import read_and_solve
from vision.read.finding import TooLargeError, board_on, find_boards
from vision.read.network import Game, Kind, score_sites


def with_scores_changed(monkeypatch, change):
    """`change` gets the network's scores, and the site of the board's bottom right cell."""

    def changed(plate):
        scores = score_sites(plate)
        for last in np.argwhere(scores.kinds.argmax(2) != Kind.NOTHING)[-1:]:
            change(scores, tuple(last))
        return scores

    monkeypatch.setattr("vision.read.network.score_sites", changed)
    for more_looks in "with_second_look", "with_fill_network":
        monkeypatch.setattr(f"vision.read.finding.{more_looks}", lambda scores, _: scores)


@pytest.mark.parametrize("cover_odds, status", [(-20, "solved"), (0.1, "unsure")])
def test_the_solver_puts_a_doubt_right_unless_a_cover_is_likelier(monkeypatch, cover_odds, status):
    def doubting(scores, last):
        cells = np.argwhere(scores.kinds.argmax(2) == Kind.CELL)
        if len(cells) <= 30:  # some other lattice
            return
        misread, suspect = scores.kinds[tuple(cells[20])], scores.kinds[tuple(cells[30])]
        misread[:] = suspect[:] = -20
        misread[[Kind.NOTHING, Kind.CELL]] = -0.3, -1.3
        suspect[[Kind.CELL, Kind.COVERED]] = 0, cover_odds

    with_scores_changed(monkeypatch, doubting)
    seen = read_and_solve(sample("link").pixels)
    assert seen.status == status
    missing = sample("link").reading.puzzle.cells - seen.reading.puzzle.cells
    assert len(missing) == (not seen.solution)
    assert missing <= seen.reading.doubtful


def test_a_board_goes_on_where_a_drawn_line_runs_off_it(monkeypatch):
    def run_off(scores, last):
        scores.painted[last] = scores.lines[(*last, 1)] = 3

    with_scores_changed(monkeypatch, run_off)
    seen = read_and_solve(sample("fill").pixels)
    assert (seen.status, seen.solution) == ("unsure", None)
    assert "runs off" in seen.message


def test_a_cell_that_the_solver_puts_back_has_its_walls(monkeypatch):
    def overlook(scores, last):
        scores.kinds[last] = -20
        scores.kinds[last][[Kind.NOTHING, Kind.NODE]] = 0, -1

    shot = typed("...ABC", "......", "..D.D.", "..E..C", ".BAF..", "....FE", walls=[[5, 4, 5, 5]])
    with_scores_changed(monkeypatch, overlook)
    assert wins(shot).reading.puzzle.walls == shot.reading.puzzle.walls


def test_a_cover_at_the_edge_does_not_widen_the_plate(monkeypatch):
    def cover_the_top_row(scores, last):
        scores.kinds[0] = np.where(np.arange(len(Kind)) == Kind.COVERED, 0, -9)

    with_scores_changed(monkeypatch, cover_the_top_row)
    seen = read_and_solve(sample("link").pixels)
    assert seen.status == "unsure"
    assert {row for row, _ in seen.reading.covered} == {0}
    assert seen.reading.puzzle.height == sample("link").reading.puzzle.height + 1


def test_many_faint_doubts_do_not_stop_a_level_that_winds(monkeypatch):
    def faint_walls(scores, last):
        scores.walls[...] = -4.5

    with_scores_changed(monkeypatch, faint_walls)
    wins(typed("A....A", "......", "......", "B....B", "C....C", "D....D"))


def test_a_doubt_is_not_settled_by_pairs_that_leave_cells_empty(monkeypatch):
    def overlook(scores, last):
        scores.kinds[last] = -20
        scores.kinds[last][[Kind.CELL, Kind.NODE]] = 0, -3

    shot = typed(".A..A", "B...B", "C...C", "D...D", "E...E")
    monkeypatch.setattr("linepilot.recognition.ENOUGH", 0)
    assert "cells left empty" in read_and_solve(shot.pixels).message
    with_scores_changed(monkeypatch, overlook)
    assert read_and_solve(shot.pixels).status == "unsure"


def test_no_cell_lies_beyond_the_picture(monkeypatch):
    def invent(scores, last):
        beyond = scores.kinds[last[0], last[1] + 1 : last[1] + 2]
        beyond[:] = -20
        beyond[:, [Kind.NOTHING, Kind.CELL]] = -1, 0

    shot = typed("S....", *["....."] * 4, game="fill", look=TILED)
    edge = round(shot.reading.centres[4, 4][0] + 0.7 * shot.reading.pitch)
    with_scores_changed(monkeypatch, invent)
    monkeypatch.setattr("linepilot.recognition.ENOUGH", 0)
    seen = read_and_solve(shot.pixels[:, :edge])
    assert (seen.status, seen.reading.puzzle.cells) == ("solved", shot.reading.puzzle.cells)


@pytest.mark.parametrize("doubt, looks", [(-20, 0), (-1, 1)])
def test_only_a_board_that_leaves_a_doubt_gets_a_second_look(monkeypatch, doubt, looks):
    def doubt_a_wall(scores, last):
        scores.walls[last[0], last[1] - 1, 0] = doubt

    taken = []
    with_scores_changed(monkeypatch, doubt_a_wall)
    monkeypatch.setattr("vision.read.finding.with_second_look", lambda s, *_: taken.append(s) or s)
    wins(sample("link"))
    assert len(taken) == looks


@pytest.mark.parametrize("fill_cost, looks", [(20, 0), (4, 1)])
def test_the_fill_network_looks_at_what_may_be_fill(monkeypatch, fill_cost, looks):
    def doubt_the_game(scores, last):
        scores.games[:] = -20
        scores.games[..., [Game.LINK, Game.FILL]] = 0, -fill_cost

    taken = []
    with_scores_changed(monkeypatch, doubt_the_game)
    monkeypatch.setattr("vision.read.finding.with_fill_network", lambda s, _: taken.append(s) or s)
    wins(sample("link"))
    assert len(taken) == looks


def test_a_pattern_that_goes_on_beyond_the_picture_is_no_oversized_board(monkeypatch):
    def see_cells_everywhere(plate):
        scores = score_sites(plate)
        scores.kinds[:] = np.where(np.arange(len(Kind)) == Kind.CELL, 0, -20)
        scores.genuine[:], scores.offsets[:] = 5, 0
        return scores

    monkeypatch.setattr("vision.read.network.score_sites", see_cells_everywhere)
    monkeypatch.setattr("vision.read.finding.LONGEST_SIDE", 12)
    grid = scored_board(4, 4).grid.moved_to(np.full(2, 19))
    with pytest.raises(TooLargeError):
        board_on(np.zeros((2400, 2400, 3), np.uint8), grid)
    assert board_on(np.zeros((1200, 1200, 3), np.uint8), grid) is None


def test_a_zip_that_was_first_taken_for_link_has_no_doubts_about_pairs(monkeypatch):
    def lean_to_link(scores, last):
        scores.games[..., [Game.LINK, Game.ZIP]] = -0.5, -1

    as_zip = wins(sample("zip")).reading.doubtful
    with_scores_changed(monkeypatch, lean_to_link)
    assert wins(sample("zip")).reading.doubtful == as_zip


@pytest.mark.parametrize("absent, status", [(1e-6, "unsure"), (0.2, "solved")])
def test_only_a_large_board_that_is_surely_there_makes_a_small_one_a_preview(
    monkeypatch, absent, status
):
    pixels = sample("link").pixels
    small, large = next(find_boards(pixels)), scored_board(20, 20)
    large.scores.genuine[:] = 9
    large.scores.kinds[large.found, Kind.NOTHING] = np.log(absent)
    large.scores.kinds[5, 5, Kind.COVERED] = 1
    large = replace(large, grid=replace(large.grid, steps=small.grid.steps))
    monkeypatch.setattr("linepilot.recognition.find_boards", lambda *_: [large, small])
    assert read_and_solve(pixels).status == status


def test_a_last_number_that_does_not_show_may_be_no_number(monkeypatch):
    def see_a_number(scores, last):
        scores.kinds[last] = np.where(np.arange(len(Kind)) == Kind.NODE, 0, -20)

    stops = [[0, 0], [2, 2], [0, 4]]
    shot = typed(*["....."] * 5, game="fill", look=PAPER, checkpoints=stops)
    wins(shot)
    with_scores_changed(monkeypatch, see_a_number)
    seen = read_and_solve(shot.pixels)
    assert seen.status == "unsure" or seen.reading.puzzle == shot.reading.puzzle
    ((evidence, _, _),) = seen.findings
    assert evidence.least_odds > 0.01  # with the number, it would end elsewhere


def test_a_taut_rival_stops_a_likelier_reading_that_must_wind(monkeypatch):
    def overlook_a_pair(scores, last):
        for site in [(last[0] - 1, last[1]), (last[0] - 1, last[1] - 5)]:
            scores.kinds[site] = -20
            scores.kinds[site][[Kind.CELL, Kind.NODE]] = -0.05, -3

    shot = typed("A....A", "B....B", "C....C", "D....D", "E....E", "F....F", "G....G")
    with_scores_changed(monkeypatch, overlook_a_pair)
    seen = read_and_solve(shot.pixels)
    assert not seen.solution or len(seen.solution.paths) == 7


def test_a_solution_that_is_withheld_is_kept_for_fitting_the_chance(monkeypatch):
    given = wins(sample("link"))
    monkeypatch.setattr("linepilot.recognition.ENOUGH", 1)
    seen = read_and_solve(sample("link").pixels)
    assert (seen.solution, seen.findings[0].solution) == (None, given.solution)
