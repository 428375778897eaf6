import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms

from linepilot.cli.naming import destinations
from linepilot.inputs import Task
from vision.picture import load


def changed_share(a, b):
    return np.any(load(Path(a)) != load(Path(b)), axis=2).mean()


@pytest.mark.parametrize("game", ["link", "fill"])
def test_writes_beside_the_input(cli, game):
    result = cli("annotate", f"{game}.png")
    assert (result.stdout, result.exit_code) == (f"{game}-solved.png\n", 0)
    assert cli("annotate", "--hint", "1", f"{game}.png").stdout == f"{game}-hint.png\n"
    hint = changed_share(f"{game}.png", f"{game}-hint.png")
    assert 0 < hint < changed_share(f"{game}.png", f"{game}-solved.png") / 2


def test_a_name_of_our_choosing_never_replaces_a_file(cli, home):
    (home / "puzzle-solved.png").write_text("mine")
    assert cli("annotate", "puzzle.txt").stdout == "puzzle-solved-2.png\n"
    assert (home / "puzzle-solved.png").read_text() == "mine"


def test_two_inputs_never_share_a_name(home):
    sources = ["a/shot.png", "b/shot.png", "a/SHOT.jpg", "a/shot.png", "a/" + "关" * 83 + ".png"]
    tasks = [Task(name, b"", Path(name)) for name in sources] + [Task("-", b"", number=2)]
    assert [file.name for file in destinations(tasks, "out", "solved")] == [
        "shot-solved.png",
        "shot-solved-2.png",
        "SHOT-solved-3.png",
        "shot-solved-4.png",
        "关" * 73 + "-solved.png",
        "puzzle-2-solved.png",
    ]


@pytest.mark.parametrize("output", ["link.png", "./link.png", "new/../link.png"])
def test_the_input_is_never_written_over(cli, home, output):
    before = (home / "link.png").read_bytes()
    result = cli("annotate", "link.png", "-o", output)
    assert result.exit_code == 2
    assert (home / "link.png").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        (["link.png", "fill.png", "-o", "both.png"], "give a folder"),
        (["link.png", "-o", "out.pdf"], ".png"),
        (["link.png", "-o", "-"], ".png"),
        (["puzzle.txt", "-o", "link.png/out.png"], "link.png is a file, not a folder"),
    ],
)
def test_an_output_that_cannot_work(cli, arguments, fix):
    result = cli("annotate", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert fix in result.stderr


@pytest.mark.parametrize(
    ("name", "file_format"),
    [("a.png", "PNG"), ("a.JPG", "JPEG"), ("a.webp", "WEBP"), ("a.bmp", "BMP"), ("a.gif", "GIF")],
)
def test_the_suffix_chooses_the_format(cli, name, file_format):
    assert cli("annotate", "puzzle.txt", "-o", name).exit_code == 0
    with Image.open(name) as image:
        assert image.format == file_format
        assert getattr(image, "is_animated", False) == (file_format == "GIF")


def test_no_board_writes_nothing_but_debug_does(cli, home):
    Image.new("RGB", (300, 200), "teal").save("blank.png")
    result = cli("annotate", "blank.png")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no-board" in result.stderr
    result = cli("annotate", "--debug", "blank.png")
    assert (result.exit_code, result.stdout) == (1, "blank-debug.png\n")
    assert sorted(file.name for file in home.glob("blank*")) == ["blank-debug.png", "blank.png"]


def test_debug_marks_what_was_seen(cli):
    assert cli("annotate", "--debug", "link.png", "-o", "seen.png").exit_code == 0
    assert changed_share("link.png", "seen.png") > 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows opens files without a command")
def test_show_passes_the_name_as_one_argument(cli, home, monkeypatch):
    calls = []
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: calls.append(command))
    cli("annotate", "puzzle.txt", "--show", "--output=-$(a); b.png")
    assert [command[1:] for command in calls] == [[home / "-$(a); b.png"]]


def test_a_corrected_puzzle_is_drawn_on_its_screenshot(cli, home):
    (answer,) = cli("solve", "--json", "link.png").answers
    kept = answer["puzzle"]["rows"]
    rows = [re.sub("[^A#]", ".", row) for row in kept]
    (home / "same.json").write_text(json.dumps(answer))
    (home / "fixed.json").write_text(json.dumps({"rows": rows, "cover": False}))
    cli("annotate", "link.png", "-o", "read.png")
    for name in "same", "fixed":
        result = cli("annotate", "link.png", "--puzzle", f"{name}.json", "-o", f"{name}.png")
        assert result.exit_code == 0
    assert changed_share("read.png", "same.png") < 0.01
    assert 0 < changed_share("link.png", "fixed.png") < changed_share("link.png", "read.png") / 2


@pytest.mark.parametrize(
    ("arguments", "status", "says"),
    [
        ("link.png --puzzle missing.json", 2, "no such file"),
        ("link.png --puzzle fill.png", 2, "not one typed puzzle"),
        ("link.png fill.png --puzzle puzzle.txt", 2, "one screenshot"),
        ("puzzle.txt --puzzle puzzle.txt", 2, "one screenshot"),
        ("link.png --puzzle long.txt", 2, "does not fit"),
        ("blank.png --puzzle puzzle.txt", 1, "mark its corners"),
    ],
)
def test_a_correction_that_cannot_be_drawn(cli, home, arguments, status, says):
    Image.new("RGB", (300, 200), "teal").save("blank.png")
    (home / "long.txt").write_text("A" + "." * 40 + "A")
    result = cli("annotate", *arguments.split())
    assert (result.exit_code, result.stdout) == (status, "")
    assert says in result.stderr


@pytest.mark.parametrize("name", ["out.png", "out.jpg", "out.webp"])
def test_the_colour_profile_is_kept(cli, name):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.open("link.png").save("profiled.png", icc_profile=profile)
    assert cli("annotate", "profiled.png", "-o", name).exit_code == 0
    assert Image.open(name).info["icc_profile"] == profile
