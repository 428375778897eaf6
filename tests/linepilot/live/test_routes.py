"""From the lines that a picture shows to where the finger goes."""

import pytest

from linepilot.live.level import Level, steps_of
from linepilot.live.routes import presses, stroke_of
from linepilot.live.state import Attempt
from solver.parse import from_object
from solver.puzzle import Solution
from vision.reading import Reading
from vision.screen.lines import Progress

TOP, BOTTOM = (tuple((row, column) for column in range(5)) for row in (0, 1))
SNAKE = TOP + BOTTOM[::-1]


def planned(game, rows, paths, *, drawn=(), tries=0, seen=(), style="drag", **more):
    """The presses for the first path, and the reading."""
    puzzle = from_object({"game": game, "rows": rows, **more})
    centres = {(r, c): (60 + 40 * c, 60 + 40 * r) for r, c in puzzle.cells}
    reading = Reading(puzzle, centres, 40, (), (280, 200), drawn)
    level = Level(None, reading, Solution(paths))
    attempt = Attempt(level, 0, None, {}, tries={paths[0]: tries} if tries else {})
    return presses(attempt, paths[0], Progress("clear", steps_of(seen)), style), reading


def link(**options):
    return planned("link", ["A...A", "B...B"], (TOP, BOTTOM), **options)[0]


def fill(**options):
    return planned("fill", ["S....", "....."], (SNAKE,), **options)[0]


def test_only_a_line_that_has_left_its_path_is_cleared():
    assert link(drawn=(((1, 0), (1, 1), (0, 1)), TOP[:2:-1])) == [BOTTOM[:1], TOP]


def test_a_second_try_at_a_pair_clears_it_and_begins_at_the_other_end():
    assert link(tries=1) == [TOP[-1:], TOP[::-1]]


@pytest.mark.parametrize(
    ("drawn", "route"),
    [
        ((), SNAKE),
        ((TOP[:3],), SNAKE[2:]),
        (((*TOP[:2], (1, 1), (1, 2)),), ((1, 2), (1, 1), *SNAKE[1:])),
    ],
    ids=["fresh", "right so far", "gone astray"],
)
def test_fill_goes_on_from_the_players_line(drawn, route):
    assert fill(drawn=drawn) == [route]


def test_fill_resumes_where_it_broke_off_and_then_begins_afresh():
    assert [fill(tries=n, seen=SNAKE[:4]) for n in (1, 2)] == [[SNAKE[3:]], [SNAKE]]


def test_each_swipe_and_each_tap_is_a_press_of_its_own():
    assert fill(style="swipe") == [TOP, SNAKE[4:6], BOTTOM[::-1]]
    assert [press[-1] for press in fill(style="tap")] == list(SNAKE)


def test_a_warp_splits_a_path_and_never_ends_it():
    route, warps = ((0, 1), (0, 0), (0, 4), (0, 3)), [[0, 0, 0, 4]]
    pieces, reading = planned("link", [".A.A."], (route,), warps=warps)
    points = [stroke_of(reading, piece).points for piece in pieces]
    assert points == [((100, 60), (60, 60), (30, 60)), ((220, 60), (180, 60))]
    assert planned("link", [".A..A"], (route[:3],), warps=warps)[0] == [route[2:0:-1], route[1::-1]]
