"""Fits the chance that an answer wins: python -m training.calibration FOLDER"""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from fixtures.trials import cases, run_trials
from vision.read.chance import Evidence

FIRST_SEED = 100_000  # far from those that measure the reader
SHRINKAGE = 0.05


def fitted(evidence: Sequence[Evidence], wins: Sequence[bool]) -> dict[str, float]:
    """A logistic regression in which no part of the evidence can raise the chance."""
    table = np.column_stack([np.ones(len(evidence)), np.array(evidence, float)])
    signs = np.where(wins, 1, -1)

    def loss(weights: np.ndarray) -> float:
        misfit = np.logaddexp(0, -signs * (table @ weights)).sum()
        return float(misfit + SHRINKAGE * np.square(weights[1:]).sum())

    bounds = [(None, None)] + [(None, 0)] * len(Evidence._fields)
    best = minimize(loss, np.zeros(len(bounds)), bounds=bounds).x
    return dict(zip(["bias", *Evidence._fields], best.round(3).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.calibration", description=__doc__)
    parser.add_argument("folder", type=Path, help="with the three networks")
    parser.add_argument("--pictures", type=int, default=2700)
    options = parser.parse_args()
    file = options.folder / "chance.json"
    if not file.exists():  # any weights will do while every solution is let through
        file.write_text(json.dumps(dict.fromkeys(["bias", *Evidence._fields], 0)), encoding="utf-8")
    trials = run_trials(cases(FIRST_SEED, options.pictures), options.folder, least_chance=0)
    found = [(trial.evidence, trial.wins) for trial in trials if trial.evidence]
    weights = fitted([evidence for evidence, _ in found], [wins for _, wins in found])
    file.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
