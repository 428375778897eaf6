"""Where a board's places lie in a picture, and laying a corrected puzzle over what was read."""

from __future__ import annotations

from gettext import gettext
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from solver.puzzle import Cell, Puzzle, place
from vision.read.grid import fitted
from vision.reading import Colour, Pixels, Point, Reading

_MOST_TRIMMED = 2  # rows or columns that a correction may take from one side and add to the other
_END_WEIGHT = 3  # an end that lines up says more than a cell that does


class PlacementError(Exception):
    """A puzzle is not the one in the picture. The message says why, and what to do."""


class Layout(NamedTuple):
    """Turns `solver.puzzle.place` into pixels. Cells can be oblong, turned and slanted."""

    origin: Point
    across: Point  # one step to the right, at the origin
    down: Point
    tilt: Point  # as a `Grid`'s

    def point(self, at: Point) -> Point:
        x, y = self.origin + np.dot(at, self[1:3]) / (1 + np.dot(at, self.tilt))
        return float(x), float(y)


def layout_of(reading: Reading) -> Layout:
    """The regular grid through the reading's centres. It extends to holes and further rows."""
    places = np.array([place(cell, reading.puzzle.lattice) for cell in reading.centres], float)
    points = np.array(list(reading.centres.values()), float)
    grid = fitted("square", places[:, ::-1], points)
    return Layout(*((x, y) for x, y in np.vstack([grid.origin, grid.steps.T, grid.tilt]).tolist()))


def place_puzzle(puzzle: Puzzle, reading: Reading, pixels: Pixels) -> Reading:
    """`reading` with `puzzle` in place of its own, shifted to where the two agree most."""
    layout, (width, height) = layout_of(reading), reading.size

    def centre(cell: Cell) -> Point:
        return reading.centres.get(cell) or layout.point(place(cell, reading.puzzle.lattice))

    for down, right in _shifts(puzzle, reading.puzzle):
        centres = {(r, c): centre((r + down, c + right)) for r, c in puzzle.cells}
        if all(0 <= x < width and 0 <= y < height for x, y in centres.values()):
            break
    else:
        raise PlacementError(
            gettext(
                "the {width}x{height} puzzle does not fit the {columns}x{rows} board "
                "in the picture; start from the puzzle that `solve --json` gives for it"
            ).format(
                width=puzzle.width,
                height=puzzle.height,
                columns=reading.puzzle.width,
                rows=reading.puzzle.height,
            )
        )
    known = {
        (r - down, c - right): colour
        for (_, *ends), colour in zip(reading.puzzle.pairs, reading.colours, strict=False)
        for r, c in ends
    }
    colours = []
    for _, first, second in puzzle.pairs or [("", puzzle.start or min(puzzle.cells), None)]:
        unchanged = first in known and known[first] == known.get(second or first)
        colours.append(known[first] if unchanged else _colour_at(pixels, centres[first], reading))
    drawn = tuple(tuple((r - down, c - right) for r, c in line) for line in reading.drawn)
    return Reading(puzzle, centres, reading.pitch, tuple(colours), reading.size, drawn)


def _shifts(puzzle: Puzzle, read: Puzzle) -> list[Cell]:
    """What could be added to the puzzle's cells to give the read ones, the likeliest first."""
    above = max(puzzle.height - read.height, 0) + _MOST_TRIMMED
    beside = max(puzzle.width - read.width, 0) + _MOST_TRIMMED
    around = np.pad(_features(read), ((above, above), (beside, beside), (0, 0)))
    agreement = np.rint(cv2.matchTemplate(around, _features(puzzle), cv2.TM_CCORR))
    shifts = [(r - above, c - beside) for r, c in product(*map(range, agreement.shape))]
    shifts.sort(key=lambda s: (-agreement[s[0] + above, s[1] + beside], abs(s[0]) + abs(s[1])))
    # A shift that agrees far less than the best is no reading of this board, even if it fits.
    least = 0.8 * agreement.max()
    return [
        shift
        for shift in shifts
        if agreement[shift[0] + above, shift[1] + beside] >= least
        and _keeps_shape(puzzle, read, shift)
        and _is_a_correction(puzzle, read, shift)
    ]


def _is_a_correction(puzzle: Puzzle, read: Puzzle, shift: Cell) -> bool:
    """Whether most cells and ends are the same. A lone start or pair may be just what was wrong."""
    cells, ends = (
        {(r + shift[0], c + shift[1]) for r, c in places}
        for places in (puzzle.cells, _ends(puzzle))
    )
    fewest = min(len(ends), len(_ends(read)))
    same_cells = len(cells & read.cells) / len(cells | read.cells)
    if fewest <= 2:  # the ends then say nothing, so another game needs nearly the same cells
        return same_cells >= (0.5 if puzzle.game == read.game else 0.85)
    return same_cells >= 0.5 and len(ends & _ends(read)) > 0.6 * fewest


def _ends(puzzle: Puzzle) -> set[Cell]:
    nodes = [end for _, *pair in puzzle.pairs for end in pair]
    return set(filter(None, (*nodes, *puzzle.checkpoints, puzzle.start, puzzle.end)))


def _features(puzzle: Puzzle) -> NDArray[np.float32]:
    """At each place: whether it has a cell, an end, a wall to its right and a wall below."""
    features = np.zeros((puzzle.height, puzzle.width, 4), np.float32)
    for r, c in puzzle.cells:
        features[r, c, 0] = 1
    for r, c in _ends(puzzle):
        features[r, c, 1] = _END_WEIGHT**0.5
    for (r, c), (row_beyond, _) in puzzle.walls:
        features[r, c, 2 if r == row_beyond else 3] = 1
    return features


def _keeps_shape(puzzle: Puzzle, read: Puzzle, shift: Cell) -> bool:
    """On hexes, an odd shift swaps which rows or columns stand out."""
    moves = [
        np.subtract(
            place((r + shift[0], c + shift[1]), read.lattice), place((r, c), puzzle.lattice)
        )
        for r, c in ((0, 0), (0, 1), (1, 0))
    ]
    return bool(np.allclose(moves, moves[0]))


def _colour_at(pixels: Pixels, centre: Point, reading: Reading) -> Colour:
    x, y, reach = int(centre[0]), int(centre[1]), int(0.25 * reading.pitch)
    patch = pixels[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
    red, green, blue = np.median(patch, axis=(0, 1)).astype(int).tolist()
    return red, green, blue
