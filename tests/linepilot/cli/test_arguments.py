from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from linepilot import inputs
from linepilot.cli.arguments import gather
from linepilot.errors import InputError
from solver.parse import MAX_BYTES
from solver.puzzle import Puzzle


def names(*arguments):
    return [Path(task.name).name for task in gather(arguments, False, None)]


def test_a_folder_gives_its_pictures_in_a_file_managers_order(home):
    picture = (home / "link.png").read_bytes()
    for name in "level 10.png", "Level 2.JPG", "no-suffix", ".hidden.png", "link-solved.png":
        (home / name).write_bytes(picture)
    (home / "inner.png").mkdir()
    assert names(".") == ["fill.png", "Level 2.JPG", "level 10.png", "link.png", "no-suffix"]


def test_wildcards_are_expanded(home):
    (home / "deep [1]").mkdir()
    (home / "deep [1]" / "more.txt").write_text("AA")
    assert names("*.png", "puzzl?.txt") == ["fill.png", "link.png", "puzzle.txt"]
    assert names("deep [1]/*") == ["more.txt"]
    assert names("**/*.txt") == ["more.txt", "puzzle.txt"]


def test_content_decides_and_not_the_name(cli, home):
    (home / "link.png").rename("一起 玩.txt")
    (answer,) = cli("solve", "--json", "一起 玩.txt").answers
    assert (answer["input"], answer["status"]) == ("一起 玩.txt", "solved")


def test_a_piped_picture(cli, home):
    (answer,) = cli("solve", "--json", "-", stdin=(home / "fill.png").read_bytes()).answers
    assert (answer["input"], answer["game"]) == ("-", "fill")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing.png", "no such file"),
        ("", "cannot be read"),
        ("x" * 5000, "cannot be read|no such file"),
        ("*.bmp", "no file matches"),
        ("bare", "no pictures"),
        ("empty.png", "empty"),
        ("half.png", "cut short"),
        ("page.png", "not a PNG"),
        ("scan.tga", "not plain text, and not a PNG"),
        ("large.tga", "not plain text, and not a PNG"),
        ("ragged.txt", "line 2"),
        ("long.txt", "2 MB"),
    ],
    ids=lambda text: text[:12],
)
def test_bad_input_is_an_error_with_its_cause(cli, home, name, cause):
    (home / "bare").mkdir()
    (home / "empty.png").touch()
    (home / "half.png").write_bytes((home / "link.png").read_bytes()[:2000])
    (home / "page.png").write_text("<html>Not found</html>")
    Image.new("RGB", (9, 9)).save("scan.tga")
    Image.new("RGB", (999, 999)).save("large.tga")
    (home / "ragged.txt").write_text("A..\n.\n..A\n")
    (home / "long.txt").write_bytes(b"." * (MAX_BYTES + 1))
    result = cli("solve", "--json", name)
    (answer,) = result.answers
    assert (answer["status"], result.exit_code) == ("error", 2)
    assert any(part in answer["message"] for part in cause.split("|"))


def test_an_oversized_picture_file_is_not_read(home, monkeypatch):
    monkeypatch.setattr(inputs, "MAX_FILE_BYTES", 1000)
    (task,) = gather(["link.png"], False, None)
    assert "crop or shrink" in str(task.subject)


def test_no_input_is_a_usage_error(cli):
    result = cli("solve")
    assert result.exit_code == 2
    assert "--clipboard" in result.stderr


@given(st.binary() | st.text('AB.#S012 \n{}[]":,').map(str.encode))
def test_any_bytes_become_at_least_one_task(data):
    tasks = inputs.from_bytes("-", data, None)
    assert tasks
    assert all(isinstance(task.subject, Puzzle | bytes | InputError) for task in tasks)
