"""The one family of exceptions. Each message names the cause and, where there is one, the fix."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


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


class DeviceError(LinepilotError):
    """The phone or the screen could not be captured or touched."""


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
