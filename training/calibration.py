"""Fits the chance that an answer wins: python -m training.calibration FOLDER"""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from fixtures.trials import cases, run_trials
from vision.read.chance import CAUSES, Evidence

FIRST_SEED = 100_000  # far from those that measure the reader
USUAL, SHRINKAGE = 1.0, 3.0  # a weight is drawn towards this, as strongly as validated best
RARE, BIAS_SHRINKAGE = -8.0, 0.3  # so is a bias, or a cause with few cases would vanish


def fitted(evidence: Sequence[Evidence], wins: Sequence[bool]) -> dict[str, dict[str, float]]:
    """For each cause, the log-odds of losing by it as a weighted sum. No weight is below 0."""
    terms = [(cause, name) for cause, names in CAUSES.items() for name in ("bias", *names)]
    table = np.array([[getattr(each, name, 1) for _, name in terms] for each in evidence], float)
    of_cause = np.array([[own == cause for cause in CAUSES] for own, _ in terms])
    is_bias, signs = np.array([name == "bias" for _, name in terms]), np.where(wins, 1, -1)
    usual, pulls = np.where(is_bias, RARE, USUAL), np.where(is_bias, BIAS_SHRINKAGE, SHRINKAGE)
    given = np.log([each.least_odds + 1e-9 for each in evidence])

    def loss(weights: np.ndarray) -> float:
        causes = np.column_stack([table @ (weights[:, None] * of_cause), given])
        losing = np.logaddexp.reduce(causes, axis=1)
        misfit = np.logaddexp(0, signs * losing).sum()
        return float(misfit + pulls @ np.square(weights - usual))

    bounds = [(None if each else 0, None) for each in is_bias]
    best = minimize(loss, usual, bounds=bounds).x.round(3).tolist()
    found = dict(zip(terms, best, strict=True))
    return {
        cause: {name: found[own, name] for own, name in terms if own == cause} for cause in CAUSES
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.calibration", description=__doc__)
    parser.add_argument("folder", type=Path, help="with every network")
    parser.add_argument("--pictures", type=int, default=5400)
    options = parser.parse_args()
    file = options.folder / "chance.json"
    if not file.exists():  # with no weights nothing is answered, but all is weighed
        file.write_text(json.dumps({cause: {} for cause in CAUSES}), encoding="utf-8")
    trials = run_trials(cases(FIRST_SEED, options.pictures), options.folder)
    found = [each for trial in trials for each in trial.findings if not each[0].cut_off]
    weights = fitted([evidence for evidence, _ in found], [wins for _, wins in found])
    file.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
