"""The one number that decides between an answer and a refusal: the chance that the answer wins.

Its weights are fitted on rendered boards in held-out styles, by `python -m training.calibration`.
"""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vision.read import network

ENOUGH = 0.9  # the least chance that is answered


class Evidence(NamedTuple):
    """Each is 0 where all is well."""

    cost: float  # of the reading
    rivals: float  # how much of the other solvable readings the answer would lose
    vagueness: float  # how many of the network's answers it expects to be wrong
    winding: float  # the solution is not taut, or does not go on from the player's line
    loose: float  # it leaves cells empty
    fill: float  # part of a fill board is often solvable too, so a solution proves less
    no_level: float  # the cost of its being a level, and not a menu or another game
    covered: float  # the cost of nothing lying over it
    advert: float  # the cost of its being the level in play
    cut_off: float  # the picture ends at one of its edges, and has room at the far one


def chance(evidence: Evidence) -> float:
    weights = _weights(network.WEIGHTS / "chance.json")
    odds = weights["bias"] + sum(weights[name] * x for name, x in evidence._asdict().items())
    return float(np.exp(-np.logaddexp(0, -odds)))


def weakest(evidence: Evidence) -> str:
    """The name of the part that lowers the chance most."""
    weights = _weights(network.WEIGHTS / "chance.json")
    return min(evidence._fields, key=lambda name: weights[name] * getattr(evidence, name))


@cache
def _weights(file: Path) -> dict[str, float]:
    return dict(json.loads(file.read_text(encoding="utf-8")))
