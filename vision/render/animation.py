"""A solution drawing itself, as a GIF."""

from __future__ import annotations

import io
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
from PIL import Image

from solver.puzzle import Hint, Solution
from vision.reading import Pixels, Reading
from vision.render.overlay import draw_solution, whole

# Pillow holds every frame until it writes, so their number and size are bounded.
_MOST_FRAMES = 40
_MOST_STEPS = 60_000  # in all frames together, as each is drawn afresh
_MOST_PIXELS = 4_000_000
_MOST_SIDE = 65_535  # the format's own limit
_FIRST_MS, _STEP_MS, _LAST_MS = 600, 160, 2500
_LONGEST_FRAME_MS = 3000


def animate(
    pixels: Pixels, reading: Reading, solution: Solution, hint: Hint | None = None
) -> bytes:
    pixels, reading = _shrunk(pixels, reading)
    hint = hint or whole(reading, solution)
    total = sum(len(path) - 1 for path in hint.paths if path)
    count = min(total + 1, _MOST_FRAMES, 2 + _MOST_STEPS // (total + 1))
    stages = np.linspace(0, total, count).round().astype(int).tolist()

    def frame(steps: int) -> Image.Image:
        return Image.fromarray(draw_solution(pixels, reading, solution, _after(steps, hint)))

    # With one palette and no dithering, still parts are equal in all frames and compress away.
    palette = frame(total).quantize(method=Image.Quantize.FASTOCTREE)
    frames = [frame(steps).quantize(palette=palette, dither=Image.Dither.NONE) for steps in stages]
    # A frame that is followed by several steps at once lasts as long as they would.
    durations = [min(_STEP_MS * (b - a), _LONGEST_FRAME_MS) for a, b in pairwise([*stages, total])]
    durations[0], durations[-1] = _FIRST_MS, _LAST_MS
    file = io.BytesIO()
    frames[0].save(
        file,
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=durations,
        loop=0,
        optimize=False,
    )
    return file.getvalue()


def _after(steps: int, hint: Hint) -> Hint:
    """`hint` as it stands after so many steps, path after path."""
    paths = []
    for path in hint.paths:
        paths.append(path[: steps + 1])
        steps -= max(len(paths[-1]) - 1, 0)
    return replace(hint, paths=tuple(paths))


def _shrunk(pixels: Pixels, reading: Reading) -> tuple[Pixels, Reading]:
    width, height = reading.size
    scale = min((_MOST_PIXELS / (width * height)) ** 0.5, _MOST_SIDE / max(width, height))
    if scale >= 1:
        return pixels, reading
    size = int(width * scale), int(height * scale)
    centres = {cell: (x * scale, y * scale) for cell, (x, y) in reading.centres.items()}
    small = np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
    return small, replace(reading, centres=centres, pitch=reading.pitch * scale, size=size)
