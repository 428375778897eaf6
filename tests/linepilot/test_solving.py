from dataclasses import replace

from linepilot.outcome import Outcome
from linepilot.solving import SolveOptions, with_hint
from solver.parse import from_object
from solver.solve import solve
from vision.render.plain_board import draw_board


def test_a_hint_on_a_finished_board_says_why_it_shows_nothing():
    puzzle = from_object({"rows": ["A.A", "B.B"]})
    solution, reading = solve(puzzle).solution, draw_board(puzzle)[1]

    def message(drawn):
        outcome = Outcome("solved", "", puzzle, solution, replace(reading, drawn=drawn))
        return with_hint(outcome, SolveOptions(hint=1)).message

    assert message(solution.paths) == "there is nothing left to hint"
    assert message(solution.paths[:1]) == ""
