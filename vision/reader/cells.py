"""Stage 4: decide which sites are cells. A cell is closed on all sides; a hole or the page is not."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from solver.puzzle import Border, Cell, border, touching
from vision.reader.borders import Borders, classify_borders
from vision.reader.colours import NOISE, Array, commonest, contrast, middle
from vision.reader.plate import Plate

Sides = dict[Cell, Border]  # the sites around a site, and its border with each

FEWEST_CELLS = 6
FEWEST_RIM = 4  # borders: fewer say nothing about the page
SHADE_RADII = np.array([0.1, 0.33, 0.42])  # a site's core, body and corners
HIGHLIGHTED = 8 * NOISE  # levels from the floor: more than a glow
SAME_SHADE = 0.35  # of the contrast between floor and page


@dataclass(frozen=True)
class Board:
    """The cells on a plate, before any game is read from them."""

    plate: Plate
    borders: Borders
    cells: list[Cell]
    floor: Array
    page: Array | None  # the colour around the board and in its holes, if that is not the floor's

    def sides(self, site: Cell) -> Sides:
        return _sides(self.plate, site)


def find_board(plate: Plate) -> Board | None:
    samples = plate.around(plate.sites, SHADE_RADII, plate.corner_angles)
    shades = dict(zip(plate.sites, middle(samples, 2), strict=True))
    seeds = [site for site in plate.sites if site in plate.grid.seeds]
    if not seeds:
        return None
    borders = classify_borders(plate, commonest(np.concatenate([shades[s] for s in seeds])))
    sides = {site: _sides(plate, site) for site in plate.sites}
    rooms = _rooms(sides, borders)
    enclosed = set().union(*rooms)
    plain = [shades[site] for room in rooms if len(room) == 1 for site in room & plate.grid.seeds]
    floor = commonest(np.concatenate(plain)) if len(plain) > 2 else borders.floor
    page = _page(enclosed, sides, borders)
    sketch = Board(plate, borders, [], floor, page)

    cells = set().union(*(room for room in rooms if _holds_cells(sketch, room, shades)))
    cells = _main_part(cells, sides, borders)
    if cells and plate.grid.kind == "square":
        cells = _with_open_rim(cells, sides, borders)
    return replace(sketch, cells=sorted(cells)) if len(cells) >= FEWEST_CELLS else None


def _rooms(sides: dict[Cell, Sides], borders: Borders) -> list[set[Cell]]:
    """The patches of sites that are closed all around. Most are one cell."""
    closed = borders.edged | borders.cropped
    open_to = {a: [b for b, side in sides[a].items() if side not in closed] for a in sides}
    patches = groups(sides, open_to.__getitem__)
    return [patch for patch in patches if all(patch.issuperset(open_to[a]) for a in patch)]


def _page(enclosed: set[Cell], sides: dict[Cell, Sides], borders: Borders) -> Array | None:
    """Compared right across the rim, since a glow behind the board runs on over it."""
    rim = [
        borders.banks[side][:: 1 if a < b else -1]
        for a in sorted(enclosed)
        for b, side in sides[a].items()
        if b not in enclosed and side not in borders.cropped
    ]
    if len(rim) < FEWEST_RIM:
        return borders.seam if borders.tiled else None
    inside, outside = np.array(rim).swapaxes(0, 1)
    return commonest(outside) if middle(contrast(inside, outside), 0) > NOISE else None


def _holds_cells(board: Board, room: set[Cell], shades: dict[Cell, Array]) -> bool:
    borders = board.borders
    sides = {site: set(board.sides(site).values()) for site in room}
    lift = {site: contrast(shades[site], board.floor) for site in room}
    if len(room) == 1:
        (site,) = room
        if sides[site] <= borders.walls | borders.cropped:
            return bool(lift[site][:2].max() > HIGHLIGHTED)  # a hole, or a node under a cursor
        return not _is_bare(board, shades[site], sides[site])
    if board.page is not None:
        if any(_is_bare(board, shades[site], sides[site]) for site in room):
            return False
        gaps = [sides[site] - borders.edged - borders.cropped for site in room]
        if all(len(gap) <= 2 and gap <= borders.pipes.keys() for gap in gaps):
            return True  # a stroke as wide as its cells
        alike = SAME_SHADE * contrast(board.floor, board.page)
        if all(lift[site][2] <= alike or site in board.plate.grid.seeds for site in room):
            return True  # the seams are too faint to see, but the floor is not
    # A pipe's tint can swallow a faint seam.
    pipes = {side for side in borders.pipes if side in borders.narrow}
    return all(sides[site] & pipes or lift[site][0] > HIGHLIGHTED for site in room)


def _is_bare(board: Board, shades: Array, sides: set[Border]) -> bool:
    """Whether the page shows through a site."""
    if board.page is None:
        return False
    alike = max(NOISE / 2, SAME_SHADE * float(contrast(board.floor, board.page)))
    if contrast(shades, board.floor).min() <= alike:
        return False
    if contrast(shades, board.page).max() <= alike:
        return True
    unlined = len(sides & board.borders.lined) <= 1
    return unlined and bool(contrast(shades, board.borders.seam).max() <= alike)


def groups(sites: Iterable[Cell], joined: Callable[[Cell], Iterable[Cell]]) -> list[set[Cell]]:
    """The connected parts of `sites`."""
    left = dict.fromkeys(sites)
    parts = []
    while left:
        part = [left.popitem()[0]]
        for site in part:
            for other in joined(site):
                if other in left:
                    del left[other]
                    part.append(other)
        parts.append(set(part))
    return parts


def _sides(plate: Plate, site: Cell) -> Sides:
    return {other: border(site, other) for other in touching(site, plate.grid.kind)}


def _main_part(cells: set[Cell], sides: dict[Cell, Sides], borders: Borders) -> set[Cell]:
    """The largest patch of cells, with those near it that have seams: a board can be in parts."""
    parts = sorted(groups(cells, lambda site: sides[site]), key=len, reverse=True)
    board = parts[0] if parts else set()
    for part in parts[1:]:
        seams = {side for a in part for b, side in sides[a].items() if b in part}
        near = any(abs(a[0] - b[0]) + abs(a[1] - b[1]) <= 3 for a in part for b in board)
        if near and len((seams & borders.lined) - borders.walls) >= 2:
            board = board | part
    return board


def _with_open_rim(cells: set[Cell], sides: dict[Cell, Sides], borders: Borders) -> set[Cell]:
    """Add the outer rows of a grid that has no line around it, as in noughts and crosses."""
    seams = (borders.lined - borders.walls) | set(borders.pipes)
    for axis, step in ((0, -1), (0, 1), (1, -1), (1, 1)):
        last = step * max(step * cell[axis] for cell in cells)
        span = range(min(c[1 - axis] for c in cells), max(c[1 - axis] for c in cells) + 1)
        rim = [(last, i)[:: 1 - 2 * axis] for i in span]
        row = [(last + step, i)[:: 1 - 2 * axis] for i in span]
        needed = [*zip(row, row[1:]), *zip(row, rim)]
        if len(row) > 1 and cells.issuperset(rim) and all(a in sides and b in sides and border(a, b) in seams for a, b in needed):
            cells = cells.union(row)
    return cells
