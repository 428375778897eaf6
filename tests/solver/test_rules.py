import pytest

from solver.parse import from_object
from solver.puzzle import Solution
from solver.rules import broken_rule

CROSS = {"rows": [".A.", "B+B", ".A."]}


def fault(obj, paths):
    """`paths` is written like "00 01, 10 11": each cell as its row and column."""
    cells = [[(int(r), int(c)) for r, c in path.split()] for path in paths.split(",")]
    return broken_rule(from_object(obj), Solution(tuple(map(tuple, cells))))


@pytest.mark.parametrize(
    ("obj", "paths"),
    [
        ({"rows": ["A.A", "..."]}, "00 01 02"),
        ({"rows": ["A#A"], "warps": [[0, 0, 0, 2]], "cover": True}, "00 02"),
        ({"rows": ["#A", "A#"], "lattice": "hex-odd-cols-down"}, "01 10"),
        ({"rows": ["#A#", "B+B", "#A#"], "cover": True}, "01 11 21, 10 11 12"),
        ({"rows": ["S.", "E."]}, "00 01 11 10"),
        ({"rows": ["12", "43"]}, "00 01 11 10"),
    ],
)
def test_winning_drawings(obj, paths):
    assert fault(obj, paths) is None


@pytest.mark.parametrize(
    ("obj", "paths", "rule"),
    [
        ({"rows": ["A.A", "B.B"]}, "00 01 02", "1 paths instead of 2"),
        ({"rows": ["A.A"]}, "", "a path is empty"),
        ({"rows": ["A.A"]}, "02 01 00", "starts at (0, 2)"),
        ({"rows": ["A.A"]}, "00 01", "ends at (0, 1)"),
        ({"rows": ["A.A"]}, "00 02", "no step"),
        ({"rows": ["A#A"]}, "00 01 02", "not a cell"),
        ({"rows": ["AA"], "walls": [[0, 0, 0, 1]]}, "00 01", "no step"),
        ({"rows": ["#A", "A#"], "lattice": "hex-odd-cols-up"}, "01 10", "no step"),
        ({"rows": [".A.", "B.B", ".A."]}, "01 11 21, 10 11 12", "(1, 1) is used twice"),
        (CROSS, "01 11 12 22 21, 10 11 12", "turns on the bridge"),
        (CROSS | {"cover": True}, "01 11 21, 10 11 12", "4 of the cells are left empty"),
        ({"rows": ["A+A"], "cover": True}, "00 01 02", "left empty"),
        ({"rows": ["S+"]}, "00 01", "ends on the bridge"),
        ({"rows": ["S.", ".."]}, "00 01 11", "1 of the cells is left empty"),
        ({"rows": ["S.", "E."]}, "00 10 11 01", "instead of (1, 0)"),
        ({"rows": ["13", "42"]}, "00 01 11 10", "reaches 3 before 2"),
    ],
)
def test_each_rule(obj, paths, rule):
    assert rule in fault(obj, paths)
