"""Stage 5 for fill: blocks that look alike, the few that do not, and the stroke drawn so far."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from solver.puzzle import Cell, border
from vision.reader.board import Board
from vision.reader.colours import DISTINCT, NOISE, Array, contrast, middle
from vision.reader.faces import Faces
from vision.reader.grid import box, patches
from vision.reader.ground import CORE
from vision.reader.hidden import clutter, runs_on
from vision.reader.level import Guess, NotALevelError, UnsureError, make_reading
from vision.reader.marks import (
    FAINT,
    OVERHANG,
    Mark,
    Roles,
    from_start,
    is_blank,
    obstacles,
    roles,
)

REGULAR = 0.75  # of the blocks, or their borders; a chance grid inside a menu's tiles has less
LETTER_RADIUS = 0.12  # even a small letter shows within this, and no neighbour's tail does
ICON_RADIUS = 0.3  # a menu's padlock or star lies within this


def read_fill(board: Board, faces: Faces) -> list[Guess]:
    if board.grid.kind != "square" or min(map(len, map(set, zip(*board.cells, strict=True)))) < 3:
        raise NotALevelError
    stroke = _stroke(board, faces)
    marks = _marks(board, faces, stroke)
    blocked = {mark.cell for mark in obstacles(board, faces, marks)} if not stroke else set()
    marks = [mark for mark in marks if mark.cell not in blocked]
    if not (marks or stroke) or len(marks) > (1 if stroke else 2):
        if _is_menu_shaped(board) or 2 * len(marks) > len(board.cells):
            raise NotALevelError
        raise UnsureError(
            f"{len(marks)} blocks are marked, where a start and perhaps an end belong"
        )
    figures = [*(mark.cell for mark in marks), *stroke[:1], *stroke[-1:]]
    overhung = [site for cell in figures for site in board.grid.sides(cell)]
    if runs_on(board) or clutter(board, overhung) > 2 * FAINT or clutter(board) > 2 * OVERHANG:
        raise UnsureError("part of it is hidden or cut off")

    if stroke:
        lines = from_start(board, faces, stroke)
        if len(lines) > 1 and (board.page is None or 2 * len(stroke) > len(board.cells)):
            raise UnsureError("nothing says at which end its line starts")  # or that it is one
        rivals = [(Roles(line[0], marks[0].cell if marks else None), [line]) for line in lines]
    else:
        rivals = [(role, []) for role in roles(board, faces, marks)]
    readings = tuple(
        make_reading(
            replace(
                board, cells=[cell for cell in board.cells if cell not in {*blocked, obstacle}]
            ),
            "fill",
            [_colour(board, faces, start)],
            start=start,
            end=end,
            drawn=drawn,
        )
        for (start, end, obstacle), drawn in rivals
    )
    return [Guess(readings, firm=True)]


def _stroke(board: Board, faces: Faces) -> list[Cell]:
    """The cells of the line already drawn, in order from either end."""
    cells = set(board.cells)
    inks = {side: ink for side, ink in board.borders.inks.items() if cells.issuperset(side)}
    blank = {cell for i, cell in enumerate(board.cells) if is_blank(faces, i)}
    parts = patches(cells, lambda a: [b for b in board.grid.sides(a) if border(a, b) in inks])
    # A stroke has a head. Without one, this is a row of holes or of touching tiles.
    headless = set().union(*(part for part in parts if part <= blank))
    inks = {side: ink for side, ink in inks.items() if not headless.issuperset(side)}
    # The floor's colour runs across borders where it is a long stroke's, or where tiles touch.
    for joins in (inks, [side for side in inks if contrast(inks[side], board.floor) > DISTINCT]):
        leads: dict[Cell, list[Cell]] = {}
        for a, b in joins:
            leads.setdefault(a, []).append(b)
            leads.setdefault(b, []).append(a)
        tips = [cell for cell, others in leads.items() if len(others) != 2]
        one_line = len(patches(leads, leads.__getitem__)) == 1
        if one_line and [len(leads[tip]) for tip in tips] == [1, 1]:
            line = tips[:1]
            while line[-1] != tips[1]:
                line += [cell for cell in leads[line[-1]] if cell not in line[-2:]]
            cores = np.array([board.shades[cell][CORE] for cell in line])
            # All but a head have the stroke's colour; the page between buttons does not.
            if (contrast(cores, inks[border(*line[:2])]) > DISTINCT + NOISE).sum() < max(
                2, len(line) / 2
            ):
                return line
    if leads:
        raise NotALevelError
    return []


def _marks(board: Board, faces: Faces, stroke: list[Cell]) -> list[Mark]:
    """The blocks that differ from the typical block."""
    blocks = [(i, cell) for i, cell in enumerate(board.cells) if cell not in stroke]
    if not blocks:
        return []
    if not _is_regular(board, {cell for _, cell in blocks}):
        raise NotALevelError
    colours = faces.colours[[i for i, _ in blocks]]
    typical = middle(colours, 0) if len(blocks) > 4 else middle(colours[:, :4].reshape(-1, 3), 0)
    icon = contrast(typical, middle(typical.reshape(-1, 3), 0)) > DISTINCT
    if icon.ndim and faces.share(icon[None], ICON_RADIUS)[0] > FAINT and _is_menu_shaped(board):
        raise NotALevelError
    apart = contrast(colours, typical)
    # The more alike the blocks are, the fainter the mark that can be believed.
    noise = middle(apart[:, faces.radii <= ICON_RADIUS].max((1, 2)), 0)
    least = np.clip(3 * noise, NOISE, DISTINCT)
    covers = faces.share(apart > least).tolist()
    lettered = apart[:, faces.radii <= LETTER_RADIUS].max((1, 2)) > 2 * least
    marks = [Mark(cell, i, cover) for (i, cell), cover in zip(blocks, covers, strict=True)]
    figures = {*stroke, *(mark.cell for mark in marks if mark.cover > OVERHANG)}
    return [
        mark
        for mark, has_letter in zip(marks, lettered, strict=True)
        if has_letter
        or mark.cover > (FAINT if figures.isdisjoint(board.grid.sides(mark.cell)) else OVERHANG)
    ]


def _is_regular(board: Board, blocks: set[Cell]) -> bool:
    """Real blocks are flat enough to be spots, and either all have seams or all touch."""
    if len(blocks & board.grid.seeds) + 2 < REGULAR * len(blocks):  # a start and an end may not be
        return False
    between = {side for cell in blocks for side in board.outline(cell) if blocks.issuperset(side)}
    seams = between & board.borders.lined
    return not (1 - REGULAR) * len(between) < len(seams) < REGULAR * len(between)


def _is_menu_shaped(board: Board) -> bool:
    """Whether the cells are full rows, but for the end of the last."""
    return board.cells == box(board.cells)[: len(board.cells)]


def _colour(board: Board, faces: Faces, cell: Cell) -> Array:
    colours = faces.colours[board.cells.index(cell)].reshape(-1, 3)
    own = colours[contrast(colours, board.floor) > DISTINCT]
    return middle(own if len(own) else colours, 0)
