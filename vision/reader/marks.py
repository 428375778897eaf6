"""What fill's marked blocks mean: a start, an end or an obstacle; a cat's tail or its head."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from solver.puzzle import Cell, border
from vision.reader.board import Board
from vision.reader.colours import DISTINCT, NOISE, contrast, middle
from vision.reader.faces import ANGLES, Faces
from vision.reader.grid import patches
from vision.reader.hidden import is_like_holes
from vision.reader.level import UnsureError

FAINT = 0.04  # of a block's face: less is noise
OVERHANG = 0.2  # of a block's face: what the paws or tail of the cat next door may cover
START_OVER_END = 1.5  # a start covers this many times more of its block than an end mark does
LOPSIDED = 0.06  # of a block's face: how much the eyes unbalance a head at least
COLOURLESS = 4 * NOISE  # levels between a colour's channels: obstacles are grey, or nearly
LETTER_REACH = 0.3  # from a block's centre
SWING = 0.3  # of a letter's contrast: how much emptier an S is below its bow than in it


class Mark(NamedTuple):
    cell: Cell
    face: int  # its index among the faces
    cover: float  # the share of its face that differs from the typical block


class Roles(NamedTuple):
    start: Cell
    end: Cell | None = None
    obstacle: Cell | None = None


def obstacles(board: Board, faces: Faces, marks: list[Mark]) -> list[Mark]:
    """Blocks of one other colour that are walls, which some games draw instead of holes."""
    if len(marks) <= 2:
        return [
            mark for mark in marks if _is_solid(faces, mark) and is_like_holes(board, mark.cell)
        ]
    colours = faces.colours[[mark.face for mark in marks]]
    blank = [mark for mark in marks if _is_solid(faces, mark)]
    if not blank:
        return []
    colour = middle(faces.rings[[mark.face for mark in blank], 0], 0)
    alike = faces.share(contrast(colours, colour) < DISTINCT).tolist()
    walls = [mark for mark, share in zip(marks, alike, strict=True) if share > 1 - FAINT]
    # A stroke may also show as recoloured blocks. It is in one piece, and vivid or like its start.
    in_one_piece = any(
        part >= {mark.cell for mark in walls} and len(part) > len(walls)
        for part in patches([mark.cell for mark in marks], board.grid.sides)
    )
    like_a_mark = any(0.5 < share <= 1 - FAINT for share in alike)
    is_stroke = in_one_piece and (np.ptp(colour) > COLOURLESS or like_a_mark)
    is_mark = len(walls) <= 2 and np.ptp(colour) > COLOURLESS  # a start, and perhaps an end
    return [] if is_stroke or is_mark or len(walls) == len(marks) else walls


def is_blank(faces: Faces, face: int) -> bool:
    """Whether a face is of one colour all over."""
    colours = faces.colours[face, :-4]
    return bool(contrast(colours, colours[0, 0]).max() < DISTINCT)


def _is_solid(faces: Faces, mark: Mark) -> bool:
    return mark.cover > 1 - OVERHANG and is_blank(faces, mark.face)


def roles(board: Board, faces: Faces, marks: list[Mark]) -> list[Roles]:
    """The rival meanings of one or two marks."""
    if len(marks) == 1:
        return [Roles(marks[0].cell)]
    large, small = sorted(marks, key=lambda mark: -mark.cover)
    for grey, other in ((large, small), (small, large)):
        if _is_solid(faces, grey) and _is_grey(faces, grey) and not _is_grey(faces, other):
            # A lone obstacle, unless the level also has a solution that starts or ends on it.
            return [Roles(other.cell, obstacle=grey.cell), Roles(other.cell, grey.cell)]
    for start, end in ((large, small), (small, large)):
        if _is_an_s(board, start.cell) and not _is_an_s(board, end.cell):
            return [Roles(start.cell, end.cell)]
    is_ring = contrast(faces.rings[small.face, :4], board.floor).max() < NOISE
    is_lesser = large.cover > START_OVER_END * small.cover or (is_ring and _is_solid(faces, large))
    if (
        is_lesser
        and large.cover > OVERHANG
        and not (_is_solid(faces, large) and _is_grey(faces, large))
    ):
        return [Roles(large.cell, small.cell)]
    raise UnsureError("two blocks are marked, and nothing says which is the start")


def _is_grey(faces: Faces, mark: Mark) -> bool:
    return bool(np.ptp(faces.rings[mark.face, 0]) <= COLOURLESS)


def _is_an_s(board: Board, cell: Cell) -> bool:
    """Of the usual marks (S, E, G, flags, stars) only an S swings left, and lower down right."""
    span = np.linspace(-LETTER_REACH, LETTER_REACH, 60, dtype=np.float32)
    face = board.plate.sample(board.plate.places([cell])[0] + np.dstack(np.meshgrid(span, span)))
    ink = contrast(face, middle(face[[0, -1]].reshape(-1, 3), 0))
    if ink.max() < 2 * DISTINCT:
        return False
    left, top, width, height = cv2.boundingRect((ink > ink.max() / 2).view(np.uint8))
    if not left < len(span) / 2 < left + width:
        return False  # only a piece of it is in view
    letter = ink[top : top + height, left : left + width] / ink.max()
    letter = cv2.resize(letter, (4, 20), interpolation=cv2.INTER_AREA)
    edges = letter[:, 0], letter[::-1, -1]  # upside down, the right edge is like the left
    return all(edge[4:7].mean() - edge[11:14].min() > SWING for edge in edges)


def from_start(board: Board, faces: Faces, stroke: list[Cell]) -> list[list[Cell]]:
    """The stroke from its start; both ways round if the picture does not say which that is."""
    lines = [stroke, stroke[::-1]]
    tips = faces.colours[[board.cells.index(line[0]) for line in lines]]
    unlike = contrast(tips, board.borders.inks[border(*stroke[:2])]) > DISTINCT + NOISE
    bare = faces.share(unlike)
    # Eyes are on one side of a head. A dot in the middle could mark either end.
    lopsided = faces.share(unlike != np.roll(unlike, len(ANGLES) // 2, axis=2))
    is_thin = border(*stroke[:2]) in board.borders.pipes
    for start, tip in ((0, 1), (1, 0)):
        has_face = bare[start] < FAINT and lopsided[tip] > LOPSIDED
        leaves_block = is_thin and bare[start] < OVERHANG and bare[tip] > 2 * OVERHANG
        if has_face or leaves_block:
            return [lines[start]]
    return lines
