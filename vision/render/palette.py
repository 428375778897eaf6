"""Colours for drawing where the picture gives none."""

from __future__ import annotations

import colorsys

from vision.reading import Colour

WHITE: Colour = (255, 255, 255)
DARK: Colour = (16, 18, 24)
WARNING: Colour = (255, 59, 48)

_PAIRS: tuple[Colour, ...] = (
    (239, 58, 58),
    (46, 184, 77),
    (56, 112, 255),
    (245, 215, 50),
    (255, 140, 26),
    (48, 214, 230),
    (232, 72, 216),
    (160, 90, 50),
    (142, 84, 240),
    (240, 240, 240),
    (140, 146, 156),
    (170, 240, 70),
    (214, 186, 140),
    (16, 138, 138),
    (255, 160, 190),
    (160, 190, 255),
)
_DIM, _BRIGHT = 90, 150  # of 255
_GOLDEN_TURN = 0.381966  # of the hue circle: each further hue lands in the widest gap so far


def pair_colour(index: int) -> Colour:
    if index < len(_PAIRS):
        return _PAIRS[index]
    return _from_hsv(index * _GOLDEN_TURN, (0.85, 0.5)[index % 2], (1, 0.85, 0.7)[index % 3])


def stroke_colour(progress: float) -> Colour:
    """The colour of fill's stroke, from orange at its start (0) to blue at its end (1)."""
    return _from_hsv(0.06 - 0.44 * progress, 0.85, 0.95)


def ink_on(colour: Colour) -> Colour:
    """White or dark, whichever is easier to see on `colour`."""
    return DARK if _brightness(colour) > _BRIGHT else WHITE


def readable_on_dark(colour: Colour) -> Colour:
    """`colour`, with just enough white added for a thin line of it to show."""
    lift = max(0, round(_DIM - _brightness(colour)))
    red, green, blue = (min(255, channel + lift) for channel in colour)
    return red, green, blue


def _brightness(colour: Colour) -> float:
    red, green, blue = colour
    return 0.3 * red + 0.59 * green + 0.11 * blue


def _from_hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return round(255 * red), round(255 * green), round(255 * blue)
