"""The one number that decides between an answer and a refusal: the chance that the answer wins.

An answer can lose for several causes, and each is enough by itself, so their odds add up. The
weights are fitted on rendered boards in held-out styles, by `python -m training.calibration`.
"""

from __future__ import annotations

import json
import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

from vision.read import network
from vision.read.costs import SERIOUS

ENOUGH = 0.9  # the least chance that is answered


class Evidence(NamedTuple):
    """More of each is worse."""

    cost: float  # of all the readings that the answer wins, taken together
    criticism: float  # what the critic adds to that
    vagueness: float  # how many of the network's answers it expects to be wrong
    winding: float  # the solution is not taut, or does not go on from the player's line
    fill: float  # it is fill with no numbers, where nearly any start has a solution
    unchecked: float  # it is not taut link, so a misread board might have a solution as well
    rivals: float  # the log-odds that the answer loses, over the readings that have a solution
    least_odds: float  # those odds, if winding is as rare as the reader takes it to be
    no_level: float  # the cost of its being a level, and not a menu, a blank grid or another game
    covered: float  # the cost of nothing lying over it
    advert: float  # the cost of its being the level in play
    cut_off: float  # the picture ends at one of its edges, and has room at the far one


# Why an answer may lose, and the evidence that bears on it.
CAUSES = {
    "rivals": ("rivals", "cost", "criticism", "vagueness", "winding", "fill", "unchecked"),
    "no_level": ("no_level", "cost", "criticism", "fill"),
    "covered": ("covered", "fill", "unchecked"),
    "advert": ("advert",),
}


def chance(evidence: Evidence) -> float:
    return 1 / (1 + sum(_odds_of_losing(evidence).values()))


def likeliest_cause(evidence: Evidence) -> str:
    odds = _odds_of_losing(evidence)
    return max(odds, key=odds.__getitem__)


def _odds_of_losing(evidence: Evidence) -> dict[str, float]:
    values = {"bias": 1, **evidence._asdict()}
    odds = {
        cause: math.exp(min(99, sum(weight * values[name] for name, weight in weights.items())))
        for cause, weights in _weights(network.WEIGHTS / "chance.json").items()
    }
    # At face value: a free fit would forgive a taut answer its rivals, on too few such cases.
    odds["rivals"] += evidence.least_odds
    # Nor may it overrule the network on a menu or a cover: few of its pictures are near misses.
    for cause in "no_level", "covered":
        odds[cause] = max(odds[cause], math.expm1(values[cause]) / math.exp(SERIOUS))
    # Nobody knows how often people cut a row off, so that is not fitted but taken for a toss-up.
    return odds | {"cut_off": evidence.cut_off}


@cache
def _weights(file: Path) -> dict[str, dict[str, float]]:
    return dict(json.loads(file.read_text(encoding="utf-8")))
