"""Runs the networks that `training/` makes, and says what their inputs and outputs are."""

from __future__ import annotations

import threading
from enum import IntEnum
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision.read.grid import SIDES, Array
from vision.read.plate import OUTSIDE, TILE, halved, tiles
from vision.reading import Pixels

WEIGHTS = Path(__file__).with_name("weights")
WIDEST = 22  # sites
SCREEN_SIDE = 96  # pixels
CENTRE_BLOCK = 4  # pixels each way that the centre network takes as one
CENTRE_STRIDE = 8  # pixels between two of its answers
LIKENESS = 5.0  # the log-odds that two things are alike is this, less their squared distance


class Kind(IntEnum):
    """What can be at a site."""

    NOTHING = 0
    CELL = 1
    NODE = 2  # one end of a pair, or one of Zip's numbers
    BRIDGE = 3
    START = 4
    GOAL = 5
    COVERED = 6


class Game(IntEnum):
    LINK = 0
    ZIP = 1
    FILL = 2
    OPEN_FILL = 3  # with no marked start
    BLANK = 4  # a grid that nothing shows to be a level


class Sign(IntEnum):
    """What a tile of a fill board can stand for."""

    START = 0
    GOAL = 1
    HEAD = 2  # of the player's line
    HOLE = 3
    CELL = 4  # any other, passed or not


class Scores(NamedTuple):
    """What the site network says. Each array's first two axes are the sites' row and column."""

    kinds: Array  # the log-probability of each `Kind`, given that this is a level's lattice
    games: Array  # the same, of each `Game`
    genuine: Array  # the log-odds that this is a level's lattice, not a menu or a wrong fit
    painted: Array  # the log-odds that the player has passed here
    head: Array  # the same, that the player's line ends here
    walls: Array  # for each of `SIDES`, the log-odds of a wall between two cells
    lines: Array  # the same, of a drawn line that crosses that border
    warps: Array  # the same, of a way off the board, where only one of the two sites is a cell
    offsets: Array  # how far the cell's centre is from the site, in rows and columns
    looks: Array  # close together where sites look alike


class MarkScores(NamedTuple):
    """What the mark network says of each tile. All are log-probabilities."""

    tens: Array
    units: Array  # a digit, or `NO_DIGIT`
    signs: Array  # each `Sign` of a mark, by this tile alone

    @property
    def first_step(self) -> Array:
        """The log-probability that it shows 0 or 1, whichever is likelier."""
        return np.asarray(self.tens[:, 0] + self.units[:, :2].max(1))


SCORE_SIZES = len(Kind), len(Game), 1, 1, 1, 3, 3, 3, 2, 12
MARK_SIZES = 10, 11, len(Sign) - 1
NO_DIGIT = 10
COMPARED = 7  # tiles that the end network sees side by side

_LOCK = threading.Lock()  # a network holds its input, so it serves one thread at a time
_LEVELS = np.arange(256)
_CENTRED = ((_LEVELS - 128) / 64).astype(np.float32)
_RELIEF = (127.5 + 127 * np.tanh((_LEVELS - 128) / 5)).astype(np.uint8)
_ODDNESS = (255 * np.log1p(_LEVELS / 3) / np.log1p(255 / 3)).astype(np.uint8)


def mark_planes(pixels: Pixels) -> Array:
    """Red, green, blue and relief, in which a faint line stands out as much as a strong one."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    relief = cv2.addWeighted(grey, 1, cv2.blur(grey, (5, 5)), -1, 128)
    return cv2.merge([pixels, cv2.LUT(relief, _RELIEF)])


def mark_blocks(marks: Array) -> Array:
    return in_blocks(np.stack([mark_planes(tile) for tile in marks]))


def site_planes(plate: Pixels) -> Array:
    """The mark planes at half size, and each site's difference from a typical empty cell."""
    small = halved(plate)
    inner = tiles(small, TILE // 2)[1:-1, 1:-1].reshape(-1, TILE // 2, TILE // 2, 3)
    sample = inner[np.linspace(0, len(inner) - 1, min(len(inner), 41)).astype(int)]
    typical = np.sort(sample.astype(np.int16), axis=0)[len(sample) // 2].astype(np.uint8)
    everywhere = np.tile(typical, (*np.floor_divide(plate.shape[:2], TILE), 1))
    red, green, blue = cv2.split(cv2.absdiff(small, everywhere))
    return cv2.merge([mark_planes(small), cv2.LUT(cv2.max(cv2.max(red, green), blue), _ODDNESS)])


def screen_planes(pixels: Pixels, corners: Array) -> Array:
    """The whole picture, small, and a mask of the box between the board's two `corners`."""
    height, width = pixels.shape[:2]
    some = 3 * SCREEN_SIDE, 3 * SCREEN_SIDE  # averaging every pixel would take much longer
    small = cv2.resize(cv2.resize(pixels, some), None, None, 1 / 3, 1 / 3, cv2.INTER_AREA)
    (left, top), (right, bottom) = corners / (width, height) * SCREEN_SIDE
    at = np.arange(SCREEN_SIDE)
    across, down = (
        np.clip(np.minimum(at + 1 - low, high - at), 0, 1)
        for low, high in ((left, right), (top, bottom))
    )
    return cv2.merge([small, (255 * np.outer(down, across)).astype(np.uint8)])


def score_centres(pixels: Pixels) -> Array:
    """The log-odds of a cell's centre, for each 2 by 2 pixels."""
    down, across = np.negative(pixels.shape[:2]) % (2 * CENTRE_STRIDE)
    framed = cv2.copyMakeBorder(pixels, 0, down, 0, across, cv2.BORDER_CONSTANT, None, OUTSIDE)
    planes = _stacked(mark_planes(np.asarray(framed, np.uint8)), CENTRE_BLOCK)
    output = _run("centres", planes[None])[0]
    blocks = output.reshape(*output.shape[:2], CENTRE_STRIDE // 2, -1)
    return np.asarray(blocks.swapaxes(1, 2).reshape(len(framed) // 2, -1))


def score_sites(plate: Pixels, network: str = "sites") -> Scores:
    """A large plate is taken in overlapping parts, of a size that the network has learnt on."""
    planes, side = site_planes(plate), TILE // 2
    output = np.empty((*np.floor_divide(plate.shape[:2], TILE), sum(SCORE_SIZES)), np.float32)
    for (top, down), (left, across) in product(*map(_parts, output.shape[:2])):
        part = planes[top * side :][: WIDEST * side, left * side :][:, : WIDEST * side]
        scores = _run(network, in_blocks(part[None]))[0][down:, across:]
        output[top + down : top + WIDEST, left + across : left + WIDEST] = scores
    kinds, games, *rest = np.split(output, np.cumsum(SCORE_SIZES)[:-1], axis=2)
    flat = (each[..., 0] if each.shape[2] == 1 else each for each in rest)
    return Scores(log_shares(kinds), log_shares(games), *flat)


def _parts(length: int) -> list[tuple[int, int]]:
    """Where each begins, and how many of its sites the one before has seen better."""
    starts = [*range(0, length - WIDEST, WIDEST - 4), max(0, length - WIDEST)]
    return [(start, 2 * (start > 0)) for start in starts]


def with_second_look(scores: Scores, plate: Pixels) -> Scores:
    """Averages in a look that errs differently: upside down, with green and blue swapped."""
    return _mean(scores, _upside_down(plate[..., [0, 2, 1]], "sites"))


def with_fill_network(scores: Scores, plate: Pixels) -> Scores:
    """Averages in two looks by the network that knows fill's customs, such as its hues."""
    mean = _mean(score_sites(plate, "fill"), _upside_down(plate, "fill"), scores)
    return mean._replace(genuine=scores.genuine)  # the fill network takes icons for levels


def _upside_down(plate: Pixels, network: str) -> Scores:
    turned = score_sites(np.ascontiguousarray(cv2.flip(plate, -1), np.uint8), network)
    scores = Scores(*(each[::-1, ::-1] for each in turned))

    def from_other_site(borders: Array) -> Array:
        moved = (np.roll(borders[..., i], np.negative(s), (0, 1)) for i, s in enumerate(SIDES))
        return np.stack(list(moved), axis=2)

    walls, lines, warps = map(from_other_site, (scores.walls, scores.lines, scores.warps))
    return scores._replace(walls=walls, lines=lines, warps=warps, offsets=-scores.offsets)


def _mean(first: Scores, *others: Scores) -> Scores:
    mean = Scores(*(np.mean(each, 0) for each in zip(first, *others, strict=True)))
    return mean._replace(kinds=log_shares(mean.kinds), looks=first.looks)


def score_marks(marks: Array) -> MarkScores:
    output = _run("marks", mark_blocks(marks))[:, 0, 0]
    return MarkScores(*map(log_shares, np.split(output, np.cumsum(MARK_SIZES)[:-1], axis=1)))


def score_twins(marks: Array) -> Array:
    """For each two of one board's marks, the log-odds that they are a pair."""
    looks = _run("twins", np.concatenate(mark_blocks(marks))[None])[0, :, 0]
    return alike(looks)


def score_ends(marks: Array) -> Array:
    """For each of `COMPARED` tiles of one fill board, the log-probability of each `Sign`."""
    return log_shares(_run("ends", mark_blocks(marks))[0, :, 0])


def score_screen(pixels: Pixels, corners: Array) -> float:
    """The log-odds that the board there is the level, and not an advert, a preview or an icon."""
    return float(_run("screen", screen_planes(pixels, corners)[None]).item())


def score_guess(planes: Array) -> float:
    """What the critic adds to the cost of the guess that these planes describe."""
    return float(np.logaddexp(0, _run("critic", planes[None]).item()))


def alike(looks: Array) -> Array:
    """The log-odds, for each two."""
    return LIKENESS - squared_distances(looks)


def squared_distances(points: Array) -> Array:
    sizes = np.square(points).sum(1, keepdims=True)
    # Row by row, as one large product would set BLAS's threads spinning.
    products = (points[:, None] @ points.T)[:, 0]
    return np.asarray(np.maximum(0, sizes + sizes.T - 2 * products))


def log_shares(scores: Array) -> Array:
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True))


def in_blocks(planes: Array) -> Array:
    """Each 2 by 2 pixels as one, within a grey margin."""
    return _stacked(np.pad(planes, [(0, 0), (1, 1), (1, 1), (0, 0)], constant_values=128), 2)


def _stacked(planes: Array, side: int) -> Array:
    """Each square of pixels as one with more planes: OpenCV is slow on layers of few planes."""
    *count, height, width, _ = planes.shape
    rows = planes.reshape(*count, height // side, side, width // side, -1)
    return np.concatenate(np.moveaxis(rows, -3, 0), axis=-1)


def as_input(planes: Array) -> Array:
    centred = cv2.LUT(planes.reshape(len(planes), -1), _CENTRED)
    return centred.reshape(planes.shape).transpose(0, 3, 1, 2)


def _run(name: str, planes: Array) -> Array:
    with _LOCK:
        network = _network(WEIGHTS / f"{name}.onnx")
        network.setInput(np.ascontiguousarray(as_input(planes)))
        return np.array(network.forward()).transpose(0, 2, 3, 1)


@cache
def _network(file: Path) -> cv2.dnn.Net:
    # From bytes, as OpenCV cannot open every path that Python can.
    return cv2.dnn.readNetFromONNX(np.fromfile(file, np.uint8))
