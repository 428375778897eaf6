"""Searches are generators that pause often, so they can take turns and be dropped at any time.

A pause comes after a fixed amount of work, never of time, so answers do not depend on the machine.
"""

from collections.abc import Generator
from typing import TypeVar

from solver.puzzle import Solution

T = TypeVar("T")
Work = Generator[None, None, T]  # yields pauses, and returns its result
Search = Generator[Solution | None, None, None]  # yields solutions, and None as a pause


class ObstacleError(Exception):
    """Ends a search with a simple reason why it can find nothing."""


def take_turns(complete: Search, guess: Search) -> Search:
    """Alternate the two until either finds a solution; go on with `complete` alone.

    `guess` may miss solutions, so only the end of `complete` proves that there are no more.
    """
    for found in guess:
        yield found
        if found:
            break
        try:
            found = next(complete)
        except StopIteration:
            return
        yield found
        if found:
            break
    guess.close()
    yield from complete


def until_first(search: Search) -> Search:
    for found in search:
        yield found
        if found:
            return
