"""What each typed form means."""

import re

import pytest

from fixtures.parser_trials import one, summary
from solver.parse import parse
from solver.puzzle import Pair
from solver.write import to_object


def test_coordinates_keep_the_order_of_pairs_and_of_their_ends():
    assert one("3 2 2/3 2 1 2/1 1 3 1").pairs == (
        Pair("A", (1, 2), (1, 0)),
        Pair("B", (0, 0), (0, 2)),
    )


@pytest.mark.parametrize(
    ("text", "game", "rows"),
    [
        ("1120/0111", "fill", "..S#/#..."),
        ("111/101", "fill", ".../.#."),
        ("012/012", "link", "012/012"),
        ("S../..E", "fill", "S../..E"),
        ("S../..S", "link", "S../..S"),
        ("..#/...", "fill", "..#/..."),
        ("aA/aA", "link", "aA/aA"),
        ("[.{/[.{", "link", "[.{/[.{"),
        ("{.}/{.}", "link", "{.}/{.}"),
        ("10 . 10/A . A", "link", "B.B/A.A"),
        ("3 4 5/3 4 5", "link", "345/345"),
        ("2 1 1/1 1 2 1", "link", "AA"),
        ("2 2/1 2/1 1", "fill", ".S/.."),
        ("3 2/112/110", "fill", "..S/..#"),
        ("#AB/#AB", "link", "#AB/#AB"),
        ("# . S/. . .", "fill", "#.S/..."),
        ("3 2/# note/#AA/#../# note", "link", "#AA/#.."),
        ("Easy/A..A/B..B", "link", "A..A/B..B"),
        ("ABCD/ABCD", "link", "ABCD/ABCD"),
        ("CCDD/A..A", "link", "CCDD/A..A"),
        ("#CCDD/A...A", "link", "#CCDD/A...A"),
        ("2 2/AB/AB/0 0", "link", "AB/AB"),
        ("2 1/1 1", "fill", "S./.."),
        ("A.+.A", "link", "A.+.A"),
        ("1 0 0/0 0 2", "fill", "S../..E"),
        ("A  A/B  B", "link", "A..A/B..B"),
        ('{"rows": ["S.#"], "start": [0, 0], "holes": [[0, 2]], "bridges": []}', "fill", "S.#"),
        ("1 0 0 1/2 0 0 2", "link", "1..1/2..2"),
        ("[[1, 1], [0, 2]]", "fill", "../#S"),
        ("[['A', '.', 'A']]", "link", "A.A"),
        ("_._/A.A", "link", "_._/A.A"),
        ("*__*/A__A", "link", "*..*/A..A"),
    ],
)
def test_forms_that_collide(text, game, rows):
    assert summary(one(text)) == (game, rows)


def test_the_given_game_decides():
    assert summary(one("11", "fill")) == ("fill", "..")
    assert summary(one("11", "link")) == ("link", "11")
    assert "two starts" in str(one("S.S", "fill"))
    assert "only once" in str(one("S.E", "link"))


def test_a_tall_board_is_read_whole():
    puzzle = one("/".join(["A......."] + ["." * 8] * 11 + [".......A"]))
    assert (puzzle.width, puzzle.height) == (8, 13)


@pytest.mark.parametrize(
    "text",
    [
        "1 0 2\n0 0 0\n4 0 3",
        "01,00,02\n00,00,00\n04,00,03",
        "[[1,0,2],[0,0,0],[4,0,3]]",
        "[\n  [1, 0, 2],\n  [0, 0, 0],\n  [4, 0, 3],\n]",
        "[1, 0, 2]\n[0, 0, 0]\n[4, 0, 3]",
        "[[1 0 2]\n [0 0 0]\n [4 0 3]]",
        "grid = np.array([[1, 0, 2],  # top\n  [0, 0, 0],\n  [4, 0, 3]])",
        "int grid[3][3] = {\n  {1, 0, 2}, // top\n  {0, 0, 0},\n  {4, 0, 3}\n};",
        "((1, ., 2), (., ., .), (4, ., 3))",
        '[["1", ".", "2"], [".", ".", "."], ["4", ".", "3"]]',
        '{"rows": [[1, 0, 2], [0, 0, 0], [4, 0, 3]]}',
        '{"rows": ["...", "...", "..."], "checkpoints": [[0, 0], [0, 2], [2, 2], [2, 0]]}',
    ],
)
def test_zip_as_people_write_it(text):
    [puzzle] = parse(text).entries
    assert to_object(puzzle) == {
        "game": "fill",
        "rows": ["S..", "...", "E.."],
        "checkpoints": [[0, 0], [0, 2], [2, 2], [2, 0]],
    }


def test_zip_with_two_digit_numbers_or_only_two():
    assert one("1 2 3 4 5/10 9 8 7 6").checkpoints[-2:] == ((1, 1), (1, 0))
    assert one("1../..2") == one("[[1, 0, 0], [0, 0, 2]]")


def test_a_row_that_looks_like_a_number_stays_a_row():
    assert summary(one("1.0/1.0")) == ("link", "1.0/1.0")


def test_the_manuals_examples_are_puzzles(root):
    manual = (root / "docs" / "formats.md").read_text(encoding="utf-8")
    *examples, message = re.findall(r"```\w*\n(.*?)```", manual, re.DOTALL)
    assert [one(example).game for example in examples] == ["link", "fill", "fill", "link", "link"]
    assert f"{one('A.A/.../..A')}\n" == message
