"""The picture around a grid, rescaled so that every later stage sees cells of one size."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from solver.puzzle import Cell, place
from vision.reader.colours import Array
from vision.reader.grid import Grid, box
from vision.reading import Pixels

UNIT = 40  # pixels a pitch: enough to tell a wall from a grid line
MARGIN = 7  # sites beyond the seeds, for outer rows that are drawn over and so have no spots
MOST_SITES = 100 * 100  # no screenshot shows so many cells; bounds the work on a checkerboard
LEAST_SHOWN = 0.3  # how far inside the picture a site's centre must be


@dataclass(frozen=True)
class Plate:
    grid: Grid
    sites: list[Cell]
    size: tuple[int, int]  # of the whole picture
    pixels: Pixels
    origin: Array  # the pixel of `pixels` at site (0, 0)
    scale: Array  # its pixels a pitch, across and down

    def places(self, sites: Sequence[Cell]) -> Array:
        return np.array([place(site, self.grid.kind) for site in sites], np.float32).reshape(-1, 2)

    def sample(self, places: Array) -> Array:
        """The colours at `places`, an array of at least two axes and then x and y."""
        where = (places * self.scale + self.origin).reshape(len(places), -1, 2)
        colours = cv2.remap(self.pixels, where, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        return colours.reshape(*places.shape[:-1], 3).astype(np.float32)

    def around(self, sites: Sequence[Cell], radii: Array, angles: Array) -> Array:
        """Colours indexed by site, radius and angle."""
        rays = np.stack([np.cos(angles), np.sin(angles)], axis=1)
        offsets = (radii[:, None, None] * rays).astype(np.float32)
        return self.sample(self.places(sites)[:, None, None] + offsets)

    def crossings(self, sites: Sequence[Cell]) -> Array:
        """The colours where the borders of each site meet, indexed by site and corner."""
        return self.around(sites, np.array([self.corner_stretch / 2]), self.corner_angles)[:, 0]

    def inset(self, places: Array) -> Array:
        """How far inside the whole picture each place is; negative outside."""
        return _inset(self.grid, self.size, places)

    @property
    def side_angles(self) -> Array:
        """The directions from a site to its sides."""
        if self.grid.kind == "square":
            return np.arange(4) * np.pi / 2
        return np.arange(6) * np.pi / 3 + np.pi / 6 * ("cols" in self.grid.kind)

    @property
    def corner_stretch(self) -> float:
        """How many times farther from a site its corners are than its sides."""
        return float(1 / np.cos(np.pi / len(self.side_angles)))

    @property
    def corner_angles(self) -> Array:
        return np.asarray(self.side_angles + np.pi / len(self.side_angles))


def make_plate(pixels: Pixels, grid: Grid) -> Plate | None:
    size = pixels.shape[1], pixels.shape[0]
    sites = box(grid.seeds, margin=MARGIN)
    if len(sites) > MOST_SITES:
        return None
    places = np.array([place(site, grid.kind) for site in sites])
    shown = _inset(grid, size, places) >= LEAST_SHOWN
    if not shown.any():
        return None
    low = np.maximum(0, (places[shown].min(0) - 1) * grid.scale + grid.origin).astype(int)
    high = ((places[shown].max(0) + 1) * grid.scale + grid.origin).astype(int)
    crop = pixels[low[1] : high[1], low[0] : high[0]]
    # Whole factors are much faster than others, and what is left is too little to alias.
    factor = max(1, int(grid.pitch / UNIT + 0.7))
    origin = (grid.origin - low + 0.5) / factor - 0.5
    return Plate(
        grid,
        [site for site, keep in zip(sites, shown, strict=True) if keep],
        size,
        shrunk(crop, factor),
        origin.astype(np.float32),
        np.array(grid.scale, np.float32) / factor,
    )


def shrunk(pixels: Pixels, factor: int) -> Pixels:
    height, width = max(1, pixels.shape[0] // factor), max(1, pixels.shape[1] // factor)
    whole = pixels[: height * factor, : width * factor]
    return np.asarray(cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def _inset(grid: Grid, size: tuple[int, int], places: Array) -> Array:
    points = places * grid.scale + grid.origin
    return np.asarray(np.minimum(points, np.array(size) - 1 - points).min(-1) / grid.pitch)
