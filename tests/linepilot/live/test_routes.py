from dataclasses import replace

import numpy as np
import pytest

from linepilot.live.habits import Habits
from linepilot.live.ink import read_ink
from linepilot.live.level import Level
from linepilot.live.routes import fill_route, link_routes, strokes
from solver.parse import from_object
from solver.puzzle import Solution
from vision.reading import Reading

RED, BLUE = (220, 0, 0), (0, 0, 220)
TOP, BOTTOM = (tuple((row, column) for column in range(5)) for row in (0, 1))


def level_of(game, rows, *paths, **more):
    puzzle = from_object({"game": game, "rows": rows, **more})
    centres = {(r, c): (60 + 40 * c, 60 + 40 * r) for r, c in puzzle.cells}
    level = Level(
        np.zeros((200, 280, 3), np.uint8),
        Reading(puzzle, centres, 40, (RED, BLUE), (280, 200)),
        Solution(paths),
    )
    for path, colour in zip(paths, (RED, BLUE), strict=False):
        paint(level.frame, [path[0]], colour)
        paint(level.frame, [path[-1]], colour)
    return level


def paint(frame, cells, colour, joined=True):
    for (r, c), (r2, c2) in zip(cells, [cells[0], *cells] if joined else cells, strict=False):
        top, left = 50 + 40 * min(r, r2), 50 + 40 * min(c, c2)
        frame[top : 70 + 40 * max(r, r2), left : 70 + 40 * max(c, c2)] = colour
    return frame


LINK = level_of("link", ["A...A", "B...B"], TOP, BOTTOM)


def test_a_line_one_step_short_of_its_node_is_drawn_again():
    frame = paint(paint(LINK.frame.copy(), TOP, RED), BOTTOM[:-1], BLUE)
    ink = read_ink(LINK, frame)
    assert (ink.bare, ink.gaps) == (frozenset(), {BOTTOM[-2:]})
    assert link_routes(LINK, ink, None) == [BOTTOM]


def test_a_game_may_colour_cells_in_another_shade_without_joining_them():
    frame = paint(LINK.frame.copy(), TOP[1:-1], (255, 70, 70), joined=False)
    assert read_ink(LINK, paint(frame, BOTTOM[1:-1], (70, 70, 255), joined=False)).complete


def test_a_line_in_the_way_is_cleared_first():
    frame = paint(LINK.frame.copy(), [(1, 0), (1, 1), (0, 1)], BLUE)
    assert link_routes(LINK, read_ink(LINK, frame), None) == [BOTTOM[:1], BOTTOM[-1:], TOP, BOTTOM]


def test_a_path_that_the_player_has_right_is_left_alone():
    lines = (TOP[::-1],)
    frame = paint(LINK.frame.copy(), TOP, RED)
    level = Level(frame, replace(LINK.reading, drawn=lines), LINK.solution)
    assert link_routes(level, read_ink(level, frame), lines) == [BOTTOM]


@pytest.mark.parametrize(
    ("line", "route"),
    [
        (TOP[:1], TOP + BOTTOM[::-1]),
        (TOP[:3], TOP[2:] + BOTTOM[::-1]),
        ((*TOP[:2], (1, 1), (1, 2)), ((1, 2), (1, 1), *TOP[1:], *BOTTOM[::-1])),
    ],
    ids=["fresh", "right so far", "gone astray"],
)
def test_fill_goes_on_from_the_head(line, route):
    assert fill_route(level_of("fill", ["S....", "....."], TOP + BOTTOM[::-1]), line) == route


def test_a_warp_splits_a_path_and_never_ends_with_a_press_on_its_node():
    reading = level_of("link", [".A.A."], warps=[[0, 0, 0, 4]]).reading
    route = (0, 1), (0, 0), (0, 4), (0, 3)
    first, second = ((100, 60), (60, 60), (30, 60)), ((220, 60), (180, 60))
    assert [stroke.points for stroke in strokes(reading, route)] == [first, second]
    assert [stroke.points for stroke in strokes(reading, route[:3])] == [first]


def test_a_slower_pace_is_kept_for_ten_levels():
    habits, gears = Habits(), []
    habits.learn(2, announced=True)
    for _ in range(12):
        gears.append(habits.gear)
        habits.learn(habits.gear, announced=True)
    assert gears == [2] * 10 + [1] * 2
