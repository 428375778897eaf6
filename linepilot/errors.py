"""The one family of exceptions. Each message names the cause and, where there is one, the fix."""

from __future__ import annotations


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
