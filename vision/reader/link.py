"""Stage 5 for link: nodes, passages, and the pipes that are already drawn."""

from __future__ import annotations

from itertools import compress

import numpy as np

from solver.puzzle import Cell, border
from vision.reader.board import Board
from vision.reader.colours import DISTINCT, NOISE, contrast
from vision.reader.faces import Faces
from vision.reader.ground import CORE
from vision.reader.hidden import clutter, has_covered_notch, runs_on
from vision.reader.level import Guess, NotALevelError, UnsureError, make_reading
from vision.reader.nodes import Node, find_nodes
from vision.reader.pairing import pair_nodes
from vision.reader.passages import Warps, find_bridges, find_walls, find_warps

MOST_DOUBTFUL = 10  # nodes: dimmer ones than these are glows
STAIN_CONTRAST = 0.5  # of the nodes' contrast: a glow behind the board has less
MOST_STAINS = 2  # cells: a pointing finger, but not a second kind of node
MOST_CLUTTER = 0.25  # of a hole: a line of text covers less


def read_link(board: Board, faces: Faces) -> list[Guess]:
    """The likeliest first: with every doubtful node, then without ever more of the dimmest."""
    nodes = find_nodes(board, faces)
    sure = [node for node in nodes if not node.doubtful]
    doubtful = sorted((node for node in nodes if node.doubtful), key=lambda node: -node.contrast)
    guesses: list[Guess] = []
    refusal: Exception = NotALevelError()
    for warps, is_whole in find_warps(board):
        has_soft = False
        for count in range(min(len(doubtful), MOST_DOUBTFUL), -1, -1):
            try:
                readings, firm = _guess(board, faces, sure + doubtful[:count], warps)
            except (UnsureError, NotALevelError) as error:
                refusal = error
                continue
            if has_soft:  # a soft pair is as likely a glow as not, so neither reading comes first
                readings = guesses.pop().readings + readings
            guesses.append(Guess(readings, firm and count == len(doubtful) and is_whole))
            has_soft = count > 0 and doubtful[count - 1].soft
    if not guesses:
        raise refusal
    return guesses


def _guess(board: Board, faces: Faces, nodes: list[Node], warps: Warps) -> Guess:
    pairings = pair_nodes(nodes)
    touching = [a for a, b in pairings[0] if b.cell in board.grid.sides(a.cell)]
    is_odd = any(node.doubtful or node.cell not in board.grid.seeds for node in touching)
    if is_odd or 2 * len(touching) >= len(pairings[0]):
        raise NotALevelError  # bars of colour, not nodes
    if clutter(board) > MOST_CLUTTER or has_covered_notch(board):
        raise UnsureError("part of it is hidden, or of a shape that is not supported")
    ends = {node.cell for node in nodes}
    node_contrast = sorted(node.contrast for node in nodes)[len(nodes) * 2 // 3]
    bridges = find_bridges(board, faces, node_contrast) - ends
    walls = find_walls(board, ends)
    lines = _lines(board, ends, bridges, warps)
    piped = _piped(board, nodes)
    if piped.intersection(board.shades).difference(board.cells, (ghost for _, ghost in warps)):
        raise UnsureError("a line runs off it")
    stains = _marked(board, faces, node_contrast) - ends.union(bridges, piped, *lines)
    on_rim = any(other not in board.cells for cell in stains for other in board.grid.sides(cell))
    if len(stains) > MOST_STAINS or on_rim:  # where it may not be a cell at all
        raise UnsureError(f"{len(stains)} of its cells held something unknown")

    readings = tuple(
        make_reading(
            board,
            "link",
            [np.mean([a.colour, b.colour], axis=0) for a, b in pairing],
            pairs=[(a.cell, b.cell) for a, b in pairing],
            bridges=bridges,
            walls=walls,
            warps={border(near, far) for (near, _), far in warps.items()},
            drawn=lines,
        )
        for pairing in pairings
    )
    return Guess(readings, firm=len(readings) == 1 and not stains and not runs_on(board))


def _marked(board: Board, faces: Faces, node_contrast: float) -> set[Cell]:
    """The cells that are clearly not empty. The outer rings may touch a wall."""
    strokes = faces.strokes[:, :-2].max((1, 2))
    areas = contrast(faces.rings[:, :-3], board.floor).max(1)
    least = max(STAIN_CONTRAST * node_contrast, DISTINCT + NOISE)
    return set(compress(board.cells, np.maximum(strokes, areas) > least))


def _piped(board: Board, nodes: list[Node]) -> set[Cell]:
    """The cells with a pipe of some node's colour, even if an outline hides where it leaves it."""
    colours, inks = np.array([node.colour for node in nodes]), board.borders.inks
    pipes = board.borders.pipes & set().union(*map(board.outline, board.cells))
    own = (side for side in pipes if contrast(colours, inks[side]).min() < DISTINCT)
    beside = {
        cell
        for node in nodes
        for cell in board.grid.sides(node.cell)
        if cell in board.cells
        and contrast(board.shades[cell][CORE], np.array(node.colour)) < DISTINCT
    }
    return beside.union(*own)


def _lines(board: Board, ends: set[Cell], bridges: set[Cell], warps: Warps) -> list[list[Cell]]:
    """Follow the pipe from each node."""
    cells = set(board.cells)

    def onward(line: list[Cell]) -> list[Cell]:
        row, column = here = line[-1]
        if here in bridges:  # its rails may hide the pipe, which can only go straight on
            return [(2 * row - line[-2][0], 2 * column - line[-2][1])]
        sides = board.grid.sides(here).items()
        steps = [warps.get((here, to), to) for to, side in sides if side in board.borders.pipes]
        return [to for to in steps if to not in (line[-2:] if to in bridges else line)]

    lines: list[list[Cell]] = []
    for node in sorted(ends):
        line = [node]
        while (line == [node] or line[-1] not in ends) and len(line) <= 2 * len(cells):
            if not (steps := [cell for cell in onward(line) if cell in cells]):
                break
            line.append(steps[0])
        if len(line) > 1 and line[::-1] not in lines:
            lines.append(line)
    return lines
