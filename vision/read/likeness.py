"""How unlike each two nodes are: in colour, or in their whole look."""

from __future__ import annotations

from functools import lru_cache

import cv2
import numpy as np

from vision.read.board import Board
from vision.read.grid import Array, Site
from vision.read.plate import TILE

_FROM_CENTRE = np.hypot(*(np.indices((TILE, TILE)) - (TILE - 1) / 2)) / TILE
_SHADOWS = np.linspace(-0.5, 0.5, 11)  # how much more light there is at one end of the board
_NUDGES = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0), (0, 2), (2, 0), (0, -2), (-2, 0)]
_INSET, _SLIP = 7, 3  # pixels of a tile: the seams are left out, and glyphs may be this far off


@lru_cache(maxsize=1)  # the likeliest reading and the first guess ask for the same
def node_colours(board: Board, *nodes: Site) -> Array:
    """All nodes have one shape, so their colour lies where they differ most from each other."""
    tiles = board.tiles(nodes)
    if board.are_lettered(nodes):
        # These differ most in their glyphs, so take the colour that the glyphs are written on.
        return np.asarray(np.median(tiles[:, _FROM_CENTRE < 0.28], axis=1))
    small = tiles[:, ::2, ::2].astype(np.float32)
    spread = np.abs(small - small.mean(0)).mean(0).sum(2) * (_FROM_CENTRE[::2, ::2] < 0.42)
    rows, columns = np.nonzero(spread >= 0.7 * np.percentile(spread, 95))
    # On an uneven grid a node is a little off, so slide to where those pixels are least like floor.
    slid = np.array(
        [small[:, (rows + r) % len(spread), (columns + c) % len(spread)] for r, c in _NUDGES]
    )
    floor = np.median(board.plate[TILE // 2 :: TILE, TILE // 4 :: TILE][board.found], axis=0)
    best = np.abs(slid - floor.astype(np.float32)).sum((2, 3)).argmax(0)
    return np.asarray(np.median(slid[best, np.arange(len(nodes))], axis=1))


def evenly_lit(colours: Array, places: Array) -> Array:
    """The colours without the shadow, if any, that keeps twins from looking alike."""
    along = (places - places.mean(0)) / np.maximum(1, np.ptp(places, axis=0))
    light = 1 + _SHADOWS[:, None, None] * along.T
    tries = colours / light.reshape(-1, len(colours), 1)
    apart = np.abs(tries[:, :, None] - tries[:, None]).sum(3) + 999 * np.eye(len(colours))
    mismatch = np.sqrt(apart.min(2)).mean(1) + abs(_SHADOWS).repeat(2)
    best = tries[mismatch.argmin()]
    return np.asarray(best / max(1, best.max() / 255))


def colour_distances(colours: Array, *, exactly: bool = False) -> Array:
    """ΔE: CIE76 or, `exactly`, CIEDE2000, whose import takes longer than a whole reading."""
    lab = cv2.cvtColor(colours[None].astype(np.float32) / 255, cv2.COLOR_RGB2Lab)[0]
    if not exactly:
        return np.asarray(np.linalg.norm(lab[:, None] - lab, axis=2))
    from skimage.color import deltaE_ciede2000

    pairs = np.broadcast_arrays(lab[:, None], lab)
    return np.asarray(deltaE_ciede2000(*pairs))  # type: ignore[no-untyped-call]


def look_distances(tiles: Array) -> Array:
    """How much of each two tiles differs, in percent, when one is slid to fit the other best."""
    strip = cv2.GaussianBlur(np.concatenate(tiles).astype(np.float32), (0, 0), 0.9)
    side = TILE - 2 * _INSET

    def faces(across: float, down: float) -> Array:
        slide = np.array([[1, 0, across - _INSET], [0, 1, down - _INSET]], float)
        moved = cv2.warpAffine(strip, slide, (side, len(strip))).reshape(-1, TILE, side, 3)
        flat = np.array(
            [cv2.subtract(face, np.array(cv2.mean(face))).ravel() for face in moved[:, :side]]
        )
        return np.asarray(flat / np.sqrt(np.einsum("ij,ij->i", flat, flat) + 1e-6)[:, None])

    still, slips = faces(0, 0), np.linspace(-_SLIP, _SLIP, 9)
    alike = np.max([still @ faces(x, y).T for x in slips for y in slips], axis=0)
    return np.asarray(100 * np.sqrt(np.clip(1 - np.maximum(alike, alike.T), 0, None)))
