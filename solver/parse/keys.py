"""The keys of the puzzle object, as people spell and misspell them."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Any, get_args

from solver.parse.errors import PuzzleError, quote
from solver.puzzle import Game, Lattice

_LEAST_LIKENESS = 0.65  # "wrap" is this much like "warps", and "pairs" is not
_DESCRIPTIVE = {"name", "endpoints"}  # common in level files, and like a key only by chance


def is_numbers(value: Any, length: int) -> bool:
    return isinstance(value, list | tuple) and [type(n) for n in value] == [int] * length


def _lists_of(length: int) -> Callable[[Any], bool]:
    return lambda value: (
        isinstance(value, list | tuple)
        and (is_numbers(value, length) or any(is_numbers(item, length) for item in value))
    )


# Whether a value looks meant for each key.
_SHAPES: dict[str, Callable[[Any], bool]] = {
    "rows": lambda value: isinstance(value, list | tuple),
    "game": lambda value: value in get_args(Game),
    "lattice": lambda value: value in get_args(Lattice),
    "walls": _lists_of(4),
    "warps": _lists_of(4),
    "checkpoints": _lists_of(2),
    "cover": lambda value: isinstance(value, bool),
    "puzzle": lambda value: False,  # the wrapper of a `solve --json` line
}


def known_keys(obj: Mapping[Any, Any]) -> dict[str, Any]:
    """The keys that we read, in lower case. A misspelt one is an error; others are dropped."""
    known: dict[str, Any] = {}
    others = {}
    for spelling, value in obj.items():
        key = str(spelling).strip().casefold()
        if key not in _SHAPES:
            others[spelling] = key, value
        elif known.setdefault(key, value) is not value and known[key] != value:
            raise PuzzleError(f'{quote(spelling)} gives "{key}" a second value; keep only one')
    for spelling, (key, value) in others.items():
        fitting = [name for name, fits in _SHAPES.items() if name not in known and fits(value)]
        meant = get_close_matches(key, fitting, 1, _LEAST_LIKENESS)
        if meant and key not in _DESCRIPTIVE:
            raise PuzzleError(f'{quote(spelling)} is not a key; did you mean "{meant[0]}"?')
    return known
