"""The one family of exceptions. Each message names the cause and, where there is one, the fix."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class LinepilotError(Exception):
    """The base of everything that Linepilot raises."""


class InputError(LinepilotError):
    """An input or an option could not be opened or understood."""


class OutputError(LinepilotError):
    """A result could not be written."""


class SetupError(LinepilotError):
    """Something that Linepilot needs is not installed."""


class UnsolvedError(LinepilotError):
    """The input was fine, but it gave no solution to go on with."""

    def __init__(
        self, *args: object, status: str | None = None, puzzle: dict[str, Any] | None = None
    ) -> None:
        super().__init__(*args)
        self.status = status  # as in an answer
        self.puzzle = puzzle  # the best reading, as a puzzle object


class DeviceError(LinepilotError):
    """The phone or the screen could not be captured or touched."""


def explain_fault(error: Exception) -> str:
    """What to tell the user about an exception that no input should cause."""
    # OpenCV raises one exception for everything, so only its text shows a lack of memory.
    if isinstance(error, MemoryError) or re.search("Insufficient memory|bad.alloc", str(error)):
        return "there is not enough memory for it; crop or shrink it"
    return f"a fault in Linepilot; please report it with the input: {error!r}"


@contextmanager
def missing_libraries_explained() -> Iterator[None]:
    """OpenCV's wheel links two system libraries that servers and containers often lack."""
    try:
        yield
    except ImportError as error:
        library = str(error).partition(":")[0]
        if not library.startswith(("libGL", "libglib", "libgthread", "libxcb")):
            raise
        raise SetupError(
            f"OpenCV needs {library}: run `sudo apt install libgl1 libglib2.0-0` "
            "(Fedora: `sudo dnf install mesa-libGL glib2`)"
        ) from error
