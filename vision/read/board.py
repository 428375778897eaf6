"""Lets the network look at a lattice, ever wider and more exactly, until it has the whole board."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from solver.puzzle import Border
from vision.read.grid import Array, Grid, Site, fitted
from vision.read.lattice import Proposal
from vision.read.network import Kind, Scores, score_sites, score_turned_over
from vision.read.plate import make_plate, tiles
from vision.reading import MarkedBoard, Pixels

FEWEST_SITES = 8
MOST_SITES = 70 * 70  # no screenshot shows more cells; bounds the work on a checkerboard
MOST_LOOKS = 6
GLANCE = 7  # sites a side: enough to tell whether a lattice has a board on it
WELL_PLACED = 0.045  # of the pitch: a grid that is farther off is moved and looked at again
SHARP_PITCH = 20  # pixels


@dataclass(frozen=True, eq=False)
class Board:
    grid: Grid
    plate: Pixels
    scores: Scores
    size: tuple[int, int]  # of the whole picture

    @cached_property
    def found(self) -> Array:
        """Which sites are part of the board. A speck or two off by themselves are not."""
        there = self.scores.kinds.argmax(2) != Kind.NOTHING
        parts = cv2.connectedComponents(there.astype(np.uint8))[1]
        return np.asarray(there & (np.bincount(parts.ravel())[parts] > 2))

    @property
    def is_there(self) -> bool:
        """Whether the network takes this for a level's own lattice."""
        return bool(self.found.sum() >= FEWEST_SITES and self.level_odds > 0)

    @property
    def level_odds(self) -> float:
        """The log-odds that this is a level's lattice, not a menu or a wrong fit."""
        return float(self.scores.genuine[self.found].mean())

    @property
    def area(self) -> float:
        return float(self.found.sum() * self.grid.pitch**2)

    @property
    def hidden_cost(self) -> float:
        """How unlikely it is that any of its sites is covered, as a log-odds."""
        kinds = self.scores.kinds[self.found]
        return float((kinds.max(1) - kinds[:, Kind.COVERED]).min())

    def sites(self, *kinds: Kind) -> list[Site]:
        """Those that are most likely of these kinds, in reading order."""
        return [site for site, kind in self._kinds.items() if kind in kinds]

    @cached_property
    def _kinds(self) -> dict[Site, int]:
        kinds = self.scores.kinds.argmax(2).tolist()
        return {(r, c): kinds[r][c] for r, c in np.argwhere(self.found).tolist()}

    def tiles(self, sites: Iterable[Site]) -> Array:
        return np.asarray(tiles(self.plate)[*np.transpose(list(sites))])

    @cached_property
    def drawn(self) -> frozenset[Border]:
        """The borders that a drawn line crosses, on the board or off it."""
        sides = self.grid.sides
        lines = np.argwhere(self.scores.lines[..., : len(sides)] > 0).tolist()
        return frozenset(((r, c), (r + sides[i][0], c + sides[i][1])) for r, c, i in lines)

    @cached_property
    def crossed(self) -> frozenset[Border]:
        """The borders between its sites that a drawn line crosses."""
        return frozenset(filter(set(self.sites(*Kind)).issuperset, self.drawn))

    def are_lettered(self, sites: Iterable[Site]) -> bool:
        return bool(sum(self.scores.lettered[site] for site in sites) > 0)

    def is_blurred(self) -> bool:
        """Whether its cells are tiny, or its edges take several pixels to rise."""
        grey = cv2.cvtColor(np.concatenate(tiles(self.plate)[self.found], 1), cv2.COLOR_RGB2GRAY)
        near, far = (
            cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((side, 1))).max() for side in (3, 11)
        )
        return self.grid.pitch < SHARP_PITCH or bool(near < 0.4 * far)


def look_at(pixels: Pixels, grid: Grid) -> Board:
    plate = make_plate(pixels, grid)
    return Board(grid, plate, score_sites(plate), (pixels.shape[1], pixels.shape[0]))


def with_second_look(board: Board) -> Board | None:
    """The network errs differently on the plate turned over, so the two looks' mean is surer."""
    both = zip(board.scores, score_turned_over(board.plate), strict=True)
    board = replace(board, scores=Scores(*((first + second) / 2 for first, second in both)))
    return board if board.is_there else None


def find_board(pixels: Pixels, proposal: Proposal, likely: bool) -> Board | None:
    """A lattice that is not `likely` to hold a board gets only a glance at first."""
    grid = proposal.grid.around(proposal.seeds, 1)
    if not likely or np.prod(grid.shape) > 8 * len(proposal.seeds) + 200:
        middle = np.median(proposal.seeds, axis=0).astype(int)[None]
        glance = look_at(pixels, proposal.grid.around(middle, GLANCE // 2))
        if not glance.is_there:
            return None
    for look in range(1, MOST_LOOKS + 1):
        if np.prod(grid.shape) > MOST_SITES:
            return None
        board = look_at(pixels, grid)
        if not board.is_there:
            return None
        grid, slip = _next_look(board)
        if slip < WELL_PLACED * max(1, look - 2):  # an uneven grid never fits better
            return board
    return None


def _next_look(board: Board) -> tuple[Grid, float]:
    """A better grid, and by how many pitches the old one missed the cells' centres.

    The miss is infinite if the board reaches the plate's edge, as more of it may lie beyond.
    A cover there does not count: how far the board goes on under it would only be guessed.
    """
    sites = np.argwhere(board.found)
    centres = board.grid.centres(sites + board.scores.offsets[board.found])
    true = fitted(board.grid.kind, sites, centres)
    slip = np.hypot(*(true.centres(sites) - board.grid.centres(sites)).T).max() / board.grid.pitch
    shown = np.argwhere(board.found & (board.scores.kinds.argmax(2) != Kind.COVERED))
    runs_on = np.array([shown == 0, shown == np.subtract(board.grid.shape, 1)]).any(1)
    margins = 1 + runs_on * np.maximum(1, np.ptp(sites, axis=0) // 3)
    return true.around(sites, margins), np.inf if runs_on.any() else slip


def marked_board(pixels: Pixels, marked: MarkedBoard) -> Board:
    """The user has said where the board is, so it is there even if the network sees none."""
    corners = np.array([marked.first, marked.last])
    steps = np.ptp(corners, axis=0) / np.maximum(1, (marked.columns - 1, marked.rows - 1))
    steps = np.diag(np.where(steps >= 1, steps, max(1, steps.max())))
    last = marked.rows - 1, marked.columns - 1
    grid = Grid("square", corners.min(0), steps, (0, 0)).around(np.array([(0, 0), last]), 1)
    board = look_at(pixels, grid)
    kinds = np.where(np.arange(len(Kind)) == Kind.NOTHING, 0.0, -99.0) * np.ones((*grid.shape, 1))
    kinds[1:-1, 1:-1] = board.scores.kinds[1:-1, 1:-1]
    if board.found[1:-1, 1:-1].mean() < 0.5:  # every site is then taken for a doubtful cell
        kinds[1:-1, 1:-1, Kind.NOTHING] = kinds[1:-1, 1:-1, Kind.CELL] - 0.1
    return replace(board, scores=board.scores._replace(kinds=kinds))
