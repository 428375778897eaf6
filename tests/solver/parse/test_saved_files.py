"""A file as people really save it gives the same puzzle as a clean one."""

import re

import pytest

from fixtures.parser_trials import one
from solver.marks import BLANKS
from solver.parse import parse
from solver.puzzle import Puzzle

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


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("sample", SAMPLES)
def test_files_as_people_save_them(sample, way):
    assert isinstance(one(SAMPLES[sample]), Puzzle)
    assert one(SAVED[way](SAMPLES[sample])) == one(SAMPLES[sample])


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_spreadsheets_row_of_empty_cells_never_vanishes(separator):
    def saved(text):
        return parse(text.replace(",", separator).replace("/", "\n")).entries

    assert saved("A,B,C/,,/A,B,C") == [one("ABC/.../ABC")]
    assert saved(",,/,1,2/,4,3/,,") == [one(".../.12/.43/...")]
    assert str(saved("A,.,C/,,/A,.,C")[0]).startswith("line 2: this row has no cells")
    assert saved(",,/A,.,C/A,.,C/,,") == [one("A.C/A.C")]
    assert saved("A,./A,./,/A,A/.,.") == [one("A./A."), one("AA/..")]


def test_a_matrix_as_numpy_prints_it():
    assert one("array([[1, 0, 2],/       [4, 0, 3]], dtype=int32)") == one("1.2/4.3")


@pytest.mark.parametrize(
    "title", ["Easy", "Level", "LEVEL", "LEVEL 12", "Test", "第11关", "Zip #212"]
)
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


@pytest.mark.parametrize("form", ["{}.", "{}.0", "{:.0E}", "{:.18e}"])
@pytest.mark.parametrize("layout", ["{},{}/{},{}", "{} {}/{} {}", "[[{} {}]/ [{} {}]]"])
def test_whole_numbers_as_numpy_and_spreadsheets_write_them(form, layout):
    numbers = 1, 2, 0, 3
    assert one(layout.format(*map(form.format, numbers))).checkpoints == ((0, 0), (0, 1), (1, 1))
    assert "'2.5' is not a cell" in str(one(layout.format(1, 2.5, 0, 3)))


def test_empty_cells_at_a_sheets_edge_are_remarked_on():
    assert parse("A,,A\nB,,B").remark == ""
    assert "at its edge count as cells" in parse("A,,A,\nB,,B,").remark
    assert "may be a gap under the title" in str(one("My level,,/,,/A,,A/B,,B"))
