from dataclasses import replace

import pytest

from linepilot.outcome import Outcome
from linepilot.solving import SolveOptions, with_hint
from solver.parse import from_object
from solver.solve import solve
from vision.render.plain_board import draw_board


@pytest.mark.parametrize(
    "size, drawn, message",
    [
        (1, 2, "there is nothing left to hint"),
        (1, 1, ""),
        (0, 1, "your lines are right so far"),
        (0, 0, "no line is drawn"),
    ],
)
def test_a_hint_that_shows_nothing_says_why(size, drawn, message):
    puzzle = from_object({"rows": ["A.A", "B.B"]})
    solution, reading = solve(puzzle).solution, draw_board(puzzle)[1]
    outcome = Outcome(
        "solved", "", puzzle, solution, replace(reading, drawn=solution.paths[:drawn])
    )
    assert with_hint(outcome, SolveOptions(hint=size)).message == message
