"""How many rendered screenshots are read right, refused, or answered wrongly.

Usage: python -m benchmarks.accuracy FIRST_SEED SEEDS [KIND...]
"""

from __future__ import annotations

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from fixtures.judge import fault
from fixtures.screenshots import KINDS, decoy, screenshot
from linepilot.recognition import read_and_solve


def outcome(case: tuple[str, int]) -> tuple[str, str]:
    kind, seed = case
    if kind == "decoy":
        solved = read_and_solve(decoy(seed)).solution
        return ("wrong", "solved a board that is not there") if solved else ("right", "")
    shot = screenshot(seed, kind)
    sight = read_and_solve(shot.pixels)
    if not (sight.reading and sight.solution):
        return "refused", sight.message.partition(". ")[0]
    reason = fault(shot.reading, sight.reading, sight.solution)
    return ("wrong", reason) if reason else ("right", "")


def main() -> int:
    first, count = int(sys.argv[1]), int(sys.argv[2])
    kinds = sys.argv[3:] or [*KINDS, "decoy"]
    cases = [(kind, seed) for kind in kinds for seed in range(first, first + count)]
    tally: Counter[tuple[str, str]] = Counter()
    with ProcessPoolExecutor() as pool:
        for (kind, seed), (verdict, reason) in zip(cases, pool.map(outcome, cases), strict=True):
            tally[kind, verdict] += 1
            if reason:
                print(f"{kind} {seed}: {verdict}: {reason}", file=sys.stderr)
    print("| Kind | Right | Refused | Wrong |\n|---|---|---|---|")
    for kind in kinds:
        print(f"| {kind} |", *(f"{tally[kind, v]} |" for v in ("right", "refused", "wrong")))
    return int(any(verdict == "wrong" for _, verdict in tally))


if __name__ == "__main__":
    sys.exit(main())
