"""What is refused, and how it is said."""

MAX_SIDE = 200
MAX_BYTES = 4_000_000


class PuzzleError(ValueError):
    """Input that is not a puzzle. The message names the line, the cause and the fix."""


def check_size(width: int, height: int, where: str) -> None:
    if max(width, height) > MAX_SIDE:
        raise PuzzleError(
            f"{where}: the board is {width}x{height} cells; the limit is {MAX_SIDE}x{MAX_SIDE}"
        )


def quote(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:37]}..."
