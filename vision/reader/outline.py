"""Settles where the board ends: drops clutter beside it, and adds rows that have no rim."""

from __future__ import annotations

from collections import Counter
from itertools import compress, pairwise

import numpy as np

from solver.puzzle import Cell, border
from vision.reader.colours import DISTINCT, NOISE, contrast
from vision.reader.grid import box, patches
from vision.reader.ground import CORNER, Ground
from vision.reader.rooms import is_bare

BUSY = 0.2  # of the steps around a site's rings change colour: more than a pipe causes
RINGS, RING_ANGLES = np.array([0.2, 0.3, 0.4]), np.arange(24) * np.pi / 12
CORNER_RADII = np.array([0.41, 0.45])  # beyond a disc, and still on a rounded tile
FARTHEST_PART = 3  # steps between two parts of one board


def without_clutter(ground: Ground, cells: set[Cell]) -> set[Cell]:
    """Text and icons have edges everywhere, and so close sites by chance."""
    sides, seeds = ground.grid.sides, ground.grid.seeds
    doubtful = cells - seeds
    busy = _busy(ground, sorted(doubtful.union(*map(sides, doubtful)) - seeds))
    odd = [site for site in doubtful if ground.page is not None and _is_off_floor(ground, site)]
    # A cat or a bridge is busy too, but it is alone, or lies among calm cells.
    clutter = doubtful & set().union(
        *(p for p in patches(busy + odd, sides) if len(p) > 2 or len(p - cells) > 1)
    )
    clutter |= doubtful & set().union(*map(sides, clutter))  # a gap between two words is calm
    calm = max(patches(cells - clutter, sides), key=len, default=None)
    if not calm:
        return set()
    if ground.grid.kind != "square":  # its zigzag rim leaves room for clutter inside the box
        cells = cells - {
            site for site in clutter.intersection(busy) if _is_ragged(ground, cells, site)
        }
    return cells - clutter.difference(box(calm))


def _is_off_floor(ground: Ground, site: Cell) -> bool:
    if ground.outline(site) & ground.borders.pipes:
        return False
    is_stroke = not ground.outline(site) <= ground.borders.edged | ground.borders.cropped
    return not is_stroke and bool(contrast(ground.shades[site][CORNER], ground.floor) > DISTINCT)


def _is_ragged(ground: Ground, cells: set[Cell], site: Cell) -> bool:
    broken = not ground.outline(site).isdisjoint(ground.borders.fading)
    on_rim = not cells.issuperset(ground.grid.sides(site))
    return on_rim and (broken or _is_off_floor(ground, site))


def _busy(ground: Ground, sites: list[Cell]) -> list[Cell]:
    if not sites:
        return []
    plate = ground.plate
    rings = plate.around(sites, RINGS, RING_ANGLES)
    changes = (contrast(rings, np.roll(rings, 1, axis=2)) > DISTINCT).mean((1, 2))
    piped = np.array([bool(ground.outline(site) & ground.borders.pipes) for site in sites])
    corners = plate.around(sites, CORNER_RADII, plate.corner_angles)
    spread = contrast(corners, corners[:, :, :1]).max((1, 2))
    busy = (spread > DISTINCT + NOISE) | (changes > BUSY)
    if ground.grid.kind == "square":  # only in a hex does a pipe reach the corners
        piped &= spread <= DISTINCT + NOISE
    return list(compress(sites, busy & ~piped))


def main_parts(ground: Ground, cells: set[Cell]) -> set[Cell]:
    """The largest patch of cells, with those near it that have seams: a board can be in parts."""
    borders, sides = ground.borders, ground.grid.sides
    seams = borders.lined - borders.walls - borders.fading
    parts = patches(
        cells, lambda a: [b for b, side in sides(a).items() if side not in borders.walls]
    )
    board, *others = sorted(parts, key=len, reverse=True) or [set()]
    for part in others:
        outline = set().union(*map(ground.outline, part))
        is_within = part <= set(box(board))  # a hole may cut off cells that only warps reach
        if len(part) == 1 and is_within and outline - borders.walls <= borders.cropped:
            board |= part  # a node under a cursor
        elif 2 * len(outline & seams) >= len(part) and part & ground.grid.seeds:
            board |= part if is_within or (len(part) > 2 and _near(part, board)) else set()
    return board


def _near(part: set[Cell], board: set[Cell]) -> bool:
    return any(abs(r - y) + abs(c - x) <= FARTHEST_PART for r, c in part for y, x in board)


def with_open_rim(ground: Ground, cells: set[Cell]) -> set[Cell]:
    """Add the outer rows of a grid that has no line around it, as in noughts and crosses."""
    # Twice, since a corner needs both of its rows.
    for axis, step in 2 * [(0, -1), (0, 1), (1, -1), (1, 1)]:
        last = step * max(step * line for line in _full_lines(cells, axis))
        across = _full_lines(cells, 1 - axis)
        span = range(min(across), max(across) + 1)
        for at in (last, last + step):  # nodes and pipes may have closed most of the open row
            inner, row, outer = (
                [(i, line) if axis else (line, i) for i in span]
                for line in (at - step, at, at + step)
            )
            if not cells.issuperset(row) and _is_open_row(ground, cells, inner, row, outer):
                cells = cells.union(row)
    return cells


def _is_open_row(
    ground: Ground, cells: set[Cell], inner: list[Cell], row: list[Cell], outer: list[Cell]
) -> bool:
    borders = ground.borders
    steps = (*pairwise(row), *zip(row, inner, strict=True))
    needed = {border(a, b) for a, b in steps if not {a, b} <= cells}
    # An empty cell that is closed already shows that the row has a rim, and so has notches.
    has_rim = any(
        site in cells
        and border(site, beyond) in borders.lined
        and contrast(ground.shades[site], ground.floor).max() < NOISE
        for site, beyond in zip(row, outer, strict=True)
    )
    return (
        len(row) > 2
        and cells.issuperset(inner[1:-1])
        and all(site in ground.shades and not is_bare(ground, site) for site in row)
        and needed <= borders.edged - borders.fading
        and len(needed & borders.walls) <= 1  # the edge of a node that fills its cell may be one
        and 2 * len(needed & borders.lined) >= len(needed)
        and not has_rim
    )


def _full_lines(cells: set[Cell], axis: int) -> list[int]:
    """The rows, or columns, that are mostly cells. A node alone can close a cell in an open one."""
    counts = Counter(cell[axis] for cell in cells)
    return [line for line, count in counts.items() if 2 * count > max(counts.values())]
