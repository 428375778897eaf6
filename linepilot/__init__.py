"""Reads a screenshot of a line puzzle, solves it and plays it.

The names here are the whole public API. All other modules and packages are internal.
"""

from linepilot.api.levels import play
from linepilot.api.puzzles import Answer, AnswerPath, annotate, read, solve
from linepilot.errors import DeviceError, InputError, LinepilotError, UnsolvedError

__all__ = [
    "Answer",
    "AnswerPath",
    "DeviceError",
    "InputError",
    "LinepilotError",
    "UnsolvedError",
    "annotate",
    "play",
    "read",
    "solve",
]
