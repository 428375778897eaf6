"""Times the solver on boards that are larger or looser than the games' own.

Usage: python -m benchmarks.generated
"""

from __future__ import annotations

import statistics
from collections.abc import Iterator
from importlib import import_module
from random import Random
from time import process_time

from fixtures.puzzles import random_zip, scattered_link
from solver.puzzle import Puzzle
from solver.solve import solve

SECONDS = 3.0  # for each board


def sets() -> Iterator[tuple[str, list[Puzzle]]]:
    for numbers in 8, 16, 30:
        levels = [
            random_zip(Random(s), 12, 12, numbers=numbers, walls=s % 2 * 12) for s in range(20)
        ]
        yield f"Zip, 12x12, {numbers} numbers", [puzzle for puzzle, _ in levels]
    for share in 4, 2:
        sides = [20, 30, 40] * 3
        boards = [scattered_link(Random(s), side, side // share) for s, side in enumerate(sides)]
        yield f"Link, 20 to 40 wide, ends at random, a pair for every {share} columns", boards


def main() -> None:
    import_module("pysat.solvers")
    print(f"| Boards | Settled in {SECONDS:.0f} s | Median ms | Max ms |\n|---|--:|--:|--:|")
    for name, puzzles in sets():
        settled, times = 0, []
        for puzzle in puzzles:
            began = process_time()
            settled += solve(puzzle, SECONDS).status != "timeout"
            times.append(1000 * (process_time() - began))
        median = statistics.median(times)
        print(
            f"| {name} | {settled}/{len(puzzles)} | {median:.0f} | {max(times):.0f} |", flush=True
        )


if __name__ == "__main__":
    main()
