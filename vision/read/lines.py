"""The lines that the player has drawn."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from solver.puzzle import Border, Cell, Path
from vision.read.board import Board
from vision.read.costs import DOUBTFUL
from vision.read.grid import Array, Site
from vision.read.layouts import Layout, at_both_ends
from vision.read.network import Kind
from vision.reading import Reading


def drawn_steps(board: Board, layout: Layout) -> set[Border]:
    """The borders and warps that a line crosses."""
    steps = {(a, b) for a, b in board.drawn - layout.walls if {a, b} <= layout.kinds.keys()}
    return steps | {w for w in layout.warps if at_both_ends(board.scores.lines, w) > 0}


def runs_off(board: Board, layout: Layout) -> bool:
    """Whether a drawn line leaves the layout where it has no warp, so the board must go on."""
    exits = {site for warp in layout.warps for site in warp}
    sides = (layout.kinds.keys() & step for step in board.drawn)
    last = {site for inside in sides if len(inside) == 1 for site in inside}
    return any(board.scores.painted[site] > 0 for site in last - exits)


def drawn_lines(board: Board, layout: Layout, starts: Iterable[Site]) -> list[Path]:
    """Each is followed from one of `starts` for as long as there is just one way on."""
    onward: dict[Site, set[Site]] = defaultdict(set)
    for a, b in drawn_steps(board, layout):
        onward[a].add(b)
        onward[b].add(a)
    lines = []
    for start in starts:
        line = [start]
        while len(ways := _ways(line, onward[line[-1]], layout)) == 1:
            line.append(ways.pop())
            onward[line[-2]].remove(line[-1])
            onward[line[-1]].remove(line[-2])
        if len(line) > 1:
            lines.append(tuple(line))
    return lines


def _ways(line: list[Site], onward: set[Site], layout: Layout) -> set[Site]:
    if layout.kinds[line[-1]] != Kind.BRIDGE:
        return onward - {site for site in line if layout.kinds[site] != Kind.BRIDGE}
    before = line[-2]
    return {site for site in onward if site[0] == before[0] or site[1] == before[1]}


def likely_cells(board: Board, reading: Reading, cells: Iterable[Cell], odds: Array) -> list[Cell]:
    """The likeliest of `cells` by the `odds` of each site, and then those that come close."""
    choices = sorted(cells)
    sites = board.grid.sites_at(np.array([reading.centres[cell] for cell in choices]))
    each = odds[*np.rint(sites).astype(int).T]
    return [choices[i] for i in np.argsort(-each) if each.max() - each[i] < DOUBTFUL]
