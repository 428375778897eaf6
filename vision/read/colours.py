"""The colours to show an answer in: each pair's own, or the start's."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from vision.read.board import Board
from vision.read.grid import Site
from vision.read.plate import middles
from vision.reading import Colour
from vision.render.palette import pair_colour

_APART = 25  # levels: pairs that mostly differ by less are told apart by their glyphs


def mark_colours(board: Board, groups: Sequence[Sequence[Site]]) -> tuple[Colour, ...]:
    """All nodes have one shape, so their colour lies where they differ most from each other."""
    if not groups[0]:
        return (pair_colour(0),)
    marks = middles(board.plate, np.array(groups)).mean(1)
    spread = np.abs(marks - marks.mean(0)).mean(0).sum(1)
    colours = np.median(marks[:, spread >= spread.max() / 2], axis=1)
    apart = np.abs(colours[:, None] - colours).max(2) + np.diag([np.inf] * len(colours))
    greys = np.ptp(colours, axis=1).max() < _APART and len(colours) > 1
    if np.median(apart.min(1)) < _APART / 2 or greys:
        return tuple(map(pair_colour, range(len(groups))))
    return tuple((red, green, blue) for red, green, blue in colours.round().astype(int).tolist())
