"""A clear sheet over part of a picture, for drawing smooth shapes in the picture's pixels."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Colour, Pixels, Point

_SHIFT = 4  # OpenCV takes coordinates in fixed point, with this many bits after it
_MARGIN = 1.2  # pitches: room for a line that leaves by a warp
_FINE_PITCH = 150  # sheet pixels per pitch at which whole-pixel line widths no longer show
_MOST_PIXELS = 16_000_000  # on the sheet, unless the picture itself has more there


class Canvas:
    """Drawn on at a multiple of the picture's scale, then shrunk. Sizes are shares of the pitch."""

    def __init__(self, pixels: Pixels, centres: Iterable[Point], pitch: float) -> None:
        """Cover `centres` and a margin around them."""
        points = np.array(list(centres))
        size, margin = pixels.shape[1::-1], _MARGIN * pitch
        left, top = np.clip(points.min(axis=0) - margin, 0, np.subtract(size, 1)).astype(int)
        right, bottom = np.clip(points.max(axis=0) + margin, 1, size).astype(int)
        height, width = bottom - top, right - left
        room = (_MOST_PIXELS / (height * width)) ** 0.5
        self._zoom = max(1, int(min(_FINE_PITCH / pitch + 1, room, 4)))
        self._pixels = pixels
        self._window = np.s_[top:bottom, left:right]
        self._origin = np.array([left, top])
        self._pitch = pitch * self._zoom
        # Premultiplied RGBA, which is what OpenCV's anti-aliasing makes of four channels.
        self._sheet = np.zeros((height * self._zoom, width * self._zoom, 4), np.uint8)

    def line(self, points: Sequence[Point], width: float, colour: Colour) -> None:
        """With round joins and ends."""
        thickness = max(1, round(width * self._pitch))
        ink = (*colour, 255)
        cv2.polylines(
            self._sheet, [self._fixed(points)], False, ink, thickness, cv2.LINE_AA, _SHIFT
        )

    def polygon(self, points: Sequence[Point], colour: Colour, opacity: float = 1) -> None:
        ink = [channel * opacity for channel in (*colour, 255)]
        cv2.fillPoly(self._sheet, [self._fixed(points)], ink, cv2.LINE_AA, _SHIFT)

    def disc(self, centre: Point, width: float, colour: Colour | None) -> None:
        """A colour of None rubs out, so that the picture shows again."""
        ink = (0, 0, 0, 0) if colour is None else (*colour, 255)
        radius = round(width / 2 * self._pitch * 2**_SHIFT)
        (at,) = self._fixed([centre]).tolist()
        cv2.circle(self._sheet, at, radius, ink, cv2.FILLED, cv2.LINE_AA, _SHIFT)

    def picture(self) -> Pixels:
        """A copy of the picture with the sheet laid over it."""
        result = self._pixels.copy()
        below = result[self._window]
        sheet = cv2.resize(self._sheet, below.shape[1::-1], interpolation=cv2.INTER_AREA)
        clear = cv2.cvtColor(cv2.bitwise_not(sheet[..., 3]), cv2.COLOR_GRAY2RGB)
        ink = cv2.cvtColor(sheet, cv2.COLOR_RGBA2RGB)
        below[:] = cv2.add(cv2.multiply(below, clear, scale=1 / 255), ink)
        return result

    def _fixed(self, points: Sequence[Point]) -> NDArray[np.int32]:
        on_sheet = (np.array(points) - self._origin + 0.5) * self._zoom - 0.5
        return np.asarray(np.rint(on_sheet * 2**_SHIFT), np.int32)
