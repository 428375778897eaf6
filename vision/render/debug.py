"""Draws what the reader saw, for `annotate --debug` and for a level that was not won."""

from __future__ import annotations

from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw

from solver.puzzle import Border
from vision.reader.board import Board
from vision.reader.grid import Grid, box
from vision.reading import Pixels, Point, Reading
from vision.survey import Survey

SITE, SEED, CELL = "#b0b0b0", "#ffd600", "#00e676"
SEAM, EDGE, WALL, FADING, PIPE = "#00e676", "#2979ff", "#ff1744", "#ff9100", "#e040fb"


def draw_survey(pixels: Pixels, survey: Survey | None, reading: Reading | None) -> Pixels:
    """The picture under its lattice, borders, cells and pairs. The key: docs/vision.md"""
    image = dimmed(pixels)
    draw = ImageDraw.Draw(image)
    if survey is None:
        _label(draw, (image.width / 2, image.height / 2), "no lattice found", image.width / 14)
        return np.asarray(image)
    draw_lattice(draw, survey.board.grid if survey.board else survey.grid)
    if survey.board:
        draw_borders(draw, survey.board)
        draw_cells(draw, survey.board)
    if reading:
        draw_reading(draw, reading)
    return np.asarray(image)


def dimmed(pixels: Pixels) -> Image.Image:
    return Image.fromarray(pixels).point(lambda level: level * 0.6)


def draw_lattice(draw: ImageDraw.ImageDraw, grid: Grid) -> None:
    for site in box(grid.seeds, margin=1):
        colour, radius = (SEED, 0.07) if site in grid.seeds else (SITE, 0.04)
        draw.circle(grid.centre(site), radius * grid.pitch, colour)


def draw_borders(draw: ImageDraw.ImageDraw, board: Board) -> None:
    grid, borders = board.grid, board.borders
    width = max(1, round(grid.pitch / 20))

    def tick(side: Border, colour: str, across: bool = False) -> None:
        (ax, ay), (bx, by) = grid.centre(side[0]), grid.centre(side[1])
        dx, dy = (bx - ax, by - ay) if across else (ay - by, bx - ax)
        x, y = (ax + bx) / 2, (ay + by) / 2
        draw.line([(x - dx / 4, y - dy / 4), (x + dx / 4, y + dy / 4)], colour, width)

    kinds = {EDGE: borders.edged, SEAM: borders.lined, WALL: borders.walls, FADING: borders.fading}
    for colour, sides in kinds.items():
        for side in sides:
            tick(side, colour)
    cells = set(board.cells)
    for side in filter(cells.issuperset, borders.inks):
        tick(side, PIPE, across=True)


def draw_cells(draw: ImageDraw.ImageDraw, board: Board) -> None:
    grid = board.grid
    for cell in board.cells:
        draw.circle(
            grid.centre(cell), 0.16 * grid.pitch, None, CELL, max(1, round(grid.pitch / 30))
        )


def draw_reading(draw: ImageDraw.ImageDraw, reading: Reading) -> None:
    puzzle, centres = reading.puzzle, reading.centres
    for line in reading.drawn:
        for a, b in pairwise(line):
            draw.line([centres[a], centres[b]], "white", 1)
    labels = {cell: "~" for warp in puzzle.warps for cell in warp}
    labels |= dict.fromkeys(puzzle.bridges, "+")
    labels |= {cell: mark for cell, mark in ((puzzle.start, "S"), (puzzle.end, "E")) if cell}
    for pair, colour in zip(puzzle.pairs, reading.colours, strict=False):
        for node in (pair.first, pair.second):
            draw.circle(centres[node], 0.28 * reading.pitch, colour, "white")
            labels[node] = pair.mark
    for cell, label in labels.items():
        _label(draw, centres[cell], label, 0.42 * reading.pitch)


def _label(draw: ImageDraw.ImageDraw, at: Point, text: str, size: float) -> None:
    edge = max(1, round(size / 14))
    draw.text(
        at,
        text,
        "white",
        anchor="mm",
        font_size=max(8, size),
        stroke_width=edge,
        stroke_fill="black",
    )
