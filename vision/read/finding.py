"""Finds a picture's boards: the network looks at each lattice, ever wider and more exactly."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from vision.read.board import Board, look_at
from vision.read.costs import SERIOUS
from vision.read.ends import with_ends_compared
from vision.read.grid import (
    WELL_PLACED,
    Array,
    Grid,
    fitted,
    grid_kind,
    misses,
    site_of,
    worst_miss,
)
from vision.read.guesses import doubtful_sites, first_sight
from vision.read.lattice import ON_SITE, propose_lattices
from vision.read.network import Game, Kind, with_fill_network, with_second_look
from vision.reading import MarkedBoard, Pixels

LONGEST_SIDE = 64  # cells
MOST_LOOKS = 6
_CORNER = np.array([0.5, 0.5])


class TooLargeError(Exception):
    """A board has more cells than are read."""


def find_boards(pixels: Pixels) -> Iterator[Board | Grid]:
    """Yields boards, large ones first. A lattice with no board on it is yielded as a bare grid.

    Doubtful boards come last, as such a one may be every other cell of a plain one.
    """
    boards: list[Board] = []
    for proposal in propose_lattices(pixels):
        if any(_is_read(old, proposal.grid, proposal.seeds) for old in boards):
            continue
        grid = proposal.grid.around(proposal.seeds, 1)
        # Where lines join dots, the squares between them look like cells.
        tries = (
            board_on(pixels, each, proposal.centres) for each in (grid, grid.moved_to(_CORNER))
        )
        if (board := next(filter(None, tries), None)) is None:
            yield grid
        elif not any(_is_read(old, board.grid, np.argwhere(board.found)) for old in boards):
            boards.append(board)
            if board.is_plain:
                yield board
    yield from (board for board in boards if not board.is_plain)


def _is_read(board: Board, grid: Grid, sites: Array) -> bool:
    """Whether most of these sites are that board's own, or lie on it and it is beyond doubt."""
    sites, known = board.grid.sites_at(grid.centres(sites)), np.argwhere(board.found)
    inside = (sites > known.min(0) - 1) & (sites < known.max(0) + 1)
    is_same = misses(sites).mean() < ON_SITE
    return bool((is_same or board.is_sure) and inside.all(1).mean() > 0.5)


def board_on(pixels: Pixels, grid: Grid, centres: int = 0) -> Board | None:
    """The grid is moved and resized until it holds the whole board, if there is one."""
    for _ in range(MOST_LOOKS):
        rows, columns = (min(side, LONGEST_SIDE + 24) for side in grid.shape)
        board = look_at(pixels, replace(grid, shape=(rows, columns)))
        if not board.is_there:
            return None
        if np.ptp(np.argwhere(board.found), axis=0).min() >= LONGEST_SIDE:
            # A mere pattern on the page seems to go on, even beyond the picture's edge.
            if board.level_odds > 0 and board.shows(np.argwhere(board.found)):
                raise TooLargeError
            return None
        grid, slip = _next_look(board)
        # The network reads best with just one site of margin.
        if slip < WELL_PLACED and np.greater_equal(grid.shape, board.grid.shape).all():
            break
    # An uneven grid never fits well.
    return _made_sure(replace(board, centres=centres)) if slip < ON_SITE else None


def _made_sure(board: Board) -> Board | None:
    """Fill is the hardest to read, so it gets more looks. So does a board that leaves any doubt."""
    if board.game_costs[Game.FILL :].min() < SERIOUS:
        board = replace(board, scores=with_fill_network(board.scores, board.plate))
        board = with_ends_compared(board) if board.is_there else board
    elif not board.is_sure or doubtful_sites(first_sight(board, board.game)[1], 0):
        board = replace(board, scores=with_second_look(board.scores, board.plate))
    return board if board.is_there else None


def _next_look(board: Board) -> tuple[Grid, float]:
    """A better grid, and by how many pitches the old one missed the cells' centres.

    The miss is infinite if the board reaches the plate's edge, as more of it may lie beyond.
    A cover there does not count: how far the board goes on under it would only be guessed.
    """
    sites = np.argwhere(board.found)
    centres = board.grid.centres(sites + board.scores.offsets[board.found])
    # Where the grid is faint, only the marks show how far off it is.
    say = 1 + 3 * (board.scores.kinds[board.found].argmax(1) == Kind.NODE)
    true = fitted(board.grid.kind, sites.repeat(say, 0), centres.repeat(say, 0))
    slip = worst_miss(board.grid, sites, true.centres(sites))
    shown = np.argwhere(board.found & (board.scores.kinds.argmax(2) != Kind.COVERED))
    runs_on = np.array([shown == 0, shown == np.subtract(board.grid.shape, 1)]).any(1)
    margins = 1 + runs_on * np.maximum(1, np.ptp(sites, axis=0) // 3)
    return true.around(sites, margins), np.inf if runs_on.any() else slip


def marked_board(pixels: Pixels, marked: MarkedBoard) -> Board:
    """The user has said where the board is, so it is there even if the network sees none."""
    kind, bottom, right = grid_kind(marked.lattice), marked.rows - 1, marked.columns - 1
    corners = (0, 0), (0, right), (bottom, right), (bottom, 0)
    corner_sites = np.array([site_of(cell, marked.lattice) for cell in corners])
    grid = fitted(kind, corner_sites, np.array(marked.corners, float))
    cells = product(range(marked.rows), range(marked.columns))
    sites = np.array([site_of(cell, marked.lattice) for cell in cells])
    board = look_at(pixels, grid.around(sites, 1))
    board = (board.is_there and _made_sure(board)) or board
    inside = tuple((sites - sites.min(0) + 1).T)
    nothing = np.where(np.arange(len(Kind)) == Kind.NOTHING, 0.0, -99.0)
    kinds = nothing * np.ones((*board.grid.shape, 1))
    kinds[inside] = board.scores.kinds[inside]
    games = board.scores.games.copy()
    # Where it sees no level, it gives a blank grid of doubtful cells, for the user to fill in.
    if not board.found[inside].any() or board.level_odds < 0:
        kinds[inside] = np.log([0.4, 0.6, *[1e-9] * (len(Kind) - 2)])
        games[:] = np.where(np.arange(len(Game)) == Game.BLANK, 0.0, -99.0)
    return replace(board, scores=board.scores._replace(kinds=kinds, games=games))
