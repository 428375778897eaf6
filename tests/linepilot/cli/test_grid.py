from textwrap import dedent

import pytest

from linepilot.cli.grid import as_coloured, as_plain, draw_grid
from solver.parse import from_object
from solver.puzzle import Hint
from solver.solve import solve


def grid(rows, game="link", colours=None, **keys):
    puzzle = from_object({"game": game, "rows": rows, **keys})
    return draw_grid(puzzle, solve(puzzle).solution, colours)


CASES = {
    "bridge": (
        grid(["#A#", "B+B", "#.A"]),
        """
            A
            │
        B───┼───B
            │
            ╰───A
        """,
    ),
    "wall and empty cell": (
        grid(["AA#", "..."], walls=[[0, 0, 0, 1]]),
        """
        A ▒ A
        │   │
        ╰───╯   ·
        """,
    ),
    "warp": (grid(["ABBA"], warps=[[0, 0, 0, 3]]), "\n←A   B───B   A←\n"),
    "fill": (
        grid(["S.", "E."], "fill"),
        """
        S─→─╮
            ↓
        E─←─╯
        """,
    ),
    "zip": (
        grid([[1, 0, 2, 3, 4, 5], [11, 10, 9, 8, 7, 6]], "fill"),
        """
        1─→───→─2─→─3─→─4─→─5
                            ↓
        11←─10←─9─←─8─←─7─←─6
        """,
    ),
    "hex rows": (
        grid(["AA", ".#"], lattice="hex-odd-rows-right"),
        """
        A   A
         \\ /
          •
        """,
    ),
    "hex columns": (
        grid(["A.A"], lattice="hex-odd-cols-down"),
        """
        A       A
          \\   /
            •
        """,
    ),
    "wide marks": (
        grid(["红A", "..", "红A"], walls=[[1, 0, 1, 1]]),
        """
        红  A
        │   │
        │ ▒ │
        │   │
        红  A
        """,
    ),
}


@pytest.mark.parametrize(("drawn", "expected"), CASES.values(), ids=CASES)
def test_drawing(drawn, expected):
    assert as_plain(drawn, unicode=True) == dedent(expected).strip("\n")
    assert as_plain(drawn, unicode=False).isascii()


def test_a_hint_keeps_a_free_end_secret_and_marks_where_to_undo_to():
    puzzle = from_object({"rows": ["S..."]})
    solution = solve(puzzle).solution
    hint = Hint((solution.paths[0][:3],), undo_to=((0, 1),))
    assert as_plain(draw_grid(puzzle, solution, None, hint), unicode=True) == "S─→─!─→─•   ·"


def test_ascii():
    assert as_plain(CASES["fill"][0], unicode=False) == "S->-+\n    v\nE-<-+"


def test_a_wide_board_is_drawn_closer():
    assert as_plain(grid(["A" + "." * 38 + "A"]), unicode=True) == "A" + "─" * 77 + "A"


def test_a_pair_keeps_its_colour_unless_it_would_not_show():
    text = as_coloured(grid(["A.A", "B.B"], colours=[(250, 200, 0), (0, 0, 0)]), unicode=True)
    inks = {str(span.style).split()[1] for span in text.spans if text.plain[span.start] == "─"}
    assert inks == {"rgb(250,200,0)", "rgb(90,90,90)"}
