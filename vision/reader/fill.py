"""Reads a fill level from a board: blocks that look alike, and the one or two that do not."""

from __future__ import annotations

import cv2
import numpy as np

from solver.puzzle import Cell
from vision.reader.cells import Board, groups
from vision.reader.colours import NOISE, Array, contrast, middle
from vision.reader.faces import ANGLES, Faces
from vision.reader.level import Guess, NotALevelError, UnsureError, make_reading
from vision.reader.rim import has_cluttered_holes, runs_on
from vision.reading import Reading

FEWEST_BLOCKS = 8
MARK_CONTRAST = 2 * NOISE  # levels from the typical block
MARKED = 0.04  # of a block's face: less is noise
OVERHANG = 0.2  # of a block's face: what the paws or tail of the cat next door may cover
START_OVER_END = 1.5  # a start covers this many times more of its block than an end mark does
FACE_DETAIL = 0.06  # of a block's face: how lopsided a head is at least, and a tail never


def read_fill(board: Board, faces: Faces) -> list[Guess]:
    """The rival readings."""
    if board.plate.grid.kind != "square" or len(board.cells) < FEWEST_BLOCKS:
        raise NotALevelError
    index = {cell: i for i, cell in enumerate(board.cells)}
    stroke = _stroke(board, faces)
    blocks = [cell for cell in board.cells if cell not in stroke]
    inner = {side for a in board.cells for b, side in board.sides(a).items() if b in index}
    seams = inner - board.borders.pipes.keys()
    if len(seams - board.borders.edged) > 0.1 * len(seams) or len(board.plate.grid.seeds.intersection(blocks)) < len(blocks) / 2 - 2:
        raise NotALevelError
    cover = dict.fromkeys(stroke, 1.0)
    if blocks:
        colours = faces.colours[[index[cell] for cell in blocks]]
        plain = middle(colours, 0) if len(blocks) > 4 else middle(colours[:, :4].reshape(-1, 3), 0)
        if plain.ndim > 1 and _share(faces, contrast(plain, board.floor)[None] > MARK_CONTRAST, 0.3)[0] > MARKED and _is_menu_shaped(board):
            raise NotALevelError
        cover |= zip(blocks, _share(faces, contrast(colours, plain) > MARK_CONTRAST).tolist(), strict=True)
    figures = {cell for cell, share in cover.items() if share > OVERHANG}
    marked = [
        cell
        for cell in blocks
        if cell in figures or (cover[cell] > MARKED and figures.isdisjoint(board.sides(cell)))
    ]
    if len(marked) > 2 - bool(stroke) or not (marked or stroke):
        if (marked and len(marked) > len(blocks) / 2) or not _has_holes(board):
            raise NotALevelError
        raise UnsureError(f"{len(marked)} blocks are marked, where a start and perhaps an end belong")
    if runs_on(board) or has_cluttered_holes(board, 2 * MARKED, [b for a in (*marked, *stroke[:1], *stroke[-1:]) for b in board.sides(a)]) or has_cluttered_holes(board, 2 * OVERHANG):
        raise UnsureError("part of it is hidden or cut off")

    if stroke:
        lines = _from_start(faces, stroke, index)
        ends = [(line[0], marked[0] if marked else None, [line]) for line in lines]
    else:
        start, end = _start_and_end(board, marked, cover)
        ends = [(start, end, [])]
    readings = [
        make_reading(board, "fill", [_colour(board, faces, index[start])], start=start, end=end, drawn=drawn)
        for start, end, drawn in ends
    ]
    return [Guess(tuple(readings), firm=True)]


def _share(faces: Faces, mask: Array, within: float = 1) -> Array:
    """How much of each face `mask` covers, by area."""
    weights = faces.radii * (faces.radii <= min(within, faces.radii[-2]))
    return np.asarray(mask.mean(2) @ weights / weights.sum())


def _has_holes(board: Board) -> bool:
    return not _is_menu_shaped(board)


def _is_menu_shaped(board: Board) -> bool:
    """Whether the cells are full rows, but for the end of the last."""
    columns = sorted({column for _, column in board.cells})
    rows = sorted({row for row, _ in board.cells})
    return board.cells == [(r, c) for r in rows for c in columns][: len(board.cells)]


def _stroke(board: Board, faces: Faces) -> list[Cell]:
    """The cells of the line already drawn, in order from either end."""
    cells = set(board.cells)
    leads = {cell: [other for other in pipes if other in cells] for cell, pipes in zip(board.cells, faces.pipes, strict=True)}
    drawn = [cell for cell in board.cells if leads[cell]]
    tips = [cell for cell in drawn if len(leads[cell]) == 1]
    if not drawn:
        return []
    import os
    if os.environ.get('DBG'): print(tips,[c for c in drawn if len(leads[c])>2])
    if len(tips) != 2 or any(len(leads[c]) > 2 for c in drawn) or len(groups(drawn, leads.__getitem__)) > 1:
        raise NotALevelError
    line = tips[:1]
    while line[-1] != tips[1]:
        line += [cell for cell in leads[line[-1]] if cell not in line[-2:]]
    return line


def _from_start(faces: Faces, stroke: list[Cell], index: dict[Cell, int]) -> list[list[Cell]]:
    """The stroke from its start; both ways round if the picture does not say which that is."""
    lines = [stroke, stroke[::-1]]
    ink = faces.pipes[index[stroke[0]]][stroke[1]]
    off = contrast(faces.colours[[index[line[0]] for line in lines]], ink) > 1.5 * MARK_CONTRAST
    bare = _share(faces, off)
    # Eyes are on one side of a head. A dot in the middle could mark either end.
    lopsided = _share(faces, off != np.roll(off, len(ANGLES) // 2, axis=2))
    for tail, head in ((0, 1), (1, 0)):
        if bare[tail] < MARKED and lopsided[head] > FACE_DETAIL:
            return [lines[tail]]
        if bare[tail] < OVERHANG and bare[head] > 2 * OVERHANG and off[head, :4].mean() < 0.5:
            return [lines[tail]]  # a thin line that leaves a coloured block
    return lines


def _start_and_end(
    board: Board, marked: list[Cell], cover: dict[Cell, float]
) -> tuple[Cell, Cell | None]:
    if len(marked) == 1:
        return marked[0], None
    large, small = sorted(marked, key=cover.__getitem__, reverse=True)
    letters = [cell for cell in marked if _is_an_s(board, cell)]
    if len(letters) == 1:
        return letters[0], small if letters[0] == large else large
    if cover[large] > START_OVER_END * cover[small]:
        return large, small
    raise UnsureError("two blocks are marked, and nothing says which is the start")


def _is_an_s(board: Board, cell: Cell) -> bool:
    """Of the usual marks (S, E, G, flags, stars) only an S swings left, and lower down right."""
    span = np.linspace(-0.3, 0.3, 40, dtype=np.float32)
    face = board.plate.sample(board.plate.places([cell])[0] + np.stack(np.meshgrid(span, span), 2))
    ink = contrast(face, middle(face[[0, -1]].reshape(-1, 3), 0))
    if ink.max() < 2 * MARK_CONTRAST:
        return False
    rows, columns = np.nonzero(ink > ink.max() / 2)
    letter = cv2.resize(ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1], (4, 20), interpolation=cv2.INTER_AREA) / ink.max()
    left, right = letter[:, 0], letter[::-1, -1]  # upside down, the right edge is like the left
    return all(edge[4:7].mean() - edge[11:14].min() > 0.3 for edge in (left, right))


def _colour(board: Board, faces: Faces, i: int) -> Array:
    colours = faces.colours[i].reshape(-1, 3)
    own = colours[contrast(colours, board.floor) > MARK_CONTRAST]
    return middle(own if len(own) else colours, 0)
