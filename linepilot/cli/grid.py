"""A solved board as text. Cells stand apart, so that the steps between them can be drawn."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from solver.puzzle import Cell, Hint, Path, Puzzle, Solution, place
from vision.reading import Colour
from vision.render.curves import is_warp
from vision.render.palette import (
    DARK,
    WARNING,
    ink_on,
    pair_colour,
    readable_on_dark,
    stroke_colour,
)

if TYPE_CHECKING:
    from rich.text import Text

CharPosition = tuple[int, int]  # a character's line and column
Heading = tuple[int, int]  # the signs of a move's lines and columns

_LEFT, _RIGHT, _UP, _DOWN = (0, -1), (0, 1), (-1, 0), (1, 0)
_LINES = {_RIGHT: "─", _DOWN: "│", (1, 1): "\\", (1, -1): "/"}
_ARROWS = {_LEFT: "←", _RIGHT: "→", _UP: "↑", _DOWN: "↓"}
_CORNERS = {(_RIGHT, _DOWN): "╭", (_LEFT, _DOWN): "╮", (_UP, _RIGHT): "╰", (_UP, _LEFT): "╯"}
_EMPTY, _WALL, _BEND, _CROSSING, _UNDO = "·", "▒", "•", "┼", "!"
_TO_ASCII = str.maketrans("─│←→↑↓╭╮╰╯·▒•┼", "-|<>^v++++.#+=")
_GREY: Colour = (130, 136, 150)
_ROOMY_WIDTH = 20  # the widest board that fits 80 columns at four to a cell


class Glyph(NamedTuple):
    char: str
    colour: Colour = _GREY
    is_end: bool = False


TextGrid = list[list[Glyph]]


def draw_grid(
    puzzle: Puzzle, solution: Solution, colours: Sequence[Colour] | None, hint: Hint | None = None
) -> TextGrid:
    positions = _positions(puzzle)
    glyphs = {position: Glyph(_EMPTY) for position in positions.values()}
    for a, b in puzzle.walls:
        glyphs[_middle(positions[a], positions[b])] = Glyph(_WALL)
    for index, (path, shown) in enumerate(
        zip(solution.paths, (hint or solution).paths, strict=True)
    ):
        if puzzle.game == "fill":
            shades = [stroke_colour(i / len(path)) for i in range(len(path))]
            labels = _stroke_labels(puzzle, path, shown)
        else:
            shades = [colours[index] if colours else pair_colour(index)] * len(path)
            labels = dict.fromkeys((path[0], path[-1]), puzzle.pairs[index].mark)
        _draw_path(glyphs, puzzle, positions, shown, shades)
        if shown and shown[-1] not in labels:
            glyphs[positions[shown[-1]]] = Glyph(_BEND, shades[len(shown) - 1])
        for cell, shade in zip(path, shades, strict=True):
            if label := labels.get(cell):
                line, column = positions[cell]
                for offset, char in enumerate(label, -((len(label) - 1) // 2)):
                    glyphs[line, column + offset] = Glyph(char, shade, is_end=True)
    for cell in hint.undo_to if hint else ():
        if not glyphs[positions[cell]].is_end:
            glyphs[positions[cell]] = Glyph(_UNDO, WARNING, is_end=True)
    lines, columns = (range(min(axis), max(axis) + 1) for axis in zip(*glyphs, strict=True))
    blank = Glyph(" ")
    return [[glyphs.get((line, column), blank) for column in columns] for line in lines]


def as_plain(grid: TextGrid, unicode: bool) -> str:
    return "\n".join("".join(_chars(row, unicode)).rstrip() for row in grid)


def as_coloured(grid: TextGrid, unicode: bool) -> Text:
    """With its own dark background, as no set of colours is legible on every terminal."""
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


def _stroke_labels(puzzle: Puzzle, stroke: Path, shown: Path) -> dict[Cell, str]:
    if puzzle.checkpoints:
        return {cell: str(number) for number, cell in enumerate(puzzle.checkpoints, 1)}
    end_is_known = puzzle.end is not None or shown == stroke
    return ({stroke[-1]: "E"} if end_is_known else {}) | {stroke[0]: "S"}


def _positions(puzzle: Puzzle) -> dict[Cell, CharPosition]:
    """Where each cell is printed, with room for a character half-way along every step."""
    hex_gap = 0.75**0.5
    if puzzle.lattice == "square":
        digits = len(str(len(puzzle.checkpoints)))
        per_x = max(4.0 if puzzle.width <= _ROOMY_WIDTH else 2.0, 2.0 + digits // 2 * 2)
        per_y = 2.0
    elif puzzle.lattice.startswith("hex-odd-rows"):
        per_x, per_y = 4.0, 2 / hex_gap
    else:
        per_x, per_y = 4 / hex_gap, 4.0
    places = {cell: place(cell, puzzle.lattice) for cell in puzzle.cells}
    return {cell: (round(y * per_y), round(x * per_x)) for cell, (x, y) in places.items()}


def _draw_path(
    glyphs: dict[CharPosition, Glyph],
    puzzle: Puzzle,
    positions: dict[Cell, CharPosition],
    path: Path,
    shades: Sequence[Colour],
) -> None:
    came = None
    for (a, b), shade in zip(pairwise(path), shades, strict=False):
        here, there = positions[a], positions[b]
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


def _heading(a: CharPosition, b: CharPosition) -> Heading:
    return (b[0] > a[0]) - (b[0] < a[0]), (b[1] > a[1]) - (b[1] < a[1])


def _back(heading: Heading) -> Heading:
    return -heading[0], -heading[1]


def _moved(position: CharPosition, heading: Heading) -> CharPosition:
    return position[0] + heading[0], position[1] + heading[1]


def _middle(a: CharPosition, b: CharPosition) -> CharPosition:
    return (a[0] + b[0]) // 2, (a[1] + b[1]) // 2


def _between(a: CharPosition, b: CharPosition) -> list[CharPosition]:
    (top, left), (bottom, right) = sorted((a, b))
    if top == bottom:
        return [(top, column) for column in range(left + 1, right)]
    if left == right:
        return [(line, left) for line in range(top + 1, bottom)]
    return [_middle(a, b)]
