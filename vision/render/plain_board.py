"""A picture for a puzzle that came without one."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from solver.puzzle import Puzzle, place
from vision.reading import Colour, Pixels, Point, Reading
from vision.render import curves
from vision.render.canvas import OverlayCanvas
from vision.render.palette import ink_on, pair_colour, stroke_colour

_GROUND, _TILE, _WALL = (18, 21, 28), (44, 50, 64), (196, 204, 222)
_NUMBER = (240, 242, 247)
_BOARD_PIXELS = 900  # along the longer side, as far as the limits on the pitch allow
_LEAST_PITCH, _MOST_PITCH = 20, 100
_MARGIN = 1.2  # pitches around the outer centres: room for warps


def draw_board(puzzle: Puzzle) -> tuple[Pixels, Reading]:
    """The empty board, and where its cells lie."""
    reading = _lay_out(puzzle)
    width, height = reading.size
    pixels = np.full((height, width, 3), _GROUND, np.uint8)
    canvas = OverlayCanvas(pixels, reading.centres.values(), reading.pitch)
    for centre in reading.centres.values():
        canvas.polygon(curves.outline(centre, 0.94 * reading.pitch, puzzle.lattice), _TILE)
    _draw_borders(canvas, reading)
    ends = _ends(reading)
    for centre, _, colour in ends:
        canvas.disc(centre, 0.7, colour)
    image = Image.fromarray(canvas.picture())
    size = 0.38 if len(puzzle.checkpoints) < 100 else 0.27
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(size * reading.pitch)
    for centre, mark, colour in ends:
        if mark.isascii():  # all that the built-in font has; the colour still tells the pair
            pen.text(centre, mark, ink_on(colour), font, anchor="mm")
    return np.array(image), reading


def _lay_out(puzzle: Puzzle) -> Reading:
    pitch = min(max(_BOARD_PIXELS // max(puzzle.height, puzzle.width), _LEAST_PITCH), _MOST_PITCH)
    cells = sorted(puzzle.cells)
    places = np.array([place(cell, puzzle.lattice) for cell in cells])
    points = (places - places.min(axis=0) + _MARGIN) * pitch
    width, height = (points.max(axis=0) + _MARGIN * pitch).astype(int).tolist()
    centres = {cell: (x, y) for cell, (x, y) in zip(cells, points.tolist(), strict=True)}
    colours = tuple(map(pair_colour, range(len(puzzle.pairs)))) or (stroke_colour(0),)
    return Reading(puzzle, centres, pitch, colours, (width, height))


def _draw_borders(canvas: OverlayCanvas, reading: Reading) -> None:
    """Walls as bars, bridges as two rails, warps as a stub off each of their cells."""
    puzzle, centres, pitch = reading.puzzle, reading.centres, reading.pitch
    half_side = pitch / 2 if puzzle.lattice == "square" else pitch / 12**0.5
    for a, b in puzzle.walls:
        middle = curves.between(centres[a], centres[b], 0.5)
        canvas.line(curves.beside(middle, centres[a], half_side), 0.1, _WALL)
    for x, y in (centres[cell] for cell in puzzle.bridges):
        for rail in y - 0.3 * pitch, y + 0.3 * pitch:
            canvas.line([(x - 0.4 * pitch, rail), (x + 0.4 * pitch, rail)], 0.05, _WALL)
    for warp in puzzle.warps:
        if curves.is_warp(puzzle, *warp):
            for line in curves.runs(reading, warp):
                canvas.line(line, 0.5, _TILE)


def _ends(reading: Reading) -> list[tuple[Point, str, Colour]]:
    puzzle = reading.puzzle
    ends = [(puzzle.start, "S", stroke_colour(0)), (puzzle.end, "E", stroke_colour(1))]
    if numbers := puzzle.checkpoints:
        ends = [(cell, str(number), _NUMBER) for number, cell in enumerate(numbers, 1)]
    for (mark, *cells), colour in zip(puzzle.pairs, reading.colours, strict=False):
        ends += [(cell, mark, colour) for cell in cells]
    return [(reading.centres[cell], mark, colour) for cell, mark, colour in ends if cell]
