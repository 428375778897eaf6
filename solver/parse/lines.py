"""Typed text as numbered lines, and a line as cells or numbers."""

import re
from typing import NamedTuple

from solver.marks import BRIDGE, EMPTY, HOLE
from solver.parse.board import Row
from solver.parse.errors import PuzzleError, quote

# What a Chinese keyboard types in place of ASCII.
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans("。、", ".,")
_SEPARATOR = re.compile(r"[^\S\t]*[,;\t][^\S\t]*|[^\S\t]+")
_EDGES = re.compile(r"^\s+|(?<![\s,;])[\s,;]+$|^[\s,;]+$")
_NUMBER = re.compile(r"-?[0-9]{1,9}")


class Line(NamedTuple):
    number: int
    text: str
    fields: list[str]

    @property
    def where(self) -> str:
        return f"line {self.number}"

    @property
    def numbers(self) -> list[int]:
        """Its fields, if all of them are whole numbers."""
        return list(map(int, self.fields)) if all(map(_NUMBER.fullmatch, self.fields)) else []

    @property
    def marks(self) -> list[str]:
        return self.fields if len(self.fields) > 1 else list(self.text)

    @property
    def has_words(self) -> bool:
        return any(len(mark) > 1 and not mark.isdecimal() for mark in self.marks)

    def could_be_row(self, width: int) -> bool:
        return len(self.marks) == width and not self.has_words

    def looks_like_row(self, width: int, alphabet: set[str]) -> bool:
        """Whether this is a row, or a slip in typing one, of a grid that uses `alphabet`."""
        text = "".join(self.fields)
        familiar = sum(mark in alphabet or mark in (EMPTY, HOLE, BRIDGE) for mark in text)
        if self.could_be_row(width):
            return familiar > 0 or len(self.fields) > 1
        return familiar == len(text) or 2 * sum(mark in ".01" for mark in text) >= len(text)

    def row(self) -> Row:
        for mark in self.marks:
            if not mark:
                raise PuzzleError(f"{self.where}: a cell is missing; write an empty one as '.'")
            if len(mark) > 1 and not mark.isdecimal():
                raise PuzzleError(
                    f"{self.where}: {quote(mark)} is not a cell; "
                    "write a row as single characters, with a space between all of them or none"
                )
        return Row(self.where, self.marks)


def lines_of(text: str) -> list[Line]:
    """The lines that are not blank."""
    texts = (_EDGES.sub("", line) for line in text.translate(_NARROW).split("\n"))
    return [Line(n, line, _SEPARATOR.split(line)) for n, line in enumerate(texts, 1) if line]
