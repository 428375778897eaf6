"""Runs the two networks that `training/` makes, and says what their inputs and outputs are."""

from __future__ import annotations

import threading
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision.read.grid import SIDES, Array
from vision.read.plate import halved
from vision.reading import Pixels

WEIGHTS = Path(__file__).with_name("weights")


class Kind(IntEnum):
    """What can be at a site."""

    NOTHING = 0
    CELL = 1
    NODE = 2  # one end of a pair, or one of Zip's numbers
    BRIDGE = 3
    START = 4
    GOAL = 5
    COVERED = 6


class Scores(NamedTuple):
    """What the site network says. Each array's first two axes are the sites' row and column."""

    kinds: Array  # the log-probability of each `Kind`, given that this is a level's lattice
    genuine: Array  # the log-odds that this is a level's lattice, not a menu or a wrong fit
    painted: Array  # the log-odds that the player has passed here
    lettered: Array  # the log-odds that a digit, letter or picture is written on the mark
    walls: Array  # for each of `SIDES`, the log-odds of a wall between two cells
    lines: Array  # the same, of a drawn line that crosses that border
    warps: Array  # the same, of a way off the board, where only one of the two sites is a cell
    offsets: Array  # how far the cell's centre is from the site, in rows and columns


SCORE_SIZES = len(Kind), 1, 1, 1, 3, 3, 3, 2


class Role(IntEnum):
    """What a cell of a fill board is, by a close look."""

    START = 0
    GOAL = 1
    NEITHER = 2  # which the head of the player's line is too


class MarkScores(NamedTuple):
    """What the mark network says of each close-up, as log-probabilities."""

    tens: Array
    units: Array  # a digit, or `NO_DIGIT`
    roles: Array


NO_DIGIT = 10
MARK_SIZES = 10, 11, len(Role)

_LOCK = threading.Lock()  # a network holds its input, so it serves one thread at a time
_SHADES = (np.arange(256, dtype=np.float32) - 128) / 64
_RELIEF = np.tanh((np.arange(256, dtype=np.float32) - 128) / 5)


def as_input(pixels: Pixels) -> Array:
    """Red, green, blue and relief, in which a faint line stands out as much as a strong one."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    relief = cv2.addWeighted(grey, 1, cv2.blur(grey, (5, 5)), -1, 128)
    return np.stack([*(cv2.LUT(c, _SHADES) for c in cv2.split(pixels)), cv2.LUT(relief, _RELIEF)])


def score_sites(plate: Pixels) -> Scores:
    output = _run("sites", as_input(halved(plate))[None])[0].transpose(1, 2, 0)
    kinds, *rest = np.split(output, np.cumsum(SCORE_SIZES)[:-1], axis=2)
    return Scores(_log_shares(kinds), *(a[..., 0] if a.shape[2] == 1 else a for a in rest))


def score_turned_over(plate: Pixels) -> Scores:
    """What it says of the plate upside down and with red for blue, in the plate's own order."""
    turned = cv2.cvtColor(cv2.flip(plate, -1), cv2.COLOR_RGB2BGR)
    scores = Scores(*(each[::-1, ::-1] for each in score_sites(np.asarray(turned, np.uint8))))

    def from_other_site(borders: Array) -> Array:
        moved = [
            np.roll(borders[..., i], np.negative(side), (0, 1)) for i, side in enumerate(SIDES)
        ]
        return np.stack(moved, axis=2)

    walls, lines, warps = map(from_other_site, (scores.walls, scores.lines, scores.warps))
    return scores._replace(walls=walls, lines=lines, warps=warps, offsets=-scores.offsets)


def score_marks(close_ups: Array) -> MarkScores:
    output = _run("marks", np.stack([as_input(each) for each in close_ups]))[..., 0, 0]
    return MarkScores(*map(_log_shares, np.split(output, np.cumsum(MARK_SIZES)[:-1], axis=1)))


def _run(name: str, batch: Array) -> Array:
    with _LOCK:
        network = _network(name)
        network.setInput(batch)
        return np.array(network.forward())


@cache
def _network(name: str) -> cv2.dnn.Net:
    # From bytes, as OpenCV cannot open every path that Python can.
    return cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS / f"{name}.onnx", np.uint8))


def _log_shares(scores: Array) -> Array:
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True))
