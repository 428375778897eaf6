"""Typed files that were once misread in silence, from the bytes to the line of JSON."""

import pytest

WALLED = '{"rows": ["X.X", "..."], "%s": [[0, 1, 0, 2]], "cover": false}'


@pytest.fixture
def answer(cli):
    return lambda content: cli("solve", "--json", "-", stdin=content).answers[0]


@pytest.mark.parametrize(
    ("content", "causes"),
    [
        ("XXYy\nP..P\nQ..Q", ["line 1", "'Y'", "'y'"]),
        ("XYYXZ\nP..P\nQ..Q", ["line 1", "5 wide"]),
        (WALLED % "wall", ['did you mean "walls"']),
    ],
)
def test_a_slip_is_an_error_that_names_it(answer, content, causes):
    given = answer(content)
    assert given["status"] == "error"
    assert [cause for cause in causes if cause not in given["message"]] == []


def test_a_skipped_title_is_quoted(answer):
    given = answer("Stage 7\nP..P\nQ..Q")
    assert (given["status"], given["puzzle"]["rows"]) == ("solved", ["P..P", "Q..Q"])
    assert "'Stage 7'" in given["message"]


def test_a_wall_counts_under_a_capital_key(answer):
    assert answer(WALLED % "Walls")["paths"][0]["cells"][-2:] == [[1, 2], [0, 2]]


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("P·P\nQ·Q".encode(), ["P.P", "Q.Q"]),
        ("第三关\n甲..甲\n乙..乙".encode("gbk"), ["甲..甲", "乙..乙"]),
    ],
)
def test_marks_beyond_ascii(answer, content, rows):
    given = answer(content)
    assert (given["status"], given["puzzle"]["rows"]) == ("solved", rows)
