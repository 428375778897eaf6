"""The time to read screenshots, against the time just to decode them, and how it grows with size.

Usage: python -m benchmarks.reading FOLDER...
"""

from __future__ import annotations

import random
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from fixtures.make_samples import sample
from fixtures.renderer.scenery import desktop
from linepilot.recognition import read_and_solve
from vision.picture import load
from vision.reading import Pixels

ROUNDS = 3
SCREENS = (1280, 720), (1920, 1080), (2560, 1440), (3840, 2160), (5120, 2880)


def seconds(work: Callable[[], object]) -> float:
    """The least CPU time of a few rounds: other programs can only add to it."""
    times = []
    for _ in range(ROUNDS):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def against_decoding(folders: list[Path]) -> None:
    files = [file for folder in folders for file in folder.iterdir() if file.suffix != ".json"]
    decoding = sum(seconds(partial(cv2.imread, str(file))) for file in files)
    reading = sum(seconds(partial(_read, file)) for file in files)
    each = 1000 / len(files)
    print(f"{len(files)} files: decoding {decoding * each:.0f} ms each, decoding, reading and")
    print(f"solving {reading * each:.0f} ms: {reading / decoding:.1f} times as long\n")


def _read(file: Path) -> None:
    read_and_solve(load(file))


def _desktop(size: tuple[int, int], window: Pixels | None) -> Pixels:
    screen = desktop(random.Random(1), size)
    if window is not None:
        screen.paste(Image.fromarray(window).reduce(2), (size[0] // 2, size[1] // 4))
    return np.asarray(screen)


def against_size() -> None:
    """The window keeps its size, so on larger screens it is found only by a closer look."""
    print("| Desktop | With a board, ms | per megapixel | Without, ms | per megapixel |")
    print("|---|---|---|---|---|")
    for size in SCREENS:
        row = f"| {size[0]} x {size[1]} |"
        for window in (sample("link").pixels, None):
            pixels = _desktop(size, window)
            if bool(read_and_solve(pixels).solution) != (window is not None):
                raise SystemExit(f"misread at {size}")
            taken = 1000 * seconds(partial(read_and_solve, pixels))
            row += f" {taken:.0f} | {taken / (size[0] * size[1] / 1e6):.0f} |"
        print(row)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    if sys.argv[1:]:
        against_decoding([Path(name) for name in sys.argv[1:]])
    against_size()
