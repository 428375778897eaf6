"""How the centre network learns where cells are, in pictures of any size, turn and slant."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from operator import methodcaller
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from fixtures.renderer.camera import from_aside, moved
from fixtures.renderer.canvas import Box
from fixtures.renderer.cells import board_box, places
from fixtures.renderer.colours import log_uniform
from fixtures.renderer.covers import COVERS, paint_badge, paint_cover
from fixtures.renderer.fonts import Fonts
from fixtures.renderer.looks import pick
from fixtures.renderer.random_looks import random_look
from fixtures.renderer.scenery import desktop
from fixtures.renderer.screen import level_page
from fixtures.renderer.wear import photographed, worn
from solver.puzzle import place
from training.losses import flag_losses
from training.networks import CentreNetwork
from training.plates import UNKNOWN
from training.scenes import LEVELS
from training.sketches import sketch
from training.task import Batch, Example, Task
from training.variations import colour_changes, dice_for, either, recoloured, stacked, tosses
from vision.read.grid import Array
from vision.read.network import CENTRE_BLOCK, CENTRE_STRIDE, mark_planes
from vision.read.plate import OUTSIDE
from vision.reading import Pixels

SIDE = 160  # pixels
# Pixels a cell. Other sizes are left to another halving of the picture, so they show no centre.
PITCHES = {"fitting": (11, 32), "small": (4, 8), "large": (46, 70)}
SPREAD = 0.13  # of the pitch: how wide a centre's peak is


class Field(NamedTuple):
    planes: Array  # at least `SIDE` each way
    peaks: Array  # for each 2 by 2 pixels: from 0 between cells to 1 at their centres, or unknown


def random_field(seed: int, fonts: Fonts, held_out: bool = False) -> Field:
    rng, nowhere = Random(f"field {seed}"), np.zeros((0, 2))
    size = pick(rng, fitting=22, small=1, large=1, no_board=1)
    if size == "no_board":
        tall = rng.randint(SIDE, 3 * SIDE)
        pixels = worn(rng, np.asarray(desktop(rng, (2 * tall, tall))))
        return _field(rng, pixels, nowhere, nowhere, 1)
    pitch = log_uniform(rng, *PITCHES[size])
    pixels, *centres = _board(rng, fonts, held_out, pitch)
    shown, hidden = centres if size == "fitting" else (nowhere, nowhere)
    return _field(rng, pixels, shown, hidden, pitch)


def _board(rng: Random, fonts: Fonts, held_out: bool, pitch: float) -> tuple[Array, Array, Array]:
    """Its picture, the centres that must be found, and those that may be."""
    kind = pick(rng, **LEVELS | {"link": 50})
    side = round(log_uniform(rng, 3.6, max(5, 190 / max(pitch, 12))))
    puzzle, drawn = sketch(rng, kind, *(max(3, side + rng.choice([0, 0, 0, 1, -1])) for _ in "hw"))
    any_look = partial(
        random_look, drawn=bool(drawn), glyphs=kind == "glyphs", fonts=fonts, held_out=held_out
    )
    # Boards with no grid need the most practice.
    look = max((any_look(rng, puzzle) for _ in range(2)), key=lambda each: each.cells == "bare")
    board, room = board_box(puzzle), max(1.5, SIDE / pitch - side)
    margins = (rng.choice([rng.uniform(0, 0.3), rng.uniform(0, room), room]) for _ in range(4))
    view = Box(*(e + way * m for e, way, m in zip(board, (-1, -1, 1, 1), margins, strict=True)))
    fine = max(rng.uniform(2, 2.6) * min(pitch, 22), pitch)  # Pillow draws without anti-aliasing
    canvas, cover = level_page(puzzle, look, drawn, view, fine), None
    if rng.random() < 0.1:
        paint_badge(canvas, rng, board, look)
    if rng.random() < 0.1:
        cover = paint_cover(canvas, rng, rng.choice(COVERS), board, look)
    cells = sorted(places(puzzle))
    at = [place(cell, puzzle.lattice) for cell in cells]
    shows = np.array([cell in puzzle.cells or look.holes.startswith("on") for cell in cells])
    shows &= [not cover or cover.share_of(point) < 0.3 for point in at]
    points = np.multiply(at, fine) + canvas.origin - 0.5
    pixels, points = _seen(rng, np.asarray(canvas.image), points, pitch / fine, kind != "hex")
    return pixels, points[shows], points[~shows]


def _seen(
    rng: Random, pixels: Pixels, points: Array, factor: float, stretches: bool
) -> tuple[Array, Array]:
    """Shrunk by `factor`, and perhaps stretched, photographed or worn."""
    if is_photo := rng.random() < 0.15:
        turn = rng.choice([rng.uniform(-45, 45), rng.gauss(0, 5)])
        pixels, matrix = from_aside(rng, pixels, turn, rng.uniform(0, 35))
        points = moved(points, matrix)
    oblong = log_uniform(rng, 0.8, 1.25) if rng.random() < 0.15 and stretches else 1
    across, down = factor * oblong, factor / oblong
    small: Array = cv2.resize(pixels, None, None, across, down, cv2.INTER_AREA)
    # Most pictures are looked at halved, which all but wipes out their wear.
    small = photographed(rng, small) if is_photo and rng.random() < 0.4 else small
    small = worn(rng, small) if rng.random() < 0.5 else small
    return small, (points + 0.5) * (across, down) - 0.5


def _field(rng: Random, pixels: Array, shown: Array, hidden: Array, pitch: float) -> Field:
    down, across = (max(SIDE - side, side % 2) for side in pixels.shape[:2])
    top, left = rng.choice([0, rng.randint(0, down)]), rng.choice([0, rng.randint(0, across)])
    pixels = cv2.copyMakeBorder(pixels, top, down - top, left, across - left, 0, None, OUTSIDE)

    def bells(length: int, middles: Array) -> Array:
        away = (np.arange(0.5, length, 2) - middles[:, None]) / (SPREAD * pitch)
        return np.asarray(np.exp(-(away**2) / 2), np.float32)

    rows, columns = map(bells, pixels.shape[:2], np.add(shown, (left, top)).T[::-1])
    peaks = np.einsum("ny,nx->yx", rows, columns).clip(0, 1)
    for centre in np.rint(np.add(hidden, (left, top)) / 2).astype(int).tolist():
        cv2.circle(peaks, centre, round(pitch / 6), UNKNOWN, cv2.FILLED)
    return Field(mark_planes(np.asarray(pixels, np.uint8)), peaks)


def _batch_size(_: Example) -> int:
    return 28


def _batch(fields: Sequence[Example], rng: Random) -> Batch:
    """A part of each, mirrored, turned and recoloured."""
    planes, peaks = map(torch.stack, zip(*(_part(field, rng) for field in fields), strict=True))
    dice = dice_for(planes, rng)
    for change in methodcaller("flip", 1), methodcaller("flip", 2), methodcaller("swapaxes", 1, 2):
        chosen = tosses(len(fields), dice)
        planes, peaks = (either(chosen, change(each), each) for each in (planes, peaks))
    changes = colour_changes(torch.zeros_like(chosen), dice)
    return Batch(stacked(recoloured(planes, changes), CENTRE_BLOCK), partial(_judge, peaks))


def _part(field: Example, rng: Random) -> tuple[Tensor, Tensor]:
    (planes, peaks), half = field, SIDE // 2
    top, left = (round(rng.triangular(0, side - half)) for side in peaks.shape)
    return planes[2 * top :, 2 * left :][:SIDE, :SIDE], peaks[top:, left:][:half, :half]


def _judge(peaks: Tensor, output: Tensor) -> tuple[Tensor, Tensor]:
    odds = functional.pixel_shuffle(output, CENTRE_STRIDE // 2)[:, 0]
    # Less what even a perfect answer costs, or fields full of cells would pass for hard ones.
    losses = flag_losses(odds, peaks) - flag_losses(peaks.logit(1e-6), peaks)
    # Found: nearly all centres, and little else.
    missed, false = (peaks > 0.8) & (odds < -1), (peaks.abs() < 0.02) & (odds > -1)
    right = (missed | false).sum((1, 2)) <= 0.1 * (peaks > 0.8).sum((1, 2)) + 5
    return 20 * losses.mean((1, 2)), right


CENTRES = Task(CentreNetwork, random_field, _batch_size, _batch, fresh=6, steps=20_000)
