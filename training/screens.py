"""How the screen network learns to tell a level from a picture of one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from fixtures.renderer.camera import from_aside, moved
from fixtures.renderer.canvas import Box
from fixtures.renderer.cells import board_box
from fixtures.renderer.fonts import Fonts
from fixtures.renderer.looks import pick
from fixtures.renderer.random_looks import random_look
from fixtures.renderer.screen import level_page, random_view
from fixtures.renderer.settings import (
    Placed,
    as_a_picture,
    between_bars,
    on_a_card,
    on_a_desktop,
    on_a_page,
    on_a_sheet,
)
from fixtures.renderer.wear import worn
from training.losses import flag_losses
from training.networks import screen_network
from training.sketches import sketch
from training.task import Batch, Example, Task
from training.variations import colour_changes, dice_for, either, recoloured, stacked, tosses
from vision.read.grid import Array
from vision.read.network import screen_planes

_SIDE = 230  # pixels: the network sees less than half of them


class Screen(NamedTuple):
    planes: Array
    is_level: bool


def random_screen(seed: int, fonts: Fonts, held_out: bool = False) -> Screen:
    rng = Random(f"screen {seed}")
    page = _page(rng, pick(rng, phone=4, wide=4, cropped=2), fonts, held_out)
    if not (is_level := rng.random() < 0.65):
        shown = _page(rng, pick(rng, cropped=5, phone=2.5), fonts, held_out)
        page = as_a_picture(rng, shown, page.image, fonts)
    if is_level and rng.random() < 0.16:
        page = on_a_sheet(rng, _page(rng, "cropped", fonts, held_out))
    elif is_level and rng.random() < 0.12:
        page = on_a_card(rng, _page(rng, "cropped", fonts, held_out), fonts)
    elif rng.random() < (0.45 if is_level else 0.04):
        page = on_a_desktop(rng, page)
    elif rng.random() < (0.35 if is_level else 0.04):
        page = on_a_page(rng, page)
    elif rng.random() < (0.45 if is_level else 0.1):
        page = between_bars(rng, page)
    if rng.random() < (0.2 if is_level else 0.05):
        photo, matrix = from_aside(
            rng, np.asarray(page.image), rng.gauss(0, 14), rng.uniform(0, 30)
        )
        corners = moved(np.array([*product(page.board[::2], page.board[1::2])]), matrix)
        page = Placed(Image.fromarray(photo), Box(*corners.min(0), *corners.max(0)))
    pixels = worn(rng, np.asarray(page.image))
    return Screen(screen_planes(pixels, np.reshape(page.board, (2, 2))), is_level)


def _page(rng: Random, layout: str, fonts: Fonts, held_out: bool) -> Placed:
    side = rng.randint(4, 7)
    kind = pick(rng, link=3, fill=2, zip=1, glyphs=0.5, hex=0.3)
    puzzle, drawn = sketch(rng, kind, side + rng.choice([0, 0, 0, 1, 2, -1]), side)
    look = random_look(rng, puzzle, drawn=bool(drawn), fonts=fonts, held_out=held_out)
    board = board_box(puzzle)
    view = random_view(rng, board, layout)
    pitch = _SIDE / 2 / max(view.half)
    image = level_page(puzzle, look, drawn, view, pitch).image
    return Placed(
        image, Box(*((e - at) * pitch for e, at in zip(board, view[:2] * 2, strict=True)))
    )


def _batch_size(_: Example) -> int:
    return 64


def _batch(screens: Sequence[Example], rng: Random) -> Batch:
    planes, labels = map(torch.stack, zip(*screens, strict=True))
    dice = dice_for(planes, rng)
    planes = either(tosses(len(planes), dice), planes.flip(2), planes)
    inputs = stacked(recoloured(planes, colour_changes(torch.zeros_like(labels), dice)))
    return Batch(inputs, partial(_judge, labels))


def _judge(labels: Tensor, output: Tensor) -> tuple[Tensor, Tensor]:
    odds = output.flatten()
    return flag_losses(odds, labels.float()), (odds > 0) == labels


# A small picture is soon learnt by heart, so many are kept.
SCREEN = Task(screen_network, random_screen, _batch_size, _batch, 8, steps=12_000, kept=40_000)
