"""Turns a draft of sites into a `Reading`, whose cells count from the board's own corner."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import get_args

import numpy as np

from solver.marks import pair_mark
from solver.puzzle import Border, Cell, Lattice, Pair, Puzzle, border
from vision.read.board import Board
from vision.read.choices import Draft
from vision.read.grid import Array, Site, grid_kind, site_of
from vision.read.lines import drawn_lines
from vision.read.network import Kind
from vision.read.pairing import Pairing
from vision.read.plate import TILE
from vision.reading import Colour, Reading
from vision.render.palette import pair_colour


def make_reading(
    board: Board,
    draft: Draft,
    *,
    pairing: Pairing | None = None,
    checkpoints: Sequence[Site] = (),
    doubtful: Iterable[Site] = (),
) -> Reading:
    """Link if there is a `pairing`, and otherwise fill."""
    pairs: Sequence[Border] = pairing.pairs if pairing else ()
    by_look = pairing is not None and pairing.by_look
    lattice, cell = _cells_of_sites(board.grid.kind, draft.kinds.keys())
    starts = list(checkpoints[:1]) or draft.sites(Kind.START)[:1]
    goals = list(checkpoints[-1:]) or draft.sites(Kind.GOAL)[:1]
    start, end = (cell[sites[0]] if sites and not pairs else None for sites in (starts, goals))
    height, width = (max(values) + 1 for values in zip(*cell.values(), strict=True))
    puzzle = Puzzle(
        "link" if pairs else "fill",
        height,
        width,
        frozenset(cell.values()),
        start=start,
        end=end,
        lattice=lattice,
        bridges=frozenset(cell[site] for site in draft.sites(Kind.BRIDGE)),
        walls=frozenset(border(cell[a], cell[b]) for a, b in draft.walls),
        warps=frozenset(border(cell[a], cell[b]) for a, b in draft.warps),
        checkpoints=tuple(cell[site] for site in checkpoints),
    )
    pairs = sorted(pairs, key=lambda pair: min(cell[site] for site in pair))
    named = (Pair(pair_mark(i), *border(cell[a], cell[b])) for i, (a, b) in enumerate(pairs))
    puzzle = replace(puzzle, pairs=tuple(named), cover="prefer" if by_look else None)

    def cells(sites: Iterable[Site]) -> frozenset[Cell]:
        return frozenset(cell[site] for site in sites if site in cell)

    lines = drawn_lines(board, draft, sorted(sum(pairs, ()), key=cell.__getitem__) or starts)
    points = board.grid.centres(cell).tolist()
    return Reading(
        puzzle,
        {place: (x, y) for place, (x, y) in zip(cell.values(), points, strict=True)},
        float(np.hypot(*board.grid.steps).min()),
        _pair_colours(pairing, pairs) if pairing else (_start_colour(board, starts),),
        board.size,
        drawn=tuple(tuple(cell[site] for site in line) for line in lines),
        painted=cells(site for site in cell if board.scores.painted[site] > 0),
        doubtful=cells(doubtful),
        covered=cells(board.sites(Kind.COVERED)),
    )


def _pair_colours(pairing: Pairing, pairs: Sequence[Border]) -> tuple[Colour, ...]:
    if pairing.by_look:
        return tuple(map(pair_colour, range(len(pairs))))
    return tuple(_rounded((pairing.colours[a] + pairing.colours[b]) / 2) for a, b in pairs)


def _start_colour(board: Board, start: list[Site]) -> Colour:
    if not start:
        return pair_colour(0)
    middle = slice(TILE // 3, -TILE // 3)
    return _rounded(np.median(board.tiles(start)[0, middle, middle], axis=(0, 1)))


def _rounded(colour: Array) -> Colour:
    red, green, blue = colour.round().astype(int).tolist()
    return red, green, blue


def _cells_of_sites(kind: Lattice, sites: Collection[Site]) -> tuple[Lattice, dict[Site, Cell]]:
    """Each site's cell. Hexes can be counted in two ways, and one may need a row fewer."""
    every = np.array(list(sites)) - np.min(list(sites), axis=0)
    if kind == "square":
        return kind, dict(zip(sites, map(tuple, every.tolist()), strict=True))
    options: list[tuple[int, int, Lattice, list[list[int]]]] = []
    for lattice in (lattice for lattice in get_args(Lattice) if grid_kind(lattice) == kind):
        cells = 2 * every - [site_of((row, column), lattice) for row, column in every.tolist()]
        cells -= cells.min(0)
        options.append((cells.max(0).sum(), len(options), lattice, cells.tolist()))
    *_, lattice, cells = min(options)
    return lattice, {site: (r, c) for site, (r, c) in zip(sites, cells, strict=True)}
