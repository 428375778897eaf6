"""Where link's paths may go besides to the next cell: the classifiers for walls, bridges, warps."""

from __future__ import annotations

from itertools import compress

from solver.puzzle import Border, Cell, border
from vision.reader.board import Board
from vision.reader.colours import DISTINCT, NOISE
from vision.reader.faces import Faces

Warps = dict[tuple[Cell, Cell], Cell]  # from a cell, through the ghost beyond it, to a far cell

RAIL_CONTRAST = 0.2  # of the nodes' contrast
LEAST_RAIL = DISTINCT + NOISE  # more than the ringing that compression leaves beside a pipe
RAIL_RADIUS = 0.24  # rails are sought outside this, where a letter does not reach
FEWEST_RIM_WALLS = 2  # with these, the rest of the rim may be gaps


def find_walls(board: Board, nodes: set[Cell]) -> set[Border]:
    cells, borders = set(board.cells), board.borders
    walls = {side for side in borders.walls if cells.issuperset(side)}
    for outline in map(board.outline, nodes):
        if outline - borders.walls <= borders.cropped:
            walls -= outline  # no level walls a node in: this is the game's cursor
    return walls


def find_bridges(board: Board, faces: Faces, node_contrast: float) -> set[Cell]:
    """Cells with rails in all four quarters, or with pipes on all four sides."""
    if board.grid.kind != "square":
        return set()
    rails = faces.strokes[:, faces.radii >= RAIL_RADIUS] > max(
        LEAST_RAIL, RAIL_CONTRAST * node_contrast
    )
    rings_crossed = rails.reshape(*rails.shape[:2], 4, -1).any(3).sum(1)  # by cell and quarter
    railed = set(compress(board.cells, (rings_crossed >= 2).all(1)))
    cells = set(board.cells)
    return {
        cell
        for cell in cells
        if (cell in railed or board.outline(cell) <= board.borders.pipes)
        and cells.issuperset(board.grid.sides(cell))
    }


def find_warps(board: Board) -> list[tuple[Warps, bool]]:
    """The ways to read the warps, and whether each may be the whole truth.

    Text or a window's edge beside the rim can pass for a warp, and a path through a false one
    would be wrong. So the board is always tried without them first.
    """
    if board.grid.kind != "square":
        return [({}, True)]
    cells = set(board.cells)
    rim = {side for cell in cells for side in board.outline(cell) if not cells.issuperset(side)}
    ghosts = _warps(board, walled=False)
    walls = len(rim & board.borders.walls)
    # Where the rim is no warp it is a wall, so a rim without walls is all warps or none.
    if walls < FEWEST_RIM_WALLS and 2 * len(ghosts) < len(rim):
        return [({}, True)]
    warps = _warps(board, walled=True)
    return [({}, not ghosts), (warps, bool(ghosts))] if warps else [({}, True)]


def _warps(board: Board, *, walled: bool) -> Warps:
    """Rows and columns that have a gate in the rim at both ends."""
    warps: Warps = {}
    for axis, (dr, dc) in enumerate(((0, 1), (1, 0))):
        for index in {cell[axis] for cell in board.cells}:
            line = [cell for cell in board.cells if cell[axis] == index]
            first, last = line[0], line[-1]
            ways = {
                (first, (first[0] - dr, first[1] - dc)): last,
                (last, (last[0] + dr, last[1] + dc)): first,
            }
            far_apart = last[1 - axis] - first[1 - axis] > 1
            if far_apart and all(_is_gate(board, *way, walled) for way in ways):
                warps |= ways
    return warps


def _is_gate(board: Board, cell: Cell, ghost: Cell, walled: bool) -> bool:
    """The grid's lines run on past it and fade out, or it is a gap in a thick rim."""
    borders, gate = board.borders, border(cell, ghost)
    flanks = {
        side
        for (row, column), side in board.grid.sides(ghost).items()
        if row != cell[0] and column != cell[1]
    }
    if flanks & borders.fading and flanks - borders.fading <= borders.lined:
        return gate not in borders.walls
    return walled and gate in borders.thin and gate not in borders.cropped
