from fixtures.reader_trials import scored_board
from vision.read.guesses import Guess
from vision.read.layouts import likeliest_layout
from vision.read.level import make_reading
from vision.read.lines import likely_heads
from vision.read.marks import Marks
from vision.read.network import Game


def test_a_stroke_goes_on_from_its_far_end_even_if_its_start_looks_like_a_head():
    board = scored_board(3, 3)
    board.scores.lines[1, 1:3, 0] = board.scores.painted[1, 1:4] = board.scores.head[1, 1] = 9
    layout, _ = likeliest_layout(board, Game.FILL)
    reading = make_reading(board, Guess(0, Game.FILL, layout, Marks(stops=((1, 1),))))
    assert likely_heads(board, reading, reading.passed) == [(0, 2)]
