import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from PIL import Image, ImageGrab

from fixtures.practice.plugin import need
from linepilot.cli import clipboard


@pytest.fixture
def no_files(monkeypatch):
    monkeypatch.setattr(clipboard, "_output", lambda *_: b"")


@contextmanager
def copied(data, kind):
    """xclip holds the clipboard for as long as it runs."""
    command = ["xclip", "-selection", "clipboard", "-quiet", "-t", kind]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as holder:
        holder.stdin.write(data)
        holder.stdin.close()
        holder.stderr.readline()  # "Waiting for selection requests"
        try:
            yield
        finally:
            holder.kill()


def test_a_picture(cli, monkeypatch, no_files):
    with Image.open("link.png") as picture:
        monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: picture)
        assert cli("annotate", "--clipboard").stdout == "clipboard-solved.png\n"


def test_files_copied_on_windows(home, monkeypatch, no_files):
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: ["link.png", "puzzle.txt"])
    assert clipboard.paste() == ["link.png", "puzzle.txt"]


def test_a_file_copied_on_macos_is_taken_instead_of_its_icon(home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: Image.new("RGB", (16, 16)))
    monkeypatch.setattr(clipboard, "_output", lambda *_: os.fsencode(home / "link.png") + b"\n")
    assert clipboard.paste() == [str(home / "link.png")]
    monkeypatch.setattr(clipboard, "_output", lambda *_: b"/some copied words\n")
    assert clipboard.paste().size == (16, 16)


def test_files_copied_on_x11(cli, home, desktop):
    need("xclip")
    files = [(home / "puzzle.txt").rename(home / "第 1 关 #2.txt")]
    uris = f"# a comment\r\n{files[0].as_uri()}\r\nhttps://example.org/a.png\r\n"
    with copied(uris.encode(), "text/uri-list"):
        (answer,) = cli("solve", "--json", "--clipboard").answers
    assert (answer["input"], answer["status"]) == (str(files[0]), "solved")


def no_tool():
    raise NotImplementedError


@pytest.mark.parametrize(("grab", "fix"), [(lambda: None, "copy a screenshot"), (no_tool, "xclip")])
def test_a_clipboard_that_gives_nothing(cli, monkeypatch, no_files, grab, fix):
    monkeypatch.setattr(ImageGrab, "grabclipboard", grab)
    result = cli("solve", "--clipboard")
    assert result.exit_code == 2
    assert fix in result.stderr
