"""Drawing a solution over the picture that it was read from. Widths are shares of the pitch."""

from __future__ import annotations

from itertools import chain, pairwise

import numpy as np

from solver.puzzle import Hint, Path, Solution
from vision.reading import Colour, Pixels, Point, Reading
from vision.render import curves
from vision.render.canvas import OverlayCanvas
from vision.render.palette import DARK, WARNING, WHITE, ink_on, stroke_colour

_LINE = 0.3
_NODE = 0.7
_NODE_WINDOW = 0.52  # the node itself shows here, with its letter if it has one
_START, _END = 0.64, 0.48
_NUMBER_WINDOW = 0.58  # wide enough for two digits
_UNDO_RING, _UNDO_LINE = 0.96, 0.09
# Every shape has a white rim within a dark one, so one of the two shows on any background.
_RIMS = ((0.13, DARK), (0.07, WHITE))
_SHADES = 400  # along fill's stroke: too many to tell apart
_INSIDE = 0.86  # of a cell: what is faded, so that the grid and the walls around it stay
_SIMILAR = 45  # levels: paths whose colours are closer get signs
_VEIL = 0.8  # how far lines that were on the board already are faded out


def draw_solution(
    pixels: Pixels, reading: Reading, solution: Solution, hint: Hint | None = None
) -> Pixels:
    """A copy of `pixels` with the solution on it, or only the part that `hint` shows."""
    hint = hint or whole(reading, solution)
    canvas = OverlayCanvas(pixels, reading.centres.values(), reading.pitch)
    if reading.drawn:
        _veil(canvas, pixels, reading, hint.kept)
    if reading.puzzle.game == "fill":
        _draw_stroke(canvas, reading, solution.paths[0], len(hint.paths[0]) - 1)
    else:
        links = zip(hint.paths, solution.paths, reading.colours, strict=True)
        shown = [(part, part == path, colour) for part, path, colour in links if len(part) > 1]
        for part, joined, colour in shown:
            _draw_link(canvas, reading, part, colour, joined)
        for part, _, colour in shown:
            _draw_crossings(canvas, reading, part, colour)
        _draw_signs(canvas, reading, hint.paths)
    for cell in hint.undo_to:
        for rim, ink in (*_RIMS, (0, WARNING)):
            canvas.ring(reading.centres[cell], _UNDO_RING, _UNDO_LINE + rim, ink)
    return canvas.picture()


def whole(reading: Reading, solution: Solution) -> Hint:
    """The hint that shows everything."""
    drawn = {*reading.drawn, *(line[::-1] for line in reading.drawn)}
    return Hint(solution.paths, kept=tuple(path for path in solution.paths if path in drawn))


def _veil(canvas: OverlayCanvas, pixels: Pixels, reading: Reading, kept: tuple[Path, ...]) -> None:
    """Fade the board towards its own ground colour, but for its ends and the `kept` lines."""
    puzzle = reading.puzzle
    # Lines run through the middles of a cell's sides, so the ground shows near its corners.
    corners = [
        corner
        for cell in puzzle.cells - reading.passed or puzzle.cells  # a line may tint most of them
        for corner in curves.outline(reading.centres[cell], 0.7 * reading.pitch, puzzle.lattice)
    ]
    x, y = np.clip(corners, 0, np.subtract(reading.size, 1)).astype(int).T
    red, green, blue = np.median(pixels[y, x], axis=0).astype(int).tolist()
    ground, faded = (red, green, blue), puzzle.cells.difference(*kept)
    for cell in faded:
        tile = curves.outline(reading.centres[cell], _INSIDE * reading.pitch, puzzle.lattice)
        canvas.polygon(tile, ground, _VEIL)
    for a, b in (step for line in reading.drawn for step in pairwise(line)):
        if {a, b} & faded and not curves.is_warp(puzzle, a, b):  # the line between two insides
            at, other = reading.centres[a], reading.centres[b]
            ends = [curves.between(at, other, share) for share in (0.4, 0.6)]
            near, far = (curves.beside(end, at, 0.25 * reading.pitch) for end in ends)
            canvas.polygon([*near, *far[::-1]], ground, _VEIL)
    for cell in chain(puzzle.checkpoints, *(ends for _, *ends in puzzle.pairs)):
        canvas.disc(reading.centres[cell], _NODE, None)


def _draw_link(
    canvas: OverlayCanvas, reading: Reading, path: Path, colour: Colour, joined: bool
) -> None:
    lines = curves.runs(reading, path)
    nodes = [lines[0][0], lines[-1][-1]] if joined else [lines[0][0]]
    smooth = [curves.smooth(line) for line in lines]
    for rim, ink in (*_RIMS, (0, colour)):
        for line in smooth:
            canvas.line(line, _LINE + rim, ink)
        for node in nodes:
            canvas.disc(node, _NODE + rim, ink)
    for node in nodes:
        canvas.disc(node, _NODE_WINDOW, None)
    # Arrows on both sides of a warp: out here, in there.
    for out, back in pairwise(lines):
        for tail, head, share in (out[-2], out[-1], 0.58), (back[0], back[1], 0.42):
            _chevron(canvas, reading, curves.between(tail, head, share), tail, ink_on(colour))


def _draw_crossings(canvas: OverlayCanvas, reading: Reading, path: Path, colour: Colour) -> None:
    """Draw the level way of each bridge again, so that it is seen to pass over the other."""
    for before, cell, _after in zip(path, path[1:], path[2:], strict=False):
        if cell in reading.puzzle.bridges and before[0] == cell[0]:
            centre, side = reading.centres[cell], reading.centres[before]
            ends = [curves.towards(centre, side, way * 0.3 * reading.pitch) for way in (-1, 1)]
            for width, ink in ((0.24, DARK), *_RIMS[1:], (0, colour)):
                half = (_LINE + width) / 2 * reading.pitch
                corners = [point for end in ends for point in curves.beside(end, centre, half)]
                canvas.polygon(corners, ink)
            canvas.line(ends, _LINE, colour)


def _draw_signs(canvas: OverlayCanvas, reading: Reading, paths: tuple[Path, ...]) -> None:
    """A path whose colour is like another's carries its pair's letter, on every other cell."""
    colours = np.array(reading.colours)
    for pair, path, colour in zip(reading.puzzle.pairs, paths, reading.colours, strict=True):
        if (np.abs(colours - colour).max(axis=1) < _SIMILAR).sum() > 1 and pair.mark.isascii():
            for cell in set(path[1:-1:2]) - reading.puzzle.bridges:
                canvas.disc(reading.centres[cell], 0.44, colour)
                canvas.sign(reading.centres[cell], pair.mark, 0.22, ink_on(colour))


def _draw_stroke(canvas: OverlayCanvas, reading: Reading, path: Path, steps: int) -> None:
    """Fill's one stroke: arrows and a shifting hue give its direction, and Zip's numbers show."""
    lines = curves.runs(reading, path[: steps + 1])
    smooth = [curves.smooth(line) for line in lines]
    start, end = lines[0][0], lines[-1][-1]
    finished = steps == len(path) - 1
    numbered = set(reading.puzzle.checkpoints)
    numbers = {
        reading.centres[cell]: i for i, cell in enumerate(path[: steps + 1]) if cell in numbered
    }
    discs = dict.fromkeys(numbers, _NODE) or ({end: _END} if finished else {}) | {start: _START}
    for rim, ink in _RIMS:
        for line in smooth:
            canvas.line(line, _LINE + rim, ink)
        for centre, width in discs.items():
            canvas.disc(centre, width + rim, ink)
    points, passed = len(path) * curves.POINTS_A_CELL, 0
    stride = 1 + points // _SHADES
    for line in smooth:
        for i in range(0, len(line) - 1, stride):
            canvas.line(line[i : i + stride + 1], _LINE, stroke_colour((passed + i) / points))
        passed += len(line)
    for line in lines:
        for tail, head in pairwise(line):
            _chevron(canvas, reading, curves.between(tail, head, 0.5), tail, WHITE)
    for centre, step in numbers.items():
        canvas.disc(centre, _NODE, stroke_colour(step / len(path)))
        canvas.disc(centre, _NUMBER_WINDOW, None)
    if not numbers:
        _draw_ends(canvas, reading, lines, finished)


def _draw_ends(
    canvas: OverlayCanvas, reading: Reading, lines: list[list[Point]], finished: bool
) -> None:
    start, end = lines[0][0], lines[-1][-1]
    if finished:
        canvas.disc(end, _END, stroke_colour(1))
        canvas.disc(end, _END * 0.4, WHITE)
    canvas.disc(start, _START, stroke_colour(0))
    if len(lines[0]) > 1:
        ahead = lines[0][1]
        middle, behind = curves.between(start, ahead, 0.04), curves.between(start, ahead, -1)
        size = 0.3 * reading.pitch
        canvas.polygon(curves.arrow(middle, behind, size, size * 1.1), WHITE)


def _chevron(
    canvas: OverlayCanvas, reading: Reading, at: Point, tail: Point, colour: Colour
) -> None:
    canvas.line(curves.arrow(at, tail, 0.09 * reading.pitch, 0.17 * reading.pitch), 0.045, colour)
