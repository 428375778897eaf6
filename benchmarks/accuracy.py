"""How many rendered screenshots are read right, refused, or answered wrongly.

Usage: python -m benchmarks.accuracy FIRST_SEED SEEDS [KIND...] [--styles ...] [--weights FOLDER]
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2

from fixtures.judge import fault
from fixtures.screenshots import KINDS, decoy, screenshot
from linepilot.recognition import read_and_solve
from vision.read import network


def outcome(case: tuple[str, int], styles: frozenset[str]) -> tuple[str, str]:
    kind, seed = case
    if kind == "decoy":
        solved = read_and_solve(decoy(seed)).solution
        return ("wrong", "solved a board that is not there") if solved else ("right", "")
    shot = screenshot(seed, kind, styles)
    seen = read_and_solve(shot.pixels)
    if not (seen.reading and seen.solution):
        return "refused", seen.message.partition(". ")[0]
    reason = fault(shot.reading, seen.reading, seen.solution)
    return ("wrong", reason) if reason else ("right", "")


def _prepare(weights: Path) -> None:
    cv2.setNumThreads(1)
    network.WEIGHTS = weights


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("kinds", nargs="*", default=[*KINDS, "decoy"])
    parser.add_argument("--styles", nargs="+", default=(), help="each look has one of these")
    parser.add_argument("--weights", type=Path, default=network.WEIGHTS)
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    cases = [(kind, seed) for kind in options.kinds for seed in seeds]
    tally: Counter[tuple[str, str]] = Counter()
    with ProcessPoolExecutor(initializer=_prepare, initargs=(options.weights,)) as pool:
        outcomes = pool.map(partial(outcome, styles=frozenset(options.styles)), cases)
        for (kind, seed), (verdict, reason) in zip(cases, outcomes, strict=True):
            tally.update([(kind, verdict), ("all", verdict)])
            if reason:
                print(f"{kind} {seed}: {verdict}: {reason}", file=sys.stderr)
    print("| Kind | Right | Refused | Wrong |\n|---|---|---|---|")
    for kind in [*options.kinds, "all"]:
        print(f"| {kind} |", *(f"{tally[kind, v]} |" for v in ("right", "refused", "wrong")))
    return int(tally["all", "wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main())
