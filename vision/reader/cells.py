"""Stage 4: decide which sites are cells. A cell is closed on all sides; a hole or the page is not."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from solver.puzzle import Border, Cell, border, touching
from vision.reader.borders import Borders, classify_borders
from vision.reader.colours import NOISE, Array, commonest, contrast, middle
from vision.reader.plate import Plate

Sides = dict[Cell, Border]  # the sites around a site, and its border with each

FEWEST_CELLS = 6
PLAIN_PAGE = 0.55  # of the sites along the rim
BUSY = 0.2  # of the steps around a site's rings change colour: more than two pipes cause
FEWEST_RIM = 5  # sites: fewer say nothing about the page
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
    core = _among(seeds, plate.sites)
    floor = commonest(np.concatenate([shades[site][int(contrast(*shades[site][:2]) > NOISE) :] for site in seeds + core]))
    plain = {site for site in core if contrast(shades[site][:2], floor).max() <= NOISE}
    borders = classify_borders(plate, floor, plain)
    sides = {site: _sides(plate, site) for site in plate.sites}
    rooms = _rooms(sides, borders)
    single = set().union(*(room for room in rooms if len(room) == 1))
    piped = {site for side in borders.pipes for site in side}
    inside = plain | single.intersection(seeds) | piped.intersection(seeds)
    rim = [
        (b, borders.banks[side][int(a < b)])
        for a in sorted(inside)
        for b, side in sides[a].items()
        if b not in inside and b not in single and side in borders.edged and not (b in core and (b in piped or b in plate.grid.seeds))
    ]
    shown = plate.inset(plate.places([site for site, _ in rim])) > -0.3
    page = _page([bank for (_, bank), keep in zip(rim, shown) if keep], floor)
    singles = np.array([shades[site][1] for site in single]).reshape(-1, 3)
    sketch = Board(plate, borders, [], floor, page)

    cells = set().union(*(room for room in rooms if _holds_cells(sketch, room, shades, singles)))
    cells = _main_part(_without_clutter(plate, cells, borders), sides, borders)
    if cells and plate.grid.kind == "square":
        cells = _with_open_rim(cells, sides, borders)
    # Where most of the spots around are not cells, these cells are a chance part of something.
    near = set().union(*(part for part in groups(seeds, sides.__getitem__) if part & cells))
    whole = len(cells) >= max(FEWEST_CELLS, len(near - cells))
    return replace(sketch, cells=sorted(cells)) if whole else None


def _rooms(sides: dict[Cell, Sides], borders: Borders) -> list[set[Cell]]:
    """The patches of sites that are closed all around. Most are one cell."""
    closed = borders.edged | borders.cropped
    open_to = {a: [b for b, side in sides[a].items() if side not in closed] for a in sides}
    patches = groups(sides, open_to.__getitem__)
    rooms = [patch for patch in patches if all(patch.issuperset(open_to[a]) for a in patch)]
    # A warp's ghost cell lies between two lines that fade out.
    ghosts = {a for a in sides if len(borders.fading.intersection(sides[a].values())) >= 2 and len(sides[a]) == 4}
    return [room for room in rooms if not room <= ghosts]


def _among(seeds: list[Cell], sites: list[Cell]) -> list[Cell]:
    """The sites in the box around the seeds, but for a few strays."""
    strays = len(seeds) // 12
    rows, columns = (sorted(values) for values in zip(*seeds, strict=True))
    return [
        (row, column)
        for row, column in sites
        if rows[strays] <= row <= rows[-1 - strays] and columns[strays] <= column <= columns[-1 - strays]
    ]


def _without_clutter(plate: Plate, cells: set[Cell], borders: Borders) -> set[Cell]:
    """Text and icons beside the board have edges everywhere, and so close sites by chance."""
    unseeded = cells - plate.grid.seeds
    sites = sorted(unseeded.union(*(touching(site, plate.grid.kind) for site in unseeded)) - plate.grid.seeds)
    if not sites:
        return cells
    rings = plate.around(sites, np.array([0.2, 0.3, 0.4]), np.arange(24) * np.pi / 12)
    changes = (contrast(rings, np.roll(rings, 1, axis=2)) > 2 * NOISE).mean((1, 2))
    corners = plate.around(sites, np.array([0.41, 0.45]), plate.corner_angles)
    uneven = contrast(corners, corners[:, :, :1]).max((1, 2)) > 3 * NOISE
    piped = set().union(*borders.narrow)
    busy = {site for site, share, odd in zip(sites, changes, uneven, strict=True) if odd or (share > BUSY and site not in piped)}
    # A cat or a bridge is busy too, but it is alone, or lies among calm cells.
    patches = groups(busy, lambda site: touching(site, plate.grid.kind))
    text = unseeded & set().union(*(patch for patch in patches if len(patch - cells) > 1))
    calm = max(groups(cells - text, lambda site: touching(site, plate.grid.kind)), key=len, default=set())
    if not calm:
        return calm
    (top, *_, bottom), (left, *_, right) = (sorted(values * 2) for values in zip(*calm, strict=True))
    return cells - {(r, c) for r, c in text if not (top <= r <= bottom and left <= c <= right)}


def _page(rim: list[Array], floor: Array) -> Array | None:
    """The one colour that lies along most of the rim. A glow or a wallpaper is not one colour."""
    if len(rim) < FEWEST_RIM:
        return None
    page = commonest(np.array(rim))
    plain = contrast(np.array(rim), page) <= _alike(floor, page)
    return page if plain.mean() >= PLAIN_PAGE and contrast(page, floor) > NOISE else None


def _alike(floor: Array, page: Array) -> float:
    return float(np.clip(SAME_SHADE * contrast(floor, page), NOISE / 2, 2 * NOISE))


def _holds_cells(board: Board, room: set[Cell], shades: dict[Cell, Array], singles: Array) -> bool:
    borders = board.borders
    sides = {site: set(board.sides(site).values()) for site in room}
    lift = {site: contrast(shades[site], board.floor) for site in room}
    if len(room) == 1:
        (site,) = room
        if sides[site] <= borders.walls | borders.cropped:
            return bool(lift[site][:2].max() > HIGHLIGHTED)  # a hole, or a node under a cursor
        return not _is_bare(board, site, shades[site])
    if any(_is_bare(board, site, shades[site]) for site in room):
        return False
    gaps = [sides[site] - borders.edged - borders.cropped for site in room]
    if all(len(gap) <= 2 and gap <= borders.pipes.keys() for gap in gaps):
        inks = np.array([borders.pipes[side] for side in set().union(*gaps)])
        ink = middle(inks, 0)
        walled = 2 * len(set().union(*sides.values()) & borders.walls) > len(room)
        # Bare floor beside a ruled board is just as even, but it has the cells' own colour.
        own = (contrast(singles, ink) < 3 * NOISE).sum() <= 2 and len(singles) + 4 * (board.page is not None) > 2
        if own and not walled and contrast(inks, ink).max() < 2 * NOISE and any(sides[site] & borders.edged for site in room):
            return True  # a stroke as wide as its cells
    if board.page is not None:
        alike = SAME_SHADE * contrast(board.floor, board.page)
        if all(lift[site][2] <= alike or site in board.plate.grid.seeds for site in room):
            return True  # the seams are too faint to see, but the floor is not
    # A glow or a pipe's tint can swallow a faint seam.
    swallowed = {site for site in room if contrast(shades[site][1], borders.seam) < lift[site][1] / 2 > NOISE / 2}
    if len(swallowed) > len(room) / 2 and room & board.plate.grid.seeds and not any(sides[site] & (borders.walls | borders.fading) for site in room):
        return True
    return all(sides[site] & borders.narrow or contrast(*shades[site][::2]) > HIGHLIGHTED for site in room)


def _is_bare(board: Board, site: Cell, shades: Array) -> bool:
    """Whether the page shows through a site."""
    page, gap = board.page, board.borders.seam
    alike = _alike(board.floor, gap if page is None else page)
    if contrast(shades, board.floor).min() <= alike:
        return False
    if page is not None and contrast(shades, page).max() <= alike:
        return True
    # On a page of many colours: the gaps between tiles run into a hole without a line.
    if len(board.borders.lined.intersection(board.sides(site).values())) > 1:
        return False
    angles = board.plate.corner_angles
    crossings = board.plate.around([site], np.array([0.5 / np.cos(np.pi / len(angles))]), angles)
    return bool(contrast(shades, middle(crossings[0, 0], 0)).max() <= alike)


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
    seams = borders.lined - borders.walls - borders.fading
    for axis, step in ((0, -1), (0, 1), (1, -1), (1, 1)):
        # Not the cells' own box: a node that fills an open cell closes it.
        lines = [Counter(cell[i] for cell in cells) for i in (0, 1)]
        full = [[at for at, count in line.items() if 2 * count > max(line.values())] for line in lines]
        last = step * max(step * at for at in full[axis])
        span = range(min(full[1 - axis]), max(full[1 - axis]) + 1)
        rim, row = ([(i, at) if axis else (at, i) for i in span] for at in (last, last + step))
        needed = {border(a, b) for a, b in (*pairwise(row), *zip(row, rim, strict=True)) if not {a, b} <= cells}
        if len(row) > 2 and cells.issuperset(rim) and sides.keys() >= set(row) and needed <= seams:
            cells = cells.union(row)
    return cells
