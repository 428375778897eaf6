"""Signs that part of a board is cut off or hidden. What is left of it is often solvable too."""

from __future__ import annotations

from collections.abc import Collection
from itertools import compress

import numpy as np

from solver.puzzle import Cell
from vision.reader.board import Board
from vision.reader.colours import DISTINCT, NOISE, VIVID, Array, contrast, middle
from vision.reader.grid import box
from vision.reader.ground import CORE, SAME_SHADE, tolerance
from vision.reader.rooms import is_bare

RADII, ANGLES = np.array([0.12, 0.24, 0.33]), np.arange(16) * np.pi / 8
LARGEST_HOLE = 8  # sites
SOLID = 0.5  # of a site: text never covers so much
PART_OF_A_CELL = 0.12  # of a site: a button's edge may pass for less floor than this


def runs_on(board: Board) -> bool:
    """Whether there is floor, or a tile of another colour, just beyond the rim."""
    edged, sides = board.borders.edged, board.grid.sides
    beyond = {other for cell in board.cells for other, side in sides(cell).items() if side in edged}
    outside = sorted(beyond.difference(board.cells))
    if any(_is_lost_room(board, room) for room in board.rooms if not room.isdisjoint(outside)):
        return True
    if any(_is_lost_cell(board, site) for site in outside):
        return True
    if board.page is None or not outside:
        return False
    colours = board.plate.around(outside, RADII, ANGLES)
    flat = contrast(colours[:, :2], colours[:, :1, :1]).max((1, 2)) < NOISE
    tiles = compress(outside, flat & (contrast(colours[:, 0, 0], board.page) > DISTINCT))
    if any(_is_tile(board, site, board.page) for site in tiles):
        return True
    is_floor = contrast(colours, board.floor) < tolerance(board.floor, board.page) / 3
    shown = board.plate.inset(board.plate.places(outside)) > -RADII[-1]
    return bool((is_floor.mean((1, 2)) * shown).max() > PART_OF_A_CELL)


def _is_tile(board: Board, site: Cell, page: Array) -> bool:
    """It has edges or, if too pale for that beside a vivid stroke, the page at its corners."""
    if site not in board.shades:
        return False  # beyond the picture, where its last pixels repeat
    if len(board.outline(site) & board.borders.edged) >= 3:
        return True
    # Only where a stroke has filled the rest, and only by its ends; or any button would do.
    inks = [side for side in board.borders.inks if side[0] in board.cells]
    ends = [cell for cell in board.grid.sides(site) if cell in board.cells]
    if not any(len(board.outline(cell).intersection(inks)) < 2 for cell in ends):
        return False
    if not len(board.cells) / 2 < len(inks) < len(board.cells):
        return False
    on_page = contrast(board.plate.crossings([site])[0], page) < NOISE
    return bool(on_page.sum() >= 2 and contrast(board.shades[site][CORE], page) < VIVID)


def _is_lost_room(board: Board, room: set[Cell]) -> bool:
    """A large closed area that is neither cells nor page: its seams may have gone unseen."""
    is_inner = all(board.outline(site).isdisjoint(board.borders.cropped) for site in room)
    return len(room) > LARGEST_HOLE and is_inner and not any(is_bare(board, site) for site in room)


def _is_lost_cell(board: Board, site: Cell) -> bool:
    return (
        site in board.grid.seeds
        and site in board.shades
        and len(board.outline(site) & board.borders.edged - board.borders.walls) >= 3
        and bool(contrast(board.shades[site], board.floor).max() < NOISE / 2)
    )


def clutter(board: Board, spared: Collection[Cell] = ()) -> float:
    """The largest share of a hole that something covers. A hole has cells on two opposite sides."""
    return _covered(board, sorted(_holes(board.cells).difference(spared)))


def has_covered_notch(board: Board) -> bool:
    """Whether a node or a button lies within the board's rectangle, but on no cell."""
    notches = sorted(set(box(board.cells)).difference(board.cells))
    return board.grid.kind == "square" and _covered(board, notches) > SOLID


def is_like_holes(board: Board, cell: Cell) -> bool:
    """Whether a site that was taken for a cell has just the colour of the board's notches."""
    notches = set(box(board.cells)).difference(board.cells).intersection(board.shades)
    return any(contrast(board.shades[cell], board.shades[n]).max() < NOISE / 2 for n in notches)


def _covered(board: Board, holes: list[Cell]) -> float:
    if not holes:
        return 0
    colours = board.plate.around(holes, RADII, ANGLES)
    if board.page is None or all(board.outline(hole) & board.borders.walls for hole in holes):
        # A glow may show through, or a wallpaper.
        page, least = middle(colours[:, -1].reshape(-1, 3), 0), VIVID
    else:
        page = board.page
        least = max(DISTINCT, SAME_SHADE * float(contrast(board.floor, page)))
    return float((contrast(colours, page) > least).mean((1, 2)).max())


def _holes(cells: list[Cell]) -> set[Cell]:
    rows: dict[int, list[int]] = {}
    columns: dict[int, list[int]] = {}
    for row, column in cells:
        rows.setdefault(row, []).append(column)
        columns.setdefault(column, []).append(row)
    across = {(row, c) for row, span in rows.items() for c in range(span[0], span[-1])}
    down = {(r, column) for column, span in columns.items() for r in range(span[0], span[-1])}
    return (across | down).difference(cells)
