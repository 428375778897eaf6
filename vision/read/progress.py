"""A second look at a board that has been read: how far has it been drawn, and is it still there?"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from solver.puzzle import Border, Cell, border
from vision.read.board import Board, look_at
from vision.read.grid import Site, fitted, grid_kind, site_of
from vision.read.layouts import Layout
from vision.read.lines import drawn_steps
from vision.read.network import Kind
from vision.read.plate import TILE, make_plate, tiles
from vision.reading import Colour, Pixels, Reading

_CELLS = [kind for kind in Kind if kind not in (Kind.NOTHING, Kind.COVERED)]
_FEW = 3  # sites
_SURE, _LIKELY = 0.97, 0.8  # probabilities
_FILLED_SHARE = 0.75  # of a site's pixels: more than a round node takes
_CHANGE, _CHANGED_SHARE = 24, 0.04  # levels beyond video's noise, in this share of a site's pixels


class Progress(NamedTuple):
    steps: frozenset[Border]  # the borders and warps that a line crosses
    painted: frozenset[Cell]  # cells that the player has passed, with a line or not
    untouched: frozenset[Cell]  # cells that surely are not painted: they look as they did empty
    hidden: frozenset[Cell]  # cells that are covered, or no longer there
    same_level: bool  # some of it is in view, and nothing in view belongs to another level
    has_grown: bool = False  # it is all there, and more cells have come into view next to it


def read_progress(pixels: Pixels, reading: Reading, first: Pixels) -> Progress:
    """`first` is the picture that was read. A cell that was empty and looks the same still is."""
    puzzle = reading.puzzle
    if pixels.shape != first.shape:
        return Progress(frozenset(), frozenset(), frozenset(), puzzle.cells, False)
    sites = np.array([site_of(cell, puzzle.lattice) for cell in reading.centres])
    grid = fitted(grid_kind(puzzle.lattice), sites, np.array(list(reading.centres.values())))
    board = look_at(pixels, grid.around(sites, 1))
    on_plate = [(row, column) for row, column in (sites - sites.min(0) + 1).tolist()]
    cell = dict(zip(on_plate, reading.centres, strict=True))
    site = dict(zip(reading.centres, on_plate, strict=True))
    first_plate = make_plate(first, board.grid)
    changed = _changed_sites(board.plate, first_plate)
    changed |= {site[c] for c in reading.painted.union(*reading.drawn)}

    nodes = {site[c] for c in (*puzzle.checkpoints, *(c for p in puzzle.pairs for c in p[1:]))}
    # Where nodes fill whole cells, lines may too. They would pass for more nodes, or for a cover.
    blocks = puzzle.pairs and 2 * len(_filled_with(reading.colours, board, nodes)) > len(nodes)
    filled = _filled_with(reading.colours, board, changed & cell.keys()) if blocks else set()

    hidden = _hidden(board, (changed & cell.keys()) - filled)
    kinds = {s: _CELLS[board.scores.kinds[s][_CELLS].argmax()] for s in cell.keys() - hidden}
    painted = filled | {s for s in changed - hidden if board.scores.painted[s] > 0}
    warps = frozenset((site[a], site[b]) for a, b in puzzle.warps)
    seen = drawn_steps(board, Layout(kinds, frozenset(), warps))
    steps = {step for step in seen if not changed.isdisjoint(step)}

    bare = (changed & kinds.keys()) - painted
    strange = {s for s in bare if (kinds[s] == Kind.NODE) != (s in nodes)}
    starts = {s for s in bare if kinds[s] == Kind.START and puzzle.start not in (None, cell[s])}
    if steps:  # in many games the mark of the start moves along, as the head of the line
        painted |= starts
    else:
        strange |= starts
    beyond = {s for s in changed - painted - cell.keys() if _presence(board, s) > _LIKELY}
    # On a board that is drawn over, a plain panel can pass for empty cells. Its colour tells.
    panel = _unlike(board.plate, beyond, first_plate, cell.keys())
    hidden |= bare - _unlike(board.plate, bare, board.plate, panel)
    # The tip of a line can pass for a node. Another level would have no lines yet.
    forgiven = min(_FEW, len(painted) // 2)
    return Progress(
        steps=frozenset(border(cell[a], cell[b]) for a, b in steps),
        painted=frozenset(cell[s] for s in painted & cell.keys()),
        untouched=frozenset(cell[s] for s in cell.keys() - changed),
        hidden=frozenset(cell[s] for s in hidden),
        same_level=bool(kinds) and len(strange | beyond) <= forgiven,
        has_grown=bool(beyond - panel) and not hidden and len(strange) <= forgiven,
    )


def _changed_sites(plate: Pixels, first_plate: Pixels) -> set[Site]:
    difference = cv2.absdiff(plate, first_plate)
    same = cv2.inRange(difference, (0, 0, 0), (_CHANGE,) * 3)
    shares = (
        1 - cv2.resize(same, None, fx=1 / TILE, fy=1 / TILE, interpolation=cv2.INTER_AREA) / 255
    )
    return {(row, column) for row, column in np.argwhere(shares > _CHANGED_SHARE).tolist()}


def _unlike(
    plate: Pixels, sites: set[Site], other_plate: Pixels, others: Collection[Site]
) -> set[Site]:
    """The sites whose main colour is that of none of `others`."""
    if not (sites and others):
        return sites
    colours = np.array([np.median(_samples(other_plate, site), axis=0) for site in others])
    return {
        site
        for site in sites
        if abs(np.median(_samples(plate, site), axis=0) - colours).max(1).min() > _CHANGE
    }


def _samples(plate: Pixels, site: Site) -> Pixels:
    return np.reshape(tiles(plate)[site][2::4, 2::4], (-1, 3))


def _filled_with(colours: Sequence[Colour], board: Board, sites: set[Site]) -> set[Site]:
    def is_filled(site: Site) -> bool:
        alike = abs(_samples(board.plate, site)[:, None] - np.array(colours)).max(2) <= _CHANGE
        return bool(alike.mean(0).max() > _FILLED_SHARE)

    return set(filter(is_filled, sites))


def _hidden(board: Board, sites: set[Site]) -> set[Site]:
    """The covered sites. A few doubtful ones do not count: a line's tip can look like a cover."""
    gone = {site: 1 - _presence(board, site) for site in sites}
    hidden = {site for site in sites if gone[site] > 0.5}
    return hidden if len(hidden) > _FEW or any(gone[site] > _SURE for site in hidden) else set()


def _presence(board: Board, site: Site) -> float:
    """The probability that a level's cell is in view there."""
    scores = board.scores
    return float(np.exp(scores.kinds[site][_CELLS] - np.logaddexp(0, -scores.genuine[site])).sum())
