"""Turns a guess into a `Reading`, whose cells count from the board's own corner."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import get_args

import numpy as np

from solver.marks import pair_mark
from solver.puzzle import Cell, Lattice, Pair, Puzzle, border
from vision.read.board import Board
from vision.read.colours import mark_colours
from vision.read.grid import Site, grid_kind, site_of
from vision.read.guesses import Guess
from vision.read.lines import drawn_lines
from vision.read.network import Game, Kind
from vision.reading import Reading


def make_reading(board: Board, guess: Guess, doubtful: Collection[Site] | None = None) -> Reading:
    """Without `doubtful`, it is a quick reading for the solver to try, and has no colours."""
    layout, marks = guess.layout, guess.marks
    lattice, cell = _cells_of_sites(board.grid.kind, layout.kinds.keys(), doubtful or ())
    height, width = np.max([cell[site] for site in layout.kinds], axis=0) + 1
    pairs = sorted(marks.pairs, key=lambda pair: min(cell[site] for site in pair))
    stops = tuple(cell[site] for site in marks.stops)
    puzzle = Puzzle(
        "link" if pairs else "fill",
        int(height),
        int(width),
        frozenset(cell[site] for site in layout.kinds),
        tuple(Pair(pair_mark(i), *border(cell[a], cell[b])) for i, (a, b) in enumerate(pairs)),
        start=stops[0] if stops else None,
        end=stops[-1] if stops[1:] else None,
        lattice=lattice,
        bridges=frozenset(cell[site] for site in layout.sites(Kind.BRIDGE)),
        walls=frozenset(border(cell[a], cell[b]) for a, b in layout.walls),
        warps=frozenset(border(cell[a], cell[b]) for a, b in layout.warps),
        checkpoints=stops if guess.game == Game.ZIP else (),
    )

    def cells(sites: Iterable[Site]) -> frozenset[Cell]:
        return frozenset(cell[site] for site in sites if site in cell)

    starts = sorted(sum(pairs, ()), key=cell.__getitem__) or marks.stops[:1]
    points = board.grid.centres(layout.kinds).round(3).tolist()  # the same in every guess
    return Reading(
        puzzle,
        {cell[site]: (x, y) for site, (x, y) in zip(layout.kinds, points, strict=True)},
        float(board.grid.pitches.min()),
        () if doubtful is None else mark_colours(board, pairs or [marks.stops[:1]]),
        board.size,
        tuple(tuple(cell[site] for site in line) for line in drawn_lines(board, layout, starts)),
        painted=cells(site for site in layout.kinds if board.scores.painted[site] > 0),
        doubtful=cells(doubtful or ()),
        covered=cells(board.sites(Kind.COVERED)),
    )


def _cells_of_sites(
    kind: Lattice, sites: Collection[Site], others: Collection[Site]
) -> tuple[Lattice, dict[Site, Cell]]:
    """Each site's cell, and the nearest place of the board for each of the `others`.

    Hexes can be counted in two ways, and one may need a row fewer.
    """
    every = np.array([*sites, *others]) - np.min(list(sites), axis=0)
    options: list[tuple[int, int, Lattice, list[list[int]]]] = []
    for lattice in (lattice for lattice in get_args(Lattice) if grid_kind(lattice) == kind):
        cells = 2 * every - [site_of((row, column), lattice) for row, column in every.tolist()]
        cells -= cells[: len(sites)].min(0)
        last = cells[: len(sites)].max(0)
        options.append((last.sum(), len(options), lattice, cells.clip(0, last).tolist()))
    *_, lattice, places = min(options)
    return lattice, {s: (r, c) for s, (r, c) in zip([*sites, *others], places, strict=True)}
