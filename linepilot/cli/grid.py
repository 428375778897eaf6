"""A solved board as text. A spot is `(line, column)`; cells stand apart, with steps between."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from solver.puzzle import Cell, Path, Puzzle, Solution, place
from vision.reading import Colour
from vision.render.curves import is_warp
from vision.render.palette import DARK, ink_on, pair_colour, readable_on_dark, stroke_colour

if TYPE_CHECKING:
    from rich.text import Text

Spot = tuple[int, int]
Heading = tuple[int, int]  # the signs of a move's lines and columns

_LEFT, _RIGHT, _UP, _DOWN = (0, -1), (0, 1), (-1, 0), (1, 0)
_LINES = {_RIGHT: "─", _DOWN: "│", (1, 1): "\\", (1, -1): "/"}
_ARROWS = {_LEFT: "←", _RIGHT: "→", _UP: "↑", _DOWN: "↓"}
_CORNERS = {(_RIGHT, _DOWN): "╭", (_LEFT, _DOWN): "╮", (_UP, _RIGHT): "╰", (_UP, _LEFT): "╯"}
_EMPTY, _WALL, _BEND, _CROSSING = "·", "▒", "•", "┼"
_TO_ASCII = str.maketrans("─│←→↑↓╭╮╰╯·▒•┼", "-|<>^v++++.#+=")
_GREY: Colour = (130, 136, 150)
_ROOMY_WIDTH = 20  # the widest board that fits 80 columns at four to a cell


class Glyph(NamedTuple):
    char: str
    colour: Colour = _GREY
    is_end: bool = False


Grid = list[list[Glyph]]


def draw_grid(puzzle: Puzzle, solution: Solution, colours: Sequence[Colour] | None) -> Grid:
    spots = _spots(puzzle)
    glyphs = {spot: Glyph(_EMPTY) for spot in spots.values()}
    for a, b in puzzle.walls:
        glyphs[_middle(spots[a], spots[b])] = Glyph(_WALL)
    for index, path in enumerate(solution.paths):
        if puzzle.game == "fill":
            shades, marks = [stroke_colour(i / len(path)) for i in range(len(path))], "SE"
        else:
            shades = [colours[index] if colours else pair_colour(index)] * len(path)
            marks = puzzle.pairs[index].mark * 2
        _draw_path(glyphs, puzzle, spots, path, shades)
        glyphs[spots[path[-1]]] = Glyph(marks[-1], shades[-1], is_end=True)
        glyphs[spots[path[0]]] = Glyph(marks[0], shades[0], is_end=True)
    lines, columns = (range(min(axis), max(axis) + 1) for axis in zip(*glyphs, strict=True))
    blank = Glyph(" ")
    return [[glyphs.get((line, column), blank) for column in columns] for line in lines]


def as_plain(grid: Grid, unicode: bool) -> str:
    return "\n".join("".join(_chars(row, unicode)).rstrip() for row in grid)


def as_coloured(grid: Grid, unicode: bool) -> Text:
    """On a dark ground of its own, as no set of colours shows on every terminal's."""
    from rich.text import Text

    text = Text()
    for row in grid:
        padded = [Glyph(" "), *row, Glyph(" ")]
        for char, glyph in zip(_chars(padded, unicode), padded, strict=True):
            colour = readable_on_dark(glyph.colour)
            ink, ground = (ink_on(colour), colour) if glyph.is_end else (colour, DARK)
            text.append(char, "bold rgb({},{},{}) on rgb({},{},{})".format(*ink, *ground))
        text.append("\n")
    return text


def _chars(row: list[Glyph], unicode: bool) -> list[str]:
    chars = [
        glyph.char if unicode or glyph.is_end else glyph.char.translate(_TO_ASCII) for glyph in row
    ]
    for i, char in enumerate(chars):
        if not char.isascii() and not unicode:
            chars[i] = "*"
        elif char and unicodedata.east_asian_width(char) in "WF" and i + 1 < len(chars):
            chars[i + 1] = ""  # a wide mark takes its neighbour's column too
    return chars


def _spots(puzzle: Puzzle) -> dict[Cell, Spot]:
    """Every step, slanted ones too, gets a whole spot at its middle."""
    hex_gap = 0.75**0.5
    if puzzle.lattice == "square":
        per_x, per_y = 4.0 if puzzle.width <= _ROOMY_WIDTH else 2.0, 2.0
    elif puzzle.lattice.startswith("hex-odd-rows"):
        per_x, per_y = 4.0, 2 / hex_gap
    else:
        per_x, per_y = 4 / hex_gap, 4.0
    places = {cell: place(cell, puzzle.lattice) for cell in puzzle.cells}
    return {cell: (round(y * per_y), round(x * per_x)) for cell, (x, y) in places.items()}


def _draw_path(
    glyphs: dict[Spot, Glyph],
    puzzle: Puzzle,
    spots: dict[Cell, Spot],
    path: Path,
    shades: Sequence[Colour],
) -> None:
    came = None
    for (a, b), shade in zip(pairwise(path), shades, strict=False):
        here, there = spots[a], spots[b]
        if is_warp(puzzle, a, b):
            heading = _heading(there, here)
            glyphs[_moved(here, heading)] = Glyph(_arrow(heading), shade)
            glyphs[_moved(there, _back(heading))] = Glyph(_arrow(heading), shade)
        else:
            heading = _heading(here, there)
            glyphs |= dict.fromkeys(_between(here, there), Glyph(_line(heading), shade))
            if puzzle.game == "fill":
                glyphs[_middle(here, there)] = Glyph(_arrow(heading), shade)
        if came:
            crossing = a in puzzle.bridges and glyphs[here].char != _EMPTY
            glyphs[here] = Glyph(_CROSSING if crossing else _joint(came, heading, puzzle), shade)
        came = heading


def _joint(came: Heading, going: Heading, puzzle: Puzzle) -> str:
    if puzzle.lattice != "square":
        return _BEND
    if came == going:
        return _line(going)
    return _CORNERS.get((min(_back(came), going), max(_back(came), going)), _BEND)


def _line(heading: Heading) -> str:
    return _LINES[max(heading, _back(heading))]


def _arrow(heading: Heading) -> str:
    return _ARROWS.get(heading) or _line(heading)


def _heading(a: Spot, b: Spot) -> Heading:
    return (b[0] > a[0]) - (b[0] < a[0]), (b[1] > a[1]) - (b[1] < a[1])


def _back(heading: Heading) -> Heading:
    return -heading[0], -heading[1]


def _moved(spot: Spot, heading: Heading) -> Spot:
    return spot[0] + heading[0], spot[1] + heading[1]


def _middle(a: Spot, b: Spot) -> Spot:
    return (a[0] + b[0]) // 2, (a[1] + b[1]) // 2


def _between(a: Spot, b: Spot) -> list[Spot]:
    (top, left), (bottom, right) = sorted((a, b))
    if top == bottom:
        return [(top, column) for column in range(left + 1, right)]
    if left == right:
        return [(line, left) for line in range(top + 1, bottom)]
    return [_middle(a, b)]
