"""The reader's pipeline: from a picture to the boards that it may hold, likeliest first."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

from solver.puzzle import Game
from vision.reader.board import Board, find_board
from vision.reader.faces import sample_faces
from vision.reader.fill import read_fill
from vision.reader.grid import Grid
from vision.reader.ground import find_ground
from vision.reader.lattice import fit_grids
from vision.reader.level import Guess, NotALevelError, UnsureError
from vision.reader.link import read_link
from vision.reader.plate import make_plate, shrunk
from vision.reader.snap import snapped
from vision.reader.spots import find_spots
from vision.reading import Pixels

FIRST_LOOK = 700_000  # pixels: most boards are found in a picture shrunk to this
LAST_LOOK = 16_000_000  # pixels: a 5K desktop is looked at whole, and nothing larger
FINE_PITCH = 64  # pixels: a closer look seeks only cells that were too small for the last one


@dataclass(frozen=True)
class Survey:
    """What was made of one grid."""

    grid: Grid
    board: Board | None = None
    guesses: tuple[Guess, ...] = ()  # likeliest first
    doubt: str | None = None  # why what looks like a level was not read


def surveys(pixels: Pixels, game: Game | None = None) -> Iterator[Survey]:
    """Lazily, so that the caller pays only until one convinces it."""
    for grid in _grids(pixels):
        plate = make_plate(pixels, grid)
        ground = find_ground(snapped(plate)) if plate else None
        board = find_board(ground) if ground else None
        yield _read(board, game) if board else Survey(grid)


def _grids(pixels: Pixels) -> Iterator[Grid]:
    """From coarse to fine, and so from large boards to small ones."""
    count = pixels.shape[0] * pixels.shape[1]
    factor, largest = math.ceil(math.sqrt(count / FIRST_LOOK)), math.inf
    tried: list[Grid] = []
    while factor and count / factor**2 <= LAST_LOOK:
        for spots in find_spots(shrunk(pixels, factor), largest / 2):
            for grid in (found.enlarged(factor) for found in fit_grids(spots)):
                if grid.pitch < largest * factor and not any(grid.repeats(old) for old in tried):
                    tried.append(grid)
                    yield grid
        factor, largest = factor // 2, FINE_PITCH


def _read(board: Board, game: Game | None) -> Survey:
    grid, faces = board.grid, sample_faces(board)
    doubt = None
    for name, read in (("link", read_link), ("fill", read_fill)):
        try:
            if game in (name, None):
                return Survey(grid, board, tuple(read(board, faces)))
        except UnsureError as error:
            doubt = doubt or str(error)
        except NotALevelError:
            pass
    return Survey(grid, board, doubt=doubt)
