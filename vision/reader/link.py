"""Reads a link level from a board: nodes and their pairs, then bridges, walls, warps and pipes."""

from __future__ import annotations

from itertools import compress

import numpy as np

from solver.puzzle import Border, Cell
from vision.reader.cells import Board
from vision.reader.colours import NOISE, Array, contrast
from vision.reader.faces import Faces, fine_marks
from vision.reader.level import Guess, NotALevelError, UnsureError, make_reading
from vision.reader.nodes import Node, find_nodes
from vision.reader.pairing import Pairing, distances, nearest_pairs, rival_pairings
from vision.reader.rim import find_warps, has_cluttered_holes, runs_on
from vision.reading import Reading

FEWEST_PAIRS = 2
RAIL_CONTRAST = 0.2  # of the nodes' contrast
LEAST_RAIL = 30  # levels: more than the ringing that compression leaves beside a pipe
RAIL_RADIUS = 0.24  # rails are sought outside this, where a letter does not reach
STAIN_CONTRAST = 0.5  # of the nodes' contrast; a glow behind the board has less
MOST_SOFT = 6  # blobs without a clear edge: more are a glow
CLUTTER = 0.25  # of a hole: a line of text covers less
MOST_STAINS = 2  # cells: a pointing finger, but not a second kind of node


def read_link(board: Board, faces: Faces) -> list[Guess]:
    """The likeliest first: with every dim pair, then without those that may be glows."""
    nodes, strength = find_nodes(board, faces)
    if has_cluttered_holes(board, CLUTTER) and len(nodes) >= 2 * FEWEST_PAIRS:
        raise UnsureError("part of it is hidden, or of a shape that is not supported")
    sure = [node for node in nodes if not node.doubtful]
    doubtful = sorted((node for node in nodes if node.doubtful), key=lambda node: -node.contrast)
    guesses: list[Guess] = []
    errors = []
    for count in range(min(len(doubtful), MOST_SOFT), -1, -1):
        try:
            guess = _guess(board, faces, sure + doubtful[:count], strength)
            guesses.append(guess._replace(firm=guess.firm and count == len(doubtful)))
        except (UnsureError, NotALevelError) as error:
            errors.append(error)
    if not guesses:
        raise errors[-1]
    return guesses


def _guess(board: Board, faces: Faces, nodes: list[Node], strength: float) -> Guess:
    pairings = _pairings(nodes)
    if 2 * sum(b.cell in board.sides(a.cell) for a, b in pairings[0]) >= len(pairings[0]):
        raise NotALevelError  # bars of colour, not nodes
    ends = {node.cell for pair in pairings[0] for node in pair}
    marks = fine_marks(faces)
    bridges = _bridges(board, faces, marks > max(LEAST_RAIL, RAIL_CONTRAST * strength)) - ends
    warps = find_warps(board)
    lines = _lines(board, faces, ends, bridges, warps)
    ink = np.maximum(marks[:, :-2].max((1, 2)), contrast(faces.rings[:, :-3], board.floor).max(1))
    stains = set(compress(board.cells, ink > max(STAIN_CONTRAST * strength, 3 * NOISE))) - ends.union(bridges, *lines)
    if len(stains) > MOST_STAINS:
        raise UnsureError(f"{len(stains)} cells hold something that is not a node, pipe or bridge")

    walls = _walls(board, ends)
    readings = []
    for pairing in pairings:
        pairs = sorted((sorted(pair, key=lambda node: node.cell) for pair in pairing), key=lambda pair: pair[0].cell)
        colours = [(a.colour + b.colour) / 2 for a, b in pairs]
        cells = [(a.cell, b.cell) for a, b in pairs]
        readings.append(make_reading(board, "link", colours, pairs=cells, bridges=bridges, walls=walls, warps=warps, drawn=lines))
    return Guess(tuple(readings), not stains and len(ends) == len(nodes) and len(pairings) == 1 and not runs_on(board))


def _pairings(nodes: list[Node]) -> list[list[tuple[Node, Node]]]:
    if len(nodes) < 2 * FEWEST_PAIRS:
        raise NotALevelError
    apart = distances(np.array([node.colour for node in nodes]))
    pairs = nearest_pairs(apart)
    paired = {i for pair in pairs for i in pair}
    lone = len(nodes) - len(paired)
    if len(pairs) < max(FEWEST_PAIRS, lone):
        raise NotALevelError
    if lone:
        raise UnsureError(f"{lone} of its {len(nodes)} nodes had no twin of the same colour")
    if (pairings := rival_pairings(apart, pairs)) is None:
        if 2 * (apart < apart.min() + 4).sum(1).max() > len(nodes):
            raise NotALevelError
        raise UnsureError("too many of its nodes look alike")
    return [[(nodes[i], nodes[j]) for i, j in pairing] for pairing in pairings]


def _bridges(board: Board, faces: Faces, marked: Array) -> set[Cell]:
    """Cells with rails in all four quarters, or with pipes on all four sides."""
    if board.plate.grid.kind != "square":
        return set()
    outer = marked[:, faces.radii >= RAIL_RADIUS]
    railed = (outer.reshape(*outer.shape[:2], 4, -1).any(3).sum(1) >= 2).all(1)
    cells = set(board.cells)
    return {
        cell
        for cell, rails, pipes in zip(board.cells, railed, faces.pipes, strict=True)
        if (rails or board.borders.narrow.issuperset(board.sides(cell).values())) and cells.issuperset(board.sides(cell))
    }


def _walls(board: Board, ends: set[Cell]) -> set[Border]:
    cells = set(board.cells)
    walls = {side for side in board.borders.walls if cells.issuperset(side)}
    for node in ends:
        around = {side for other, side in board.sides(node).items() if other in cells}
        if around <= walls and board.borders.walls.union(board.borders.cropped).issuperset(board.sides(node).values()):
            walls -= around  # no level walls a node in: this is the game's cursor
    return walls


def _lines(
    board: Board, faces: Faces, ends: set[Cell], bridges: set[Cell], warps: dict[Border, tuple[Cell, Cell]]
) -> list[list[Cell]]:
    """Follow the pipe from each node."""
    beyond = {(a, ghost): b for warp, ghosts in warps.items() for (a, b), ghost in zip((warp, warp[::-1]), ghosts, strict=True)}
    leads = {
        cell: [beyond.get((cell, other), other) for other, side in board.sides(cell).items() if side in board.borders.narrow]
        for cell in board.cells
    }
    lines: list[list[Cell]] = []
    for node in sorted(ends):
        line = [node]
        while len(line) == 1 or line[-1] not in ends:
            here = line[-1]
            onward = [c for c in leads[here] if c in leads and (c in bridges or c not in line) and c not in line[-2:]]
            if here in bridges:
                onward = [c for c in board.sides(here) if c != line[-2] and (c[0] == line[-2][0] or c[1] == line[-2][1])]
            if not onward or len(line) > 2 * len(leads):
                break
            line.append(onward[0])
        if len(line) > 1 and line[::-1] not in lines:
            lines.append(line)
    return lines
