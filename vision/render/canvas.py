"""A clear layer over part of a picture, for drawing smooth shapes in the picture's pixels."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import ceil

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Colour, Pixels, Point

_SHIFT = 4  # OpenCV takes coordinates in fixed point, with this many bits after it
_MARGIN = 1.2  # pitches: room for a line that leaves by a warp
_FINE_PITCH = 150  # layer pixels per pitch at which whole-pixel line widths no longer show
_MOST_PIXELS = 16_000_000  # on the layer; a larger board is drawn coarser than its picture
_BAND_PIXELS = 2_000_000  # laid over the picture at a time, which bounds the memory needed


class OverlayCanvas:
    """Drawn on at a multiple of the picture's scale, then shrunk. Sizes are shares of the pitch."""

    def __init__(self, pixels: Pixels, centres: Iterable[Point], pitch: float) -> None:
        """Cover `centres` and a margin around them."""
        points = np.array(list(centres))
        size, margin = pixels.shape[1::-1], _MARGIN * pitch
        left, top = np.clip(points.min(axis=0) - margin, 0, np.subtract(size, 1)).astype(int)
        right, bottom = np.clip(points.max(axis=0) + margin, 1, size).astype(int)
        height, width = bottom - top, right - left
        room = (_MOST_PIXELS / (height * width)) ** 0.5
        self._zoom = int(min(_FINE_PITCH / pitch + 1, room, 4)) or room
        self._pixels = pixels
        self._window = np.s_[top:bottom, left:right]
        self._origin = np.array([left, top])
        self._pitch = pitch * self._zoom
        # Premultiplied RGBA, which is what OpenCV's anti-aliasing makes of four channels.
        self._layer = np.zeros((ceil(height * self._zoom), ceil(width * self._zoom), 4), np.uint8)

    def line(self, points: Sequence[Point], width: float, colour: Colour) -> None:
        """With round joins and ends."""
        thickness = max(1, round(width * self._pitch))
        ink = (*colour, 255)
        cv2.polylines(
            self._layer, [self._fixed(points)], False, ink, thickness, cv2.LINE_AA, _SHIFT
        )

    def polygon(self, points: Sequence[Point], colour: Colour, opacity: float = 1) -> None:
        ink = [channel * opacity for channel in (*colour, 255)]
        cv2.fillPoly(self._layer, [self._fixed(points)], ink, cv2.LINE_AA, _SHIFT)

    def disc(self, centre: Point, width: float, colour: Colour | None) -> None:
        """A colour of None rubs out, so that the picture shows again."""
        self._circle(centre, width, cv2.FILLED, (0, 0, 0, 0) if colour is None else (*colour, 255))

    def ring(self, centre: Point, width: float, line: float, colour: Colour) -> None:
        self._circle(centre, width, max(1, round(line * self._pitch)), (*colour, 255))

    def sign(self, centre: Point, text: str, height: float, colour: Colour) -> None:
        """OpenCV's own font has only ASCII."""
        font, thickness = cv2.FONT_HERSHEY_SIMPLEX, max(1, round(height * self._pitch / 6))
        scale = cv2.getFontScaleFromHeight(font, round(1.2 * height * self._pitch), thickness)
        (width, _), _ = cv2.getTextSize(text, font, scale, thickness)
        x, y = self._fixed([centre])[0] / 2**_SHIFT + (-width / 2, height * self._pitch / 2)
        cv2.putText(self._layer, text, (round(x), round(y)), font, scale, (*colour, 255), thickness)

    def picture(self) -> Pixels:
        """A copy of the picture with the layer laid over it."""
        result = self._pixels.copy()
        below = result[self._window]
        height, width = below.shape[:2]
        layer, scale = self._layer, min(self._zoom, 1)
        if self._zoom > 1:
            layer = np.asarray(cv2.resize(layer, (width, height), interpolation=cv2.INTER_AREA))
        rows = ceil(_BAND_PIXELS / width)
        for top in range(0, height, rows):
            band = below[top : top + rows]
            over = layer[top : top + rows] if scale == 1 else _enlarged(layer, scale, top, band)
            clear = cv2.cvtColor(cv2.bitwise_not(over[..., 3]), cv2.COLOR_GRAY2RGB)
            ink = cv2.cvtColor(over, cv2.COLOR_RGBA2RGB)
            band[:] = cv2.add(cv2.multiply(band, clear, scale=1 / 255), ink)
        return result

    def _circle(self, centre: Point, width: float, thickness: int, ink: tuple[int, ...]) -> None:
        radius = round(width / 2 * self._pitch * 2**_SHIFT)
        (at,) = self._fixed([centre]).tolist()
        cv2.circle(self._layer, at, radius, ink, thickness, cv2.LINE_AA, _SHIFT)

    def _fixed(self, points: Sequence[Point]) -> NDArray[np.int32]:
        on_layer = (np.array(points) - self._origin + 0.5) * self._zoom - 0.5
        return np.asarray(np.rint(on_layer * 2**_SHIFT), np.int32)


def _enlarged(layer: Pixels, scale: float, top: int, band: Pixels) -> Pixels:
    """The part of a coarse `layer` that lies over `band`, which begins at row `top`."""
    shift = scale / 2 - 0.5  # so that the centres of the pixels line up
    to_layer = np.array([[scale, 0, shift], [0, scale, shift + top * scale]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(layer, to_layer, band.shape[1::-1], flags=flags), np.uint8)
