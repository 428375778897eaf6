"""What the rest of the picture says of a board. The plate alone would show none of it."""

from __future__ import annotations

import cv2
import numpy as np

from vision.read.grid import Array
from vision.read.network import score_screen
from vision.reading import Pixels, Reading

WIDEST_VIEW = 6  # boards: on a vast desktop, only its own window says anything of it
FLUSH, ROOMY = 0.08, 0.5  # pitches between a board and the picture's edge


def in_play_odds(pixels: Pixels, reading: Reading) -> float:
    """The log-odds that it is the level in play, and not an advert, a preview or an icon."""
    corners = _corners(reading)
    view = np.minimum(reading.size, WIDEST_VIEW * np.ptp(corners, axis=0).max()).astype(int)
    left, top = np.clip(corners.mean(0) - view / 2, 0, reading.size - view).astype(int)
    around = pixels[top : top + view[1], left : left + view[0]]
    return score_screen(around, corners - (left, top))


def seems_cut_off(reading: Reading) -> bool:
    """Whether the picture ends right at one of its edges, though there is room at the far one."""
    first, last = _corners(reading)
    margins = np.array([first, reading.size - last]) / reading.pitch
    is_flush, far = margins.min(0) < FLUSH, margins.max(0)
    # It was put in a corner, or its window was made to fit: few boards are square without a row.
    is_meant = is_flush.all() and reading.puzzle.height == reading.puzzle.width
    return bool((is_flush & (far > ROOMY)).any() and not is_meant)


def painted_out(pixels: Pixels, reading: Reading) -> Pixels:
    """The picture without that board, in the colour of what is around it."""
    hull = cv2.convexHull(np.array(list(reading.centres.values()), np.float32))[:, 0]
    middle = hull.mean(0)
    rim, beyond = (
        hull + (hull - middle) * (cells * reading.pitch / np.hypot(*(hull - middle).T))[:, None]
        for cells in (1.1, 1.4)
    )
    x, y = np.clip(beyond, 0, np.subtract(reading.size, 1)).astype(int).T
    colour = np.median(pixels[y, x], axis=0).tolist()
    return np.asarray(cv2.fillConvexPoly(pixels.copy(), rim.astype(np.int32), colour), np.uint8)


def _corners(reading: Reading) -> Array:
    """Of the box around the board. Its cells may be oblong."""
    centres, cells = np.array(list(reading.centres.values())) + 0.5, np.array(list(reading.centres))
    pitches = np.ptp(centres, axis=0) / np.maximum(1, np.ptp(cells, axis=0)[::-1])
    half = np.maximum(reading.pitch, pitches) / 2
    return np.array([centres.min(0) - half, centres.max(0) + half])
