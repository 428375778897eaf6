"""Typed puzzles, in whichever format their content shows. docs/formats.md describes them."""

import re
from json import detect_encoding

from solver.parse.errors import MAX_BYTES, MAX_LINES, NotTextError, PuzzleError
from solver.parse.json_text import from_json, is_json
from solver.parse.objects import from_object
from solver.parse.plain import from_text
from solver.puzzle import Game, Puzzle

__all__ = ["MAX_BYTES", "NotTextError", "PuzzleError", "from_object", "parse"]

_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around a puzzle pasted from Markdown


def parse(data: bytes | str, game: Game | None = None) -> list[Puzzle | PuzzleError]:
    """An entry for each puzzle in `data`, in order. Never empty, and never raises."""
    text = data if isinstance(data, str) else _decode(data[:MAX_BYTES])
    if "\0" in text:
        return [NotTextError("this is not text; save the puzzle as a plain text file")]
    if len(data) > MAX_BYTES:
        return [
            PuzzleError(f"typed puzzles are limited to {MAX_BYTES // 10**6} MB; split the file")
        ]
    text = text.replace("\N{BYTE ORDER MARK}", "").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        return [PuzzleError(f"typed puzzles are limited to {MAX_LINES:,} lines; split the file")]
    text = _FENCE.sub("", text)
    entries = list(from_json(text, game)) if is_json(text) else from_text(text, game)
    return entries or [PuzzleError("there is no puzzle before '0 0', which ends the file")]


def _decode(data: bytes) -> str:
    """Unicode in any of its forms, or else GBK. Statistical guessers fail on text this short."""
    try:
        return data.decode(detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("gb18030", "replace")
