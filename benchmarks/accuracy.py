"""How the reader does on rendered pictures in held-out styles, and how true its chance is.

Usage: python -m benchmarks.accuracy FIRST_SEED PICTURES [--weights FOLDER]
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from fixtures.screenshots import KINDS
from fixtures.trials import LEVELS, TRAPS, Trial, cases, run_trials
from vision.read import network
from vision.read.chance import ENOUGH, chance

BANDS = 0, 0.2, 0.5, 0.8, ENOUGH, 0.99, 1.001


def print_outcomes(trials: Sequence[Trial]) -> None:
    levels = [trial for trial in trials if trial.case.kind in LEVELS]
    rows = {kind: [t for t in trials if t.case.kind == kind] for kind in (*KINDS, *TRAPS)}
    rows["undrawn levels"] = [trial for trial in levels if not trial.case.drawn]
    rows["half-played levels"] = [trial for trial in levels if trial.case.drawn]
    print("| Kind | Pictures | Won | Refused | Wrong |\n|---|--:|--:|--:|--:|")
    for name, some in rows.items():
        won, answered = sum(t.wins for t in some), sum(t.answered for t in some)
        print(f"| {name} | {len(some)} | {won} | {len(some) - answered} | {answered - won} |")
    pointed = [trial.pointed for trial in levels if trial.pointed is not None]
    print(f"\nA misread cell is marked in {sum(pointed)} of {len(pointed)} misread refusals.")
    for drawn, name in (False, "undrawn"), (True, "half-played"):
        heads = Counter(trial.head for trial in levels if trial.head and trial.case.drawn == drawn)
        print(f"The line's head in {name} fill and Zip that is won: {dict(heads)}.")
    print()


def print_calibration(trials: Sequence[Trial]) -> None:
    """Boards that look cut off have a row of their own, as their chance is not fitted."""
    found = [each for trial in trials for each in trial.findings]
    rows = {
        f"{low} to {min(1, high)}": [
            each for each in found if not each[0].cut_off and low <= chance(each[0]) < high
        ]
        for low, high in pairwise(BANDS)
    }
    rows["looks cut off"] = [each for each in found if each[0].cut_off]
    print("| Chance | Solutions | Expected to win | Won |\n|---|--:|--:|--:|")
    for name, some in rows.items():
        expected, won = sum(chance(each[0]) for each in some), sum(wins for _, wins in some)
        print(f"| {name} | {len(some)} | {expected:.1f} | {won} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--weights", type=Path, default=network.WEIGHTS)
    options = parser.parse_args()
    network.WEIGHTS = options.weights
    trials = list(run_trials(cases(options.first, options.count), options.weights))
    for trial in trials:
        if not trial.wins and (trial.answered or trial.case.kind in LEVELS):
            outcome = "wrong:" if trial.answered else "refused:"
            print(*trial.case, outcome, trial.remark, file=sys.stderr)
    print_outcomes(trials)
    print_calibration(trials)


if __name__ == "__main__":
    main()
