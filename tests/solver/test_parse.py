import json
import re
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.marks import BLANKS
from solver.parse import MAX_BYTES, PuzzleError, from_object, parse
from solver.parse.errors import MAX_SIDE
from solver.puzzle import Pair, Puzzle
from solver.write import to_object

SAMPLES = {
    "coordinates": "3 2 2\n1 1 3 1\n3 2 1 2",
    "digits": "1120\n1111\n0111",
    "narrow digits": "12\n11\n10",
    "three digits": "112\n111\n011",
    "grid": "A..B\n#.A.\nB...",
    "holes first": "#..#\nS...\n#.E#",
    "sized": "4 2\nA..A\nB..B",
    "zip": "1..2\n....\n4..3",
    "zip with zeros": "1 0 0 2\n0 0 0 0\n4 0 0 3",
}
FULL_WIDTH = {narrow: narrow + 0xFEE0 for narrow in range(0x21, 0x7F)} | {0x20: 0x3000}


def between_cells(separator, end=""):
    def rewrite(text):
        return "\n".join(
            separator.join(line.split() if " " in line else line) + end for line in text.split("\n")
        )

    return rewrite


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without bom": lambda text: text.encode("utf-16-be"),
    "gbk": lambda text: f"第一关\n{text.translate(FULL_WIDTH)}".encode("gbk"),
    "latin-1 title": lambda text: f"Rätsel für Zoé\n{text}".encode("latin-1"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n \n") + "\n\n",
    "padding": lambda text: "  " + text.replace("\n", " \t\n  "),
    "spaces": between_cells(" "),
    "aligned": between_cells("   "),
    "tabs": between_cells("\t"),
    "commas": between_cells(","),
    "trailing commas": between_cells(", ", end=","),
    "semicolons": between_cells(";"),
    "quoted": lambda text: re.sub(r"[^,\n]", r'"\g<0>"', between_cells(",")(text)),
    "fenced": lambda text: f"```text\n{text}\n```\n",
    "full width": lambda text: text.translate(FULL_WIDTH).encode(),
    "title": lambda text: f"Level 12\n{text}",
    "one-word title": lambda text: f"Tricky\n\n{text}",
    "numbered title": lambda text: f"第10关\n{text}",
    "comments": lambda text: f"# by me\n#another\n{text}\n# the end",
    "comment and title": lambda text: f"# by me\nLevel 12\n{text}",
}


def one(text, game=None):
    [entry] = parse(text.replace("/", "\n") if isinstance(text, str) else text, game).entries
    return entry


def summary(entry):
    assert isinstance(entry, Puzzle), entry
    return entry.game, "/".join(to_object(entry)["rows"])


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("sample", SAMPLES)
def test_files_as_people_save_them(sample, way):
    assert isinstance(one(SAMPLES[sample]), Puzzle)
    assert one(SAVED[way](SAMPLES[sample])) == one(SAMPLES[sample])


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
        ("1 0 0/0 0 2", "fill", ".##/##S"),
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
    ("text", "message"),
    [
        ("", "no puzzle"),
        ("# only a comment", "no puzzle"),
        ("0 0", "no puzzle"),
        ("A..A/B.B/....", "line 2: this row is 3 wide but line 1 is 4"),
        ("..././A..A/....", "line 1: this row is 3 wide"),
        ("#../S.../....", "line 1: this row is 3 wide"),
        ("111/1121/1111", "line 1: this row is 3 wide"),
        ("1 1 1/1 1 2 1/1 1 1 1", "line 1: this row is 3 wide"),
        ("11x1/1121/1111", "'x'"),
        ("NaN,1,2,0/1,1,1,1", "line 1: 'NaN' is not a cell"),
        ("#. . S/. . . .", "line 1: '#.' is not a cell"),
        ("#DIV!,1,2,0/1,1,1,1", "line 1: '#DIV!' is not a cell"),
        ("C.../A..A/B..B", "line 1: 'C' appears only once"),
        ("A.A/.../..A", "line 3: 'A' appears 3 times"),
        ("Level 1/A.A/.../..A", "line 4: 'A' appears 3 times"),
        ("A--A/B.-B", "'-' appears 3 times"),
        ("1..2/..../5..3", "the number 4 is missing"),
        ("2..3/....", "the number 1 is missing"),
        ("1.../....", "the number 2 is missing"),
        ("1 0 2/0 0 0/4 2 3", "line 3: the number 2 is repeated from line 1"),
        ("0..1/2..3", "'0' is not a number from 1 up"),
        ("1..x/2..3", "'x' is not a number"),
        ("1.1/2.2/3..", "'3' appears only once"),
        ("[[1, 0, 3],/ [0, 0, 4]]", "the number 2 is missing"),
        ("[[1, 0, 3], [0, 2]]", "row 2: this row is 2 wide"),
        ("[[1, -1, 3], [0, 0, 2]]", "row 1: '-1' is not a cell"),
        ("[[0, 0, 0,/ [1, 0, 3],/ [0, 0, 2]]", "line 1"),
        ('{"rows": ["..."], "checkpoints": [[0, 0]]}', "at least two"),
        ('{"rows": ["..."], "checkpoints": [0, 0]}', "[row, column]"),
        ('{"rows": ["..#"], "checkpoints": [[0, 0], [0, 2]]}', "a plain cell"),
        ('{"rows": ["..."], "checkpoints": [[0, 0], [0, 1], [0, 0]]}', "both 1 and 3"),
        ('{"rows": [".S."], "checkpoints": [[0, 0], [0, 2]]}', "says otherwise"),
        ('{"rows": ["A.A"], "checkpoints": [[0, 0], [0, 2]]}', "a link puzzle has none"),
        ('{"rows": ["A.A"], "cover": true, "Cover": false}', "a second value"),
        ("A..A/# why/B..B", "line 2: 'why' is not a cell"),
        ("A,,A/B,,B", "line 1: a cell is missing"),
        ("A\t\tA/B\t\tB", "line 1: a cell is missing"),
        ("\x1b.\x1b", r"'\x1b' cannot mark a pair"),
        ("121/111/112", "line 3: two starts (the first is in line 1)"),
        ("S.E/..E", "line 2: two ends"),
        ("000/000", "all holes"),
        ("3 3 1/1 1 4 1", "line 2: (4:1) is off the board"),
        ("3 3 1/0 0 2 2", "line 2: (0:0) is off the board"),
        ("3 3 2/1 1 3 3/3 3 2 1", "line 3: (3:3) is already a node in line 2"),
        ("3 3 2/1 1 3 3", "line 1: the number of pairs is given as 2"),
        ("5 5 2/1 1 3 3/1 2 3", "line 3: '1 2 3' is not a pair"),
        ("2 3/A.A/B.B", "line 2: this row is 3 wide but line 1 gives the width as 2"),
        ("3 3/A.A/B.B", "line 1: the height is given as 3"),
        ("999999 999999 1/1 1 2 2", "from 1 to 40,000 cells"),
        ('{"rows": ["A.A"], "cover": "yes"}', "line 1: \"cover\" is 'yes'"),
        ('{"rows": ["A.A"], "lattice": "hex"}', "use one of square, hex-odd-cols-down"),
        ('{"rows": ["A.A"], "walls": [[0, 0, 0, 2]]}', "do not touch"),
        ('{"rows": ["A.A"], "warps": [[0, 0, 0, 3]]}', "name two cells of the board"),
        ('{"rows": ["A.A"], "walls": [0, 0, 0, 1]}', "[row, column, row, column]"),
        ('{"rows": ["A.A", "."]}', "rows[1]: this row is 1 wide"),
        ('{"rows": "A.A"}', "a list of rows"),
        (
            '{"puzzle": {"rows": ["A.A"]}, "walls": [[0, 0, 0, 1]]}',
            '"walls" stands beside "puzzle"',
        ),
        ('/{/  "rows": ["A.A"],/}', "line 4, column 1: this is not valid JSON"),
        ('# mine/{/  "rows": ["A.A"]/}', "line 1, column 1: this is not valid JSON"),
        ('{"rows": ' + "[" * 100_000, "nesting"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_errors_name_the_line_and_the_cause(text, message):
    assert isinstance(one(text), PuzzleError)
    assert message in str(one(text))


@pytest.mark.parametrize("separator", ["", " "])
@pytest.mark.parametrize("text", ["CD.CD/A...A/B...B", "11211/11111/10111", "#...#/S..../....."])
def test_a_slip_never_turns_the_first_row_into_a_title_or_a_comment(text, separator):
    first, *rest = text.split("/")
    for i, typed in product(range(len(first)), ["", "x", "xx", ".."]):
        rows = first[:i] + typed + first[i + 1 :], *rest
        assert isinstance(one("/".join(map(separator.join, rows))), PuzzleError), rows


@pytest.mark.parametrize("rest", ["A..A/B..B", "红..红/蓝..蓝"])
def test_a_slip_in_a_first_row_of_whole_pairs_is_an_error_too(rest):
    first, stray = ("CCDD", "X") if rest.isascii() else ("黄黄绿绿", "黑")
    for i, typed in product(range(4), ["", stray, "d", "1", " ", first[0] + stray, "_x"]):
        entry = one(f"{first[:i]}{typed}{first[i + 1 :]}/{rest}")
        assert str(entry).startswith("line 1: "), (i, typed)


@pytest.mark.parametrize(
    "text",
    ["CxxxC/A...A/B...B", "0000/S.../....", "oooo/A..A/B..B", "xoxS/..../....", "Soox/..../...."],
)
def test_a_first_row_typed_with_other_signs_is_no_title(text):
    assert str(one(text)).startswith("line 1: ")


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_spreadsheets_row_of_empty_cells_never_vanishes(separator):
    def saved(text):
        return parse(text.replace(",", separator).replace("/", "\n")).entries

    assert str(saved("A,B,C/,,/A,B,C")[0]).startswith("line 2: this row has no cells")
    assert saved(",,/A,B,C/A,B,C/,,") == [one("ABC/ABC")]
    assert saved("A,B/A,B/,/A,A/B,B") == [one("AB/AB"), one("AA/BB")]


def test_a_matrix_as_numpy_prints_it():
    assert one("array([[1, 0, 2],/       [4, 0, 3]], dtype=int32)") == one("1.2/4.3")


@pytest.mark.parametrize("title", ["Easy", "Level", "LEVEL 12", "Test", "第11关", "Zip #212"])
@pytest.mark.parametrize("grid", ["A...A/B...B", "1 0 0 2/4 0 0 3", "[[1, 0, 2],/[4, 0, 3]]"])
def test_a_skipped_title_is_quoted(title, grid):
    entries, remark = parse(f"{title}/{grid}".replace("/", "\n"))
    assert entries == [one(grid)]
    assert remark == f"line 1, '{title}', was skipped as a title"
    assert parse(grid.replace("/", "\n")).remark == ""


@pytest.mark.parametrize("blank", sorted(BLANKS))
@pytest.mark.parametrize("text", ["A.A/B.B", "A..A/B..B", "S../..E", "1 . 2/4 . 3"])
def test_stand_ins_for_an_empty_cell(text, blank):
    assert one(text.replace(".", blank)) == one(text)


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


KEYS = {"rows": ["S.", "E."], "game": "fill", "lattice": "hex-odd-cols-up", "cover": True}
KEYS |= {"walls": [[0, 0, 1, 0]], "warps": [[0, 0, 1, 1]], "checkpoints": [[0, 0], [1, 0]]}


@pytest.mark.parametrize("spell", [str.upper, str.title])
def test_keys_match_in_any_case(spell):
    assert from_object({spell(key): value for key, value in KEYS.items()}) == from_object(KEYS)


@pytest.mark.parametrize("key", KEYS)
def test_a_misspelt_key_is_named(key):
    others = {name: value for name, value in KEYS.items() if name != key}
    for slip in key[:-1], key + "s", key[1:], key[0] + key[2] + key[1] + key[3:]:
        with pytest.raises(PuzzleError, match=f"'{slip}' is not a key; did you mean \"{key}\""):
            from_object(others | {slip: KEYS[key]})
        assert from_object(KEYS | {slip: KEYS[key]}) == from_object(KEYS)


def test_a_misspelt_key_is_named_even_if_its_borders_are_nested():
    with pytest.raises(PuzzleError, match='did you mean "walls"'):
        from_object({"rows": ["A.", "A."], "wall": [[[0, 0], [0, 1]]]})


def test_keys_of_other_level_files_are_no_near_misses():
    others = {"name": "link", "solver": True} | {
        key: [[0, 0], [1, 0]] for key in ("points", "endpoints", "end_points", "pairs")
    }
    assert from_object({"rows": ["A.", "A."]} | others) == one("A./A.")


@pytest.mark.parametrize("form", ["{}.", "{}.0", "{:.0E}", "{:.18e}"])
@pytest.mark.parametrize("layout", ["{},{}/{},{}", "{} {}/{} {}", "[[{} {}]/ [{} {}]]"])
def test_whole_numbers_as_numpy_and_spreadsheets_write_them(form, layout):
    numbers = 1, 2, 0, 3
    assert one(layout.format(*map(form.format, numbers))).checkpoints == ((0, 0), (0, 1), (1, 1))
    assert "'2.5' is not a cell" in str(one(layout.format(1, 2.5, 0, 3)))


def test_a_row_that_looks_like_a_number_stays_a_row():
    assert summary(one("1.0/1.0")) == ("link", "1.0/1.0")


def test_json_values_in_another_spelling():
    loose = one('{"game": " Link", "rows": ["A.A"], "walls": [[0.0, 0, 0, 1e0]]}')
    assert (loose.game, loose.walls) == ("link", {((0, 0), (0, 1))})


def test_other_keys_are_ignored():
    others = {"wall": "brick", "name": "link", "color": True, "pairs": [[0, 0, 0, 2]], 7: None}
    assert from_object({"rows": ["A.A"]} | others) == one("A.A")


def test_limits():
    row = "." * MAX_SIDE + "\n"
    assert len(one(row * MAX_SIDE).cells) == MAX_SIDE**2
    assert one("A" + "." * 998 + "A").width == 1000
    assert "200x201" in str(one(row * (MAX_SIDE + 1)))
    assert "2 MB" in str(one(b"." * (MAX_BYTES + 1)))
    assert "100,000 lines" in str(one(b"A\n" * 100_001))


@pytest.mark.parametrize(
    ("text", "bad"),
    [
        ("# set/3 1/A.A//# next/3 1/A.B/2 2/1 2/1 2/0 0/# bye", "line 7"),
        ("A.A/...//A.B/...//12/12", "line 4"),
        ('{"rows": ["A.A"]}/{"rows": ["A.A/{"rows": ["12", "12"]}/', "line 2"),
        ('[{"rows": ["A.A"]}, 7,/ {"rows": ["12", "12"]}]', "item 2"),
    ],
)
def test_a_bad_puzzle_loses_no_other(text, bad):
    first, error, last = parse(text.replace("/", "\n")).entries
    assert first.pairs == (Pair("A", (0, 0), (0, 2)),)
    assert str(error).startswith(bad)
    assert summary(last) == ("link", "12/12")


def test_a_puzzle_after_the_end_marker_is_not_dropped_in_silence():
    _, error = parse("2 1\nAA\n0 0\n2 1\nBB").entries
    assert "ends the file" in str(error)


def test_json_in_all_its_wrappings():
    obj = {"game": "link", "rows": ["A.A"], "walls": [[0, 1, 0, 0]], "cover": False, "name": "x"}
    puzzle = from_object(obj)
    assert puzzle == replace(one("A.A"), walls=frozenset({((0, 0), (0, 1))}), cover="ignore")
    answer = {"input": "shot.png", "status": "solved", "game": "link", "puzzle": obj}
    for value in obj, answer, [obj]:
        for indent in None, 0, 2:
            assert parse(json.dumps(value, indent=indent).encode("utf-16")).entries == [puzzle]


TYPED = st.text("0123 ,\t\n\n.#+ABSE-[]", max_size=40)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 3)
    | st.floats()
    | st.sampled_from(["AA", "", "fill"]),
    st.lists,
    max_leaves=8,
)
OBJECTS = st.fixed_dictionaries(
    {"rows": st.sampled_from([["A.", "A."], ["..", ".."]]) | VALUES},
    optional=dict.fromkeys([*list(KEYS)[1:], "puzzle", "Wall"], VALUES),
)


@pytest.mark.parametrize(
    "inputs",
    [st.binary(), st.text(), TYPED, OBJECTS.map(json.dumps)],
    ids=["bytes", "text", "typed", "objects"],
)
@given(data=st.data(), game=st.sampled_from([None, "link", "fill"]))
def test_any_input_ends_in_puzzles_or_our_errors(inputs, data, game):
    entries = parse(data.draw(inputs), game).entries
    assert entries
    for entry in entries:
        assert isinstance(entry, PuzzleError) or entry.neighbours.keys() == entry.cells


def test_the_manuals_examples_are_puzzles(root):
    manual = (root / "docs" / "formats.md").read_text(encoding="utf-8")
    *examples, message = re.findall(r"```\w*\n(.*?)```", manual, re.DOTALL)
    assert [one(example).game for example in examples] == ["link", "fill", "fill", "link", "link"]
    assert f"{one('A.A/.../..A')}\n" == message
