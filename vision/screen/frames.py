"""Comparing frames: how much of an area has changed, and whether one shows through another."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import Colour, Pixels, Point, Reading

# A mirrored screen is video, which never repeats itself exactly.
VIDEO_NOISE = 16  # levels of a channel
_THUMBNAIL = 320  # pixels along the longer side; a board that slides by one still shows
_BLACK = 6  # levels; video's black is not quite 0
_TILES, _TILE_PIXELS = 16, 16  # along each side, when frames are compared tile by tile
_DETAIL = 4  # levels of spread in a tile that is not blank
_ALIKE = 0.7  # correlation of a tile that shows the same thing
_SAME_PICTURE = 0.9  # correlation, which neither dimming nor a hover's tint lowers
_SHOWING = 0.12  # share of the detailed tiles; a status bar alone has less


class PixelBox(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def longer_side(self) -> int:
        return max(self.right - self.left, self.bottom - self.top)

    def cut(self, pixels: Pixels) -> Pixels:
        return pixels[self.top : self.bottom, self.left : self.right]


def around(points: Iterable[Point], margin: float) -> PixelBox:
    xs, ys = zip(*points, strict=True)
    left, top = max(0, round(min(xs) - margin)), max(0, round(min(ys) - margin))
    return PixelBox(left, top, round(max(xs) + margin) + 1, round(max(ys) + margin) + 1)


def changed_area(before: Pixels, after: Pixels, within: PixelBox | None = None) -> float:
    """About how many pixels differ. All of them, if the size has changed."""
    if before is after:
        return 0
    if before.shape != after.shape:
        return float(after.shape[0] * after.shape[1])
    box = within or PixelBox(0, 0, after.shape[1], after.shape[0])
    difference = cv2.absdiff(box.cut(before), box.cut(after))
    step = max(1, min(max(difference.shape) // _THUMBNAIL, *difference.shape[:2]))
    height, width = difference.shape[0] // step, difference.shape[1] // step
    whole = difference[: height * step, : width * step]  # whole steps shrink ten times faster
    small = cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)
    return (
        float(height * width - cv2.countNonZero(cv2.inRange(small, 0, (VIDEO_NOISE,) * 3)))
        * step**2
    )


def changed_share(before: Pixels, after: Pixels, within: PixelBox | None = None) -> float:
    """The share of an area that differs. All of it, if the size has changed."""
    if before.shape != after.shape:
        return 1
    area = within.cut(after) if within else after
    return changed_area(before, after, within) / area[..., 0].size


def shows_through(before: Pixels, after: Pixels) -> bool:
    """Whether a good part of the detail of `before` is still there, however dimmed."""
    if before.shape != after.shape:
        return False
    size = _TILES * _TILE_PIXELS
    a, b = (
        cv2.resize(
            cv2.cvtColor(each, cv2.COLOR_RGB2GRAY), (size, size), interpolation=cv2.INTER_AREA
        )
        .reshape(_TILES, _TILE_PIXELS, _TILES, _TILE_PIXELS)
        .astype(np.float32)
        for each in (before, after)
    )
    a, b = (each - each.mean(axis=(1, 3), keepdims=True) for each in (a, b))
    spread_a, spread_b = a.std(axis=(1, 3)), b.std(axis=(1, 3))
    detailed = spread_a > _DETAIL
    alike = (a * b).mean(axis=(1, 3)) > _ALIKE * spread_a * np.maximum(spread_b, 0.5)
    return bool((alike & detailed).sum() > _SHOWING * detailed.sum())


def is_new(before: Pixels, after: Pixels, within: PixelBox) -> bool:
    """Whether an area has another picture in it, and not the same one dimmed or veiled."""
    if before.shape != after.shape:
        return True
    if changed_area(before, after, within) == 0:
        return False
    a, b = (within.cut(each).ravel() - within.cut(each).mean() for each in (before, after))
    return bool(a @ b < _SAME_PICTURE * max(1.0, float(np.linalg.norm(a) * np.linalg.norm(b))))


def changed_share_outside(before: Pixels, after: Pixels, boxes: Iterable[PixelBox]) -> float:
    """The share of a frame that differs outside the one box that holds all of `boxes`."""
    if before.shape != after.shape:
        return 1
    inside = around([corner for box in boxes for corner in (box[:2], box[2:])], 0)
    patched = after.copy()
    inside.cut(patched)[:] = inside.cut(before)
    return changed_share(before, patched)


def main_colours(pixels: Pixels, reading: Reading) -> tuple[Colour, ...]:
    """The mean of all that lies around a board, and the usual one of its empty cells."""
    outside = np.ones(pixels.shape[:2], bool)
    around(reading.centres.values(), reading.pitch / 2).cut(outside)[:] = False
    page = pixels[::8, ::8][outside[::8, ::8]]
    empty = reading.centres.keys() - reading.passed or reading.centres.keys()
    middles = (around([reading.centres[cell]], reading.pitch / 4).cut(pixels) for cell in empty)
    cell = np.median([middle.mean((0, 1)) for middle in middles], axis=0)
    colours = page.mean(0) if len(page) > outside.size / 640 else cell, cell  # a tenth, or a rim
    return tuple((round(red), round(green), round(blue)) for red, green, blue in colours)


def brightness(pixels: Pixels, reading: Reading) -> float:
    """The level of a board's brightest things, ignoring specks.

    In link it is that of most nodes, as a bright advert may lie over a part of a dimmed board.
    """
    nodes = [[reading.centres[node]] for pair in reading.puzzle.pairs for node in pair[1:]]
    areas = (around(part, reading.pitch / 2) for part in nodes or [[*reading.centres.values()]])
    levels = (area.cut(pixels)[::2, ::2].max(2) for area in areas)
    return float(np.median([np.percentile(each, 99.5) for each in levels]))


def is_black(pixels: Pixels) -> bool:
    """Whether it is all black, as a locked screen, a protected window or a failed capture is."""
    return bool(pixels.max() <= _BLACK)
