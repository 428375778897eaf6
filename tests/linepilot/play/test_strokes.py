"""From the lines that a picture shows to where the finger goes."""

from itertools import pairwise

import pytest

from linepilot.play.level import Level
from linepilot.play.lines import Lines
from linepilot.play.strokes import fill_route, link_route, split_at_warps, stray_ends, stroke_of
from solver.parse import from_object
from solver.puzzle import Solution, border
from vision.read.progress import Progress
from vision.reading import Reading

TOP, BOTTOM = (tuple((row, column) for column in range(5)) for row in (0, 1))
SNAKE = TOP + BOTTOM[::-1]


def level_of(game, rows, *paths, **more):
    puzzle = from_object({"game": game, "rows": rows, **more})
    centres = {(r, c): (60 + 40 * c, 60 + 40 * r) for r, c in puzzle.cells}
    return Level(None, Reading(puzzle, centres, 40, (), (280, 200)), Solution(paths))


def showing(level, *lines, overlooked=(), hidden=(), unclear=()):
    steps = {border(*step) for line in lines for step in pairwise(line)} - set(overlooked)
    painted = frozenset(cell for line in lines for cell in line)
    untouched = level.puzzle.cells - painted - {*hidden, *unclear}
    return Lines(level, Progress(frozenset(steps), painted, untouched, frozenset(hidden), True))


LINK = level_of("link", ["A...A", "B...B"], TOP, BOTTOM)
FILL = level_of("fill", ["S....", "....."], SNAKE)


def test_a_line_one_step_short_of_its_node_is_missing():
    lines = showing(LINK, TOP, BOTTOM[:-1])
    assert (lines.is_drawn(TOP), lines.is_missing(BOTTOM), lines.is_complete) == (True, True, False)


def test_one_overlooked_step_between_painted_cells_is_forgiven():
    assert showing(LINK, TOP, BOTTOM, overlooked=[TOP[1:3]]).is_complete


def test_fills_line_has_come_all_the_way_to_where_it_is_seen_unless_by_a_short_cut():
    assert showing(FILL, SNAKE[:2], SNAKE[5:], unclear=SNAKE[2:5]).is_complete
    assert showing(FILL, SNAKE[:4], SNAKE[6:]).reach(SNAKE) == 4
    assert showing(FILL, SNAKE[:4] + SNAKE[6:], unclear=SNAKE[4:6]).reach(SNAKE) == 4


def test_a_game_may_tint_cells_without_joining_them():
    assert showing(LINK, *([cell] for cell in TOP[1:-1] + BOTTOM[1:-1])).is_complete


def test_a_path_under_a_toast_is_neither_drawn_nor_missing():
    lines = showing(LINK, TOP[:-1], BOTTOM, hidden=[TOP[-1]])
    assert (lines.is_drawn(TOP), lines.is_missing(TOP)) == (False, False)


def test_only_a_line_that_has_left_its_path_is_cleared():
    assert stray_ends(showing(LINK, [(1, 0), (1, 1), (0, 1)], TOP[:2:-1])) == [BOTTOM[:1]]


def test_a_line_that_ends_on_a_bridge_has_not_strayed_into_the_one_that_crosses():
    across, down = ((1, 0), (1, 1), (1, 2)), ((0, 1), (1, 1), (2, 1))
    level = level_of("link", ["#B#", "A+A", "#B#"], across, down)
    assert stray_ends(showing(level, across[:2], down)) == []


@pytest.mark.parametrize(
    ("line", "route"),
    [
        (TOP[:1], SNAKE),
        (TOP[:3], SNAKE[2:]),
        ((*TOP[:2], (1, 1), (1, 2)), ((1, 2), (1, 1), *SNAKE[1:])),
    ],
    ids=["fresh", "right so far", "gone astray"],
)
def test_fill_goes_on_from_the_head(line, route):
    assert fill_route(showing(FILL, line), afresh=False) == route
    assert fill_route(showing(FILL, line), afresh=True) == SNAKE


def test_a_warp_splits_a_path_and_never_ends_with_a_press_on_its_node():
    level = level_of("link", [".A.A."], warps=[[0, 0, 0, 4]])
    route = (0, 1), (0, 0), (0, 4), (0, 3)

    def points(route):
        return [stroke_of(level.reading, p).points for p in split_at_warps(level.puzzle, route)]

    first, second = ((100, 60), (60, 60), (30, 60)), ((220, 60), (180, 60))
    assert (points(route), points(route[:3])) == ([first, second], [first])
    assert link_route(level.puzzle, route[:3], other_end=False) == route[2::-1]
