"""The manual's examples work as they are written. `.ci/run` runs the README's test command."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def shell(command):
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    env = os.environ | {"PATH": path, "PYTHONUTF8": "1"}
    return subprocess.check_output(command, shell=True, env=env, encoding="utf-8")


@pytest.fixture
def clone(home):
    if sys.platform == "win32":
        pytest.skip("the examples are written for a POSIX shell")
    shutil.copytree(ROOT / "fixtures" / "samples", home / "fixtures" / "samples")


def test_the_readmes_first_command_solves_its_screenshot(clone):
    solving = blocks("README.md", "sh")[0].rpartition(".venv/bin/")[2]
    assert shell(solving).count("A") == 2


@pytest.mark.parametrize("block", blocks("README.md", "console"), ids=["annotate", "solve", "play"])
def test_the_readmes_examples(clone, request, block):
    command, _, output = block.removeprefix("$ ").partition("\n")
    if "--adb" in command:
        android, _ = request.getfixturevalue("plug")()
        assert "Won 1 level" in shell(command)
        assert len(android.game.score.wins) == 1
    else:
        assert shell(command) == output


def test_the_api_pages_examples(home, plug, capsys):
    plug()
    exec("\n".join(blocks("docs/api.md", "python")), {})
    assert (home / "solved.png").is_file()
    assert "input: no-board: " in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
