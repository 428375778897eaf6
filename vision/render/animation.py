"""A solution drawing itself, as a GIF."""

from __future__ import annotations

import io
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from solver.puzzle import Solution
from vision.reading import Pixels, Reading
from vision.render.overlay import count_steps, draw_steps

# Pillow holds every frame until it writes, so their number and size are bounded.
_MOST_FRAMES = 40
_MOST_STEPS = 60_000  # in all frames together, as each is drawn afresh
_MOST_PIXELS = 4_000_000
_MOST_SIDE = 65_535  # the format's own limit
_FIRST_MS, _STEP_MS, _LAST_MS = 600, 90, 2500


def animate(pixels: Pixels, reading: Reading, solution: Solution, hint: int | None = None) -> bytes:
    pixels, reading = _shrunk(pixels, reading)
    total = count_steps(reading, solution, hint)
    count = min(total + 1, _MOST_FRAMES, 2 + _MOST_STEPS // (total + 1))
    stages = np.linspace(0, total, count).round().astype(int).tolist()

    def frame(steps: int) -> Image.Image:
        return Image.fromarray(draw_steps(pixels, reading, solution, steps))

    # One palette and no dithering: what does not move stays the same, and costs no bytes.
    palette = frame(total).quantize(method=Image.Quantize.FASTOCTREE)
    frames = [frame(steps).quantize(palette=palette, dither=Image.Dither.NONE) for steps in stages]
    durations = [_STEP_MS] * len(frames)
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


def _shrunk(pixels: Pixels, reading: Reading) -> tuple[Pixels, Reading]:
    width, height = reading.size
    scale = min((_MOST_PIXELS / (width * height)) ** 0.5, _MOST_SIDE / max(width, height))
    if scale >= 1:
        return pixels, reading
    size = int(width * scale), int(height * scale)
    centres = {cell: (x * scale, y * scale) for cell, (x, y) in reading.centres.items()}
    small = np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
    return small, replace(reading, centres=centres, pitch=reading.pitch * scale, size=size)
