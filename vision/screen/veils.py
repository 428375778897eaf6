"""Seeing a board through the veil that dims or blurs it under a dialog."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from vision.read.grid import Array, Site

_ALIKE = 0.75  # the correlation of two tiles that show the same thing
_FAINTER = 0.8  # of a tile's contrast: with less left, it is veiled
_SHOWING = 0.2  # of the anchors; the dialog may hide the rest
_MISFIT = 40  # levels by which an unveiled tile may differ from what it was
_RECOLOURED = 0.3  # the change in how red, green and blue share the contrast
_DETAIL = 3  # levels of spread in a tile that is not blank


def unveiled(now: Array, before: Array, anchors: Sequence[Site], empty: Array) -> Array | None:
    """The tiles `now` as they would look without their veil, or None if they have none.

    The `anchors` are sites that nothing else should have changed since `before`. Those that look
    `empty` prove nothing: a cell of the next level would pass for a tinted one under a veil.
    """
    if not anchors:
        return None
    new, old = (np.stack([_blurred(each[site]) for site in anchors]) for each in (now, before))
    means = [each.mean((1, 2), keepdims=True) for each in (new, old)]
    new, old = ((a - mean).reshape(len(a), -1) for a, mean in zip((new, old), means, strict=True))
    shared, detailed = (new * old).mean(1), old.std(1) > _DETAIL
    alike = detailed & (shared > _ALIKE * new.std(1) * old.std(1))
    gains = shared / np.maximum(old.var(1), 1)
    fainter = alike & (gains < _FAINTER) & ~empty[*np.transpose(anchors)]
    if not fainter.any():
        return None
    gain = np.median(gains[fainter])
    tints = means[0] - gain * means[1]
    tint = np.median(tints[fainter], axis=0)
    veiled = fainter & (abs(tints - tint).max((1, 2, 3)) < gain * _MISFIT)
    if veiled.sum() <= max(1, _SHOWING * detailed.sum(), (alike & (gains >= _FAINTER)).sum()):
        return None
    # A veil takes as much from each of the three colours. Tiles of another colour do not.
    spreads = (each[veiled].reshape(-1, 3).std(0) for each in (new, old))
    is_recoloured = abs(np.subtract(*(each / each.sum() for each in spreads))).sum() > _RECOLOURED
    return None if is_recoloured else np.asarray((now - tint.transpose(2, 0, 1)) / gain)


def _blurred(tile: Array) -> Array:
    """With its channels last."""
    return cv2.blur(np.ascontiguousarray(tile.transpose(1, 2, 0), np.float32), (5, 5))
