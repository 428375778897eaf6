"""Earlier releases, so that a benchmark can compare with them in the same run."""

from __future__ import annotations

import io
import subprocess
import tarfile
from pathlib import Path

from fixtures.practice.rigs import ROOT

FIRST_RELEASE = "73a9acc"


def check_out(commit: str, folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder
