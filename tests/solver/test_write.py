from solver.marks import pair_mark
from solver.parse import parse
from solver.parse.errors import MAX_SIDE
from solver.write import to_object


def test_defaults_are_left_out():
    [puzzle] = parse("A.#\n.+A").entries
    assert to_object(puzzle) == {"game": "link", "rows": ["A.#", ".+A"]}


def test_a_board_full_of_pairs_has_a_mark_for_each_that_reads_back():
    marks = [pair_mark(index) for index in range(MAX_SIDE**2 // 2)]
    starts = range(0, len(marks), MAX_SIDE // 2)
    [puzzle] = parse("\n".join("".join(marks[i : i + MAX_SIDE // 2]) * 2 for i in starts)).entries
    assert marks[:2] == ["A", "B"]
    assert [pair.mark for pair in puzzle.pairs] == marks
