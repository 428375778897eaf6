"""A level's board cut into small tiles, so that later pictures can be compared with the first."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solver.puzzle import Cell
from vision.read.grid import Array, Grid, Site, fitted, grid_kind, site_of
from vision.read.plate import TILE, halved, make_plate, tiles
from vision.reading import Pixels, Reading
from vision.screen.frames import VIDEO_NOISE

SIDE = TILE // 2  # pixels of a tile
INNER = np.s_[..., 5:-5, 5:-5]  # of a tile; glows and grid lines stay outside
TRACE, MUCH = 0.04, 0.25  # shares of a tile's pixels
OTHER_COLOUR = 40  # levels


@dataclass(frozen=True, eq=False)
class Tiling:
    """Arrays of tiles go by the site's row and column, then the channel, and then the pixel."""

    first: Pixels  # the picture that was read
    reading: Reading

    def cut(self, frame: Pixels) -> Array:
        pixels = tiles(halved(make_plate(frame, self.grid)), SIDE)
        return np.ascontiguousarray(pixels.transpose(0, 1, 4, 2, 3), np.int16)

    @cached_property
    def sites(self) -> dict[Cell, Site]:
        """Of every place in the board's box, holes too. One more site lies around them."""
        puzzle = self.reading.puzzle
        places = [(r, c) for r in range(puzzle.height) for c in range(puzzle.width)]
        sites = np.array([site_of(place, puzzle.lattice) for place in places])
        return dict(zip(places, map(tuple, (sites - sites.min(0) + 1).tolist()), strict=True))

    @cached_property
    def grid(self) -> Grid:
        centres, kind = self.reading.centres, grid_kind(self.reading.puzzle.lattice)
        sites = np.array([self.sites[cell] for cell in centres])
        grid = fitted(kind, sites, np.array(list(centres.values())))
        return grid.around(np.array(list(self.sites.values())), 1)

    @cached_property
    def around(self) -> Array:
        """Which sites are in the picture, and not the board's."""
        centres = self.grid.centres(np.argwhere(np.ones(self.grid.shape)))
        around: Array = np.asarray((centres > 0) & (centres < self.reading.size))
        around = np.reshape(around.all(1), self.grid.shape)
        around[*np.transpose([self.sites[cell] for cell in self.reading.centres])] = False
        return around

    @cached_property
    def nodes(self) -> frozenset[Cell]:
        return frozenset(cell for pair in self.reading.puzzle.pairs for cell in pair[1:])

    @cached_property
    def plain(self) -> frozenset[Cell]:
        """The cells that look empty until a line is drawn on them."""
        puzzle = self.reading.puzzle
        marks = {puzzle.start, puzzle.end, *puzzle.checkpoints, *puzzle.bridges, *self.nodes}
        return puzzle.cells - marks

    @cached_property
    def typical(self) -> Array:
        """The look of an empty cell."""
        empty = self.plain - self.reading.passed or self.reading.centres
        return median(self.cut(self.first)[*np.transpose([self.sites[cell] for cell in empty])], 0)

    @cached_property
    def empty(self) -> Array:
        """The first picture, without the lines that were on it."""
        empty = self.cut(self.first)
        for cell in self.plain & self.reading.passed:
            empty[self.sites[cell]] = self.typical
        return empty

    @cached_property
    def colours(self) -> Array:
        return centre_colours(self.empty)


class Snapshot:
    """The tiles of one picture, against the empty board."""

    def __init__(self, tiling: Tiling, pixels: Array) -> None:
        self.tiling, self.pixels = tiling, pixels
        self.colours = centre_colours(pixels)
        self.change = apart(pixels, tiling.empty)  # of each pixel
        self.changed = (self.change[INNER] > VIDEO_NOISE).mean((2, 3))  # the share of each tile


def apart(a: Array, b: Array, channels: int = -3) -> Array:
    """The greatest difference in any channel."""
    return np.asarray(abs(a - b).max(channels))


def median(values: Array, axis: int) -> Array:
    """`np.median` is several times slower on arrays this small."""
    return np.asarray(np.sort(values, axis).take(values.shape[axis] // 2, axis))


def centre_colours(pixels: Array) -> Array:
    return median(pixels[..., 8:-8, 8:-8].reshape(*pixels.shape[:-2], -1), -1)
