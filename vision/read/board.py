"""A lattice, and what the networks see on it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from solver.puzzle import Border
from vision.read import network
from vision.read.costs import DOUBTFUL, SERIOUS
from vision.read.grid import Array, Grid, Site
from vision.read.lattice import FEWEST_SITES
from vision.read.network import Game, Kind, MarkScores, Scores, log_shares
from vision.read.plate import make_plate, tiles
from vision.reading import Pixels


@dataclass(frozen=True, eq=False)
class Board:
    grid: Grid
    plate: Pixels
    scores: Scores
    size: tuple[int, int]  # of the whole picture
    centres: int = 0  # of cells of this size, in the whole picture
    _marks: dict[Site, tuple[Array, ...]] = field(default_factory=dict)
    _twins: dict[tuple[Site, ...], Array] = field(default_factory=dict)

    @cached_property
    def found(self) -> Array:
        """Which sites are part of the board. A speck or two off by themselves are not."""
        there = self.scores.kinds[..., Kind.NOTHING] < np.log(0.5)
        _, parts, stats, _ = cv2.connectedComponentsWithStats(there.astype(np.uint8))
        *_, widths, heights, sizes = stats.T
        # Whole oblongs that lie apart are boards of a sheet that happen to share a lattice.
        whole = (sizes == widths * heights) & (np.minimum(widths, heights) > 3)
        whole[0] = False
        if whole.any() and (sizes[1:] >= FEWEST_SITES).sum() > 1:
            return np.asarray(parts == np.argmax(sizes * whole))
        return np.asarray(there & (sizes[parts] > 2))

    @cached_property
    def near(self) -> Array:
        """The board's sites, and the sites that touch them."""
        return cv2.dilate(self.found.astype(np.uint8), np.ones((3, 3))) > 0

    @property
    def is_there(self) -> bool:
        """Whether this may be a level's lattice. The bar is low, as the solver checks it later."""
        return bool(self.found.sum() >= FEWEST_SITES and self.level_odds > -DOUBTFUL)

    @property
    def is_plain(self) -> bool:
        return self.level_odds > SERIOUS

    @property
    def is_sure(self) -> bool:
        """Whether the network has no real doubt of the lattice, or of which sites are the board."""
        absent = np.exp(self.scores.kinds[self.found, Kind.NOTHING]).mean()
        return bool(self.is_plain and absent < np.exp(-SERIOUS))

    @property
    def level_odds(self) -> float:
        """The log-odds that this is a level's lattice, not a menu or a wrong fit."""
        return float(self.scores.genuine[self.found].mean())

    @cached_property
    def game_costs(self) -> Array:
        """The cost of each game. Marked sites count most, as empty cells look alike in all."""
        marks = np.exp(self.scores.kinds[self.found][:, [Kind.NODE, Kind.START, Kind.GOAL]]).sum(1)
        return -log_shares(np.average(self.scores.games[self.found], 0, marks + 1 / len(marks)))

    @property
    def game(self) -> Game:
        return Game(int(self.game_costs.argmin()))

    @property
    def area(self) -> float:
        return float(self.found.sum() * self.grid.pitch**2)

    @property
    def has_neighbours(self) -> bool:
        """Whether enough cells like its own lie elsewhere to be another board, as on a sheet."""
        own = np.prod(np.ptp(np.argwhere(self.found), axis=0) + 1)
        return bool(self.centres >= own + FEWEST_SITES)

    def shows(self, sites: Iterable[Site]) -> bool:
        """Whether the centres of these sites all lie within the picture."""
        centres = self.grid.centres(sites)
        return bool(((centres >= 0) & (centres < self.size)).all())

    def sites(self, kind: Kind) -> list[Site]:
        """The sites that are most likely of this kind, in reading order."""
        chosen = self.found & (self.scores.kinds.argmax(2) == kind)
        return [(row, column) for row, column in np.argwhere(chosen).tolist()]

    def marks(self, sites: Sequence[Site]) -> MarkScores:
        """The mark network's scores for these sites, cached."""
        if new := [site for site in sites if site not in self._marks]:
            scores = network.score_marks(tiles(self.plate)[*np.transpose(new)])
            self._marks.update(zip(new, zip(*scores, strict=True), strict=True))
        return MarkScores(*map(np.array, zip(*map(self._marks.__getitem__, sites), strict=True)))

    def twins(self, sites: tuple[Site, ...]) -> Array:
        """For each two of these sites, the log-odds that they are a pair, cached."""
        if sites not in self._twins:
            self._twins[sites] = network.score_twins(tiles(self.plate)[*np.transpose(sites)])
        return self._twins[sites]

    @cached_property
    def drawn(self) -> frozenset[Border]:
        """The borders that a drawn line crosses, on the board or off it."""
        sides = self.grid.sides
        lines = np.argwhere(self.scores.lines[..., : len(sides)] > 0).tolist()
        return frozenset(((r, c), (r + sides[i][0], c + sides[i][1])) for r, c, i in lines)


def look_at(pixels: Pixels, grid: Grid) -> Board:
    plate = make_plate(pixels, grid)
    return Board(grid, plate, network.score_sites(plate), (pixels.shape[1], pixels.shape[0]))
