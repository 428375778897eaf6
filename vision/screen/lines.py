"""Which steps of a solution a clear picture shows as drawn.

No network is asked, so lines may have any style: a line is whatever spreads from cell to cell.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

import numpy as np

from solver.puzzle import Border, Cell, Path, border
from vision.read.grid import Array, Site
from vision.screen.frames import VIDEO_NOISE
from vision.screen.tiles import INNER, MUCH, OTHER_COLOUR, SIDE, TRACE, Snapshot, apart, median

# "grown": cells have appeared beside the board, so something hid a part of it when it was read.
View = Literal["clear", "veiled", "gone", "grown"]


class Progress(NamedTuple):
    """What a picture shows of the solution. A hidden step is neither drawn nor absent."""

    view: View
    drawn: frozenset[Border] = frozenset()
    absent: frozenset[Border] = frozenset()
    assumed: frozenset[Border] = frozenset()  # those of `drawn` that would look the same undrawn
    strange: frozenset[Cell] = frozenset()  # places that have changed, though no line is on them


def drawn_lines(now: Snapshot, paths: Sequence[Path]) -> Progress:
    """Each of `paths` begins at the end from which it is drawn."""
    sites, plain, nodes = now.tiling.sites, now.tiling.plain, now.tiling.nodes
    drawn, absent, assumed = set[Border](), set[Border](), set[Border]()
    passed: set[Cell] = set()
    empty = {cell for cell in plain if now.changed[sites[cell]] < TRACE}
    for path in paths:
        absent.update(border(a, b) for a, b in pairwise(path) if a in empty or b in empty)
        for way in (path, path[::-1])[: 1 + bool(nodes)]:
            inked, ink = _inked_cells(now, way, empty)
            reached = inked[-1]
            passed.update(way[index] for index in inked[1:])
            drawn.update(border(a, b) for a, b in pairwise(way[: reached + 1]))
            passed |= set() if nodes else _astray(now, way[reached], ink)
            if plain.isdisjoint(way[reached + 1 :]) and len(way) > reached + 1:
                joined = _is_joined(now, way, reached, ink)
                tail = {border(a, b) for a, b in pairwise(way[reached:])}
                if joined is not None or way is path:
                    {True: drawn, False: absent, None: assumed}[joined].update(tail)
    assumed -= absent
    drawn = (drawn | assumed) - absent
    strange = _strange(now, passed | (set().union(*drawn) - plain))
    drawn = {step for step in drawn if (strange & nodes).isdisjoint(step)}
    return Progress("clear", frozenset(drawn), frozenset(absent), frozenset(assumed), strange)


def _inked_cells(now: Snapshot, way: Path, empty: set[Cell]) -> tuple[list[int], Array | None]:
    """The indices of the plain cells through which one colour runs, and its last shade.

    A line is in one piece, so it may come out again beyond a cover, but not beyond a gap.
    """
    found, ink = [0], None
    for index, cell in enumerate(takewhile(lambda cell: cell not in empty, way)):
        if index and cell in now.tiling.plain:
            inked = _inked(now, cell, ink)[INNER]
            if np.count_nonzero(inked) >= TRACE * inked.size:
                found.append(index)
                ink = median(now.pixels[now.tiling.sites[cell]][INNER][:, inked], 1)[:, None, None]
    return found, ink


def _astray(now: Snapshot, last: Cell, ink: Array | None) -> set[Cell]:
    """The cells over which fill's line has wandered on, as it does after a lost move."""
    found, heads, plain = set[Cell](), [last], now.tiling.plain
    for head in heads:
        for cell in sorted(set(now.tiling.reading.puzzle.neighbours[head]) - found):
            if cell not in plain or _inked(now, cell, ink)[INNER].mean() >= TRACE:
                found.add(cell)
                heads.append(cell)
    return found & plain


def _inked(now: Snapshot, cell: Cell, ink: Array | None) -> Array:
    """The pixels of a cell that have changed, and to that colour if one is given."""
    site = now.tiling.sites[cell]
    changed: Array = now.change[site] > VIDEO_NOISE
    if ink is None:
        return changed
    return changed & (2 * apart(now.pixels[site], ink) < apart(now.tiling.empty[site], ink))


def _is_joined(now: Snapshot, way: Path, reached: int, ink: Array | None) -> bool | None:
    """Whether the line goes on into the mark at its end. None if that would not show."""
    sites = now.tiling.sites

    def change(cell: Cell, towards: Site) -> float:
        """At the side of the cell that faces that site. A warp leaves by the far side."""
        step = np.subtract(towards, sites[cell])
        y, x = SIDE // 2 + 10 * (step if abs(step).max() == 1 else -np.sign(step))
        return float(now.change[sites[cell]][y - 2 : y + 2, x - 2 : x + 2].mean())

    if ink is not None and _inked(now, way[-1], ink).mean() > MUCH:
        return True
    here, joined = way[reached], None
    if reached:  # the line leaves its last cell as it came in, if lines show between cells
        entry, onward = (change(here, sites[way[reached + i]]) for i in (-1, 1))
        side = min(change(here, other) for other in now.tiling.grid.neighbours(sites[here]))
        joined = 2 * onward > entry + side if entry > 2 * side + VIDEO_NOISE else None
    if joined is False or (reached and here == way[-2]):
        return joined
    # From one mark to the next, it may be hidden.
    return change(way[-1], sites[way[-2]]) > OTHER_COLOUR or None


def _strange(now: Snapshot, passed: set[Cell]) -> frozenset[Cell]:
    """The places that changed unexpectedly. A node may throb, but keeps its colour."""
    recoloured = apart(now.colours, now.tiling.colours, -1) > OTHER_COLOUR
    return frozenset(
        cell
        for cell, site in now.tiling.sites.items()
        if now.changed[site] > MUCH
        and (recoloured[site] if cell in now.tiling.nodes else cell not in passed)
    )
