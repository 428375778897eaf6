import errno
import os
import stat
import sys
from pathlib import Path

import pytest

from linepilot.errors import OutputError
from linepilot.files import write_atomically


def test_writes_and_makes_the_folder(tmp_path):
    file = tmp_path / "new" / "out.png"
    write_atomically(file, b"data")
    assert file.read_bytes() == b"data"
    assert list(file.parent.iterdir()) == [file]


def test_a_full_disk_loses_nothing_and_leaves_nothing(tmp_path, monkeypatch):
    file = tmp_path / "out.png"
    file.write_bytes(b"old")

    def fill_up(path, _data):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(OutputError, match=r"out\.png: No space left"):
        write_atomically(file, b"new")
    assert file.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [file]


def test_a_read_only_file_is_kept(tmp_path, monkeypatch):
    file = tmp_path / "out.png"
    file.write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # `chmod` would not stop root
    with pytest.raises(OutputError, match="read-only"):
        write_atomically(file, b"new")
    assert file.read_bytes() == b"old"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links and modes")
def test_a_link_and_the_mode_are_kept(tmp_path):
    file, link = tmp_path / "out.png", tmp_path / "link.png"
    file.write_bytes(b"old")
    file.chmod(0o640)
    link.symlink_to(file.name)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", 0o640)


@pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes")
def test_a_pipe_is_written_into(tmp_path):
    os.mkfifo(pipe := tmp_path / "out.png")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"data")
        assert reader.read() == b"data"
