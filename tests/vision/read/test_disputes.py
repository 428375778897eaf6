import pytest

from solver.parse import from_object
from vision.read.disputes import disputed_cells
from vision.render.plain_board import draw_board

ROWS = ["A.A", "B.B", "C.C"]


@pytest.mark.parametrize(
    "rival, cells",
    [
        ({"rows": ["B.B", "A.A", "C.C"]}, set()),
        ({"rows": ["A.A", "B#B", "C.C"]}, {(1, 1)}),
        ({"rows": ["A.B", "B.A", "C.C"]}, {(0, 0), (0, 2), (1, 0), (1, 2)}),
        ({"rows": ROWS, "walls": [[1, 1, 2, 1]]}, {(1, 1), (2, 1)}),
    ],
)
def test_only_the_cells_that_differ_are_disputed(rival, cells):
    ours, theirs = (draw_board(from_object(each))[1] for each in ({"rows": ROWS}, rival))
    assert disputed_cells(ours, theirs) == cells
