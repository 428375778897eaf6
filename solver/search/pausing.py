"""Searches are generators that pause often, so they can take turns and be dropped at any time.

A pause comes after a fixed amount of work, never of time, so answers do not depend on the machine.
"""

from collections.abc import Generator
from typing import TypeVar

from solver.puzzle import Solution

T = TypeVar("T")
Pausing = Generator[None, None, T]  # yields pauses, and returns its result
Search = Generator[Solution | None, None, None]  # yields solutions, and None as a pause


class ObstacleError(Exception):
    """Ends a search with a simple reason why it can find nothing."""


def take_turns(complete: Search, guess: Search, share: int) -> Search:
    """Give `guess` `share` turns for each of `complete`'s, until either finds a solution.

    Then `complete` goes on alone. Only its end proves that there are no more solutions.
    """
    for turn, found in enumerate(guess, 1):
        if not found and turn % share == 0:
            try:
                found = next(complete)
            except StopIteration:
                return
        yield found
        if found:
            break
    yield from complete


def until_first(search: Search) -> Generator[Solution | None, None, bool]:
    """`search` as far as its first solution. Says whether there was one."""
    for found in search:
        yield found
        if found:
            return True
    return False
