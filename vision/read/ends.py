"""Fill's start and goal. They are chosen together, as a level has a goal only if it has a start."""

from __future__ import annotations

from collections import Counter
from itertools import product

import cv2
import numpy as np

from vision.read.board import Board
from vision.read.grid import Array, Site
from vision.read.network import Kind, Role, score_marks
from vision.read.plate import close_ups

ENDS = [Kind.START, Kind.GOAL]
Ends = dict[Site, Kind]  # nothing, a start, or a start and a goal

_CLOSE_LOOKS = 40  # sites, at most
_WORTH_A_LOOK = -7.0  # the log-odds of an end, by the site network
_MOST_CLOSE_ODDS = 12.0  # log-odds, so that one close look cannot overrule all else
_SECOND_OPINION = 0.7  # the weight of evidence that partly repeats what is known


def likely_ends(board: Board, odds: Array) -> list[tuple[float, Ends]]:
    """Each choice with its cost, cheapest first. `odds` are by row, column and kind."""
    tips = _tips_of_stroke(board)
    shut_in = _shut_in_tips(board, tips)
    end_odds = _end_odds(board, odds, [*tips, *shut_in])
    for site in shut_in:  # where the mark travels with the player, the start is left plain
        end_odds[site][Kind.START] = max(0, end_odds[site][Kind.START])
    starts, passed = tips or list(end_odds), {site for step in board.crossed for site in step}
    goals = [site for site in end_odds if not tips or site in tips or site not in passed]
    choices: list[Ends] = [] if tips else [{}]
    choices += [{start: Kind.START} for start in starts]
    choices += [{a: Kind.START, b: Kind.GOAL} for a, b in product(starts, goals) if a != b]
    scores = [sum(end_odds[site][kind] for site, kind in ends.items()) for ends in choices]
    most = max(scores)
    best = choices[scores.index(most)]

    def cost(ends: Ends, score: float) -> float:
        # Moving an end changes two sites, whose scores are not independent, so it costs less
        # than their sum.
        moved = len(best.keys() ^ ends.keys()) > 1
        return (most - score) * (_SECOND_OPINION if moved else 1)

    costs = map(cost, choices, scores)
    return sorted(zip(costs, choices, strict=True), key=lambda choice: choice[0])


def _end_odds(board: Board, odds: Array, tips: list[Site]) -> dict[Site, dict[Kind, float]]:
    """For the sites that may be ends, the log-odds of each end against being none.

    Letters, faces and tails are too small for the site network, so the mark network looks too.
    """
    near = cv2.dilate(board.found.astype(np.uint8), np.ones((3, 3))) > 0
    chances = odds[..., ENDS].max(2)[near]
    ranked = np.argsort(-chances)[: np.clip((chances > _WORTH_A_LOOK).sum(), 1, _CLOSE_LOOKS)]
    sites = sorted({*tips, *((r, c) for r, c in np.argwhere(near)[ranked].tolist())})
    roles = np.logaddexp(score_marks(close_ups(board.plate, sites)).roles, -_MOST_CLOSE_ODDS)
    close = roles[:, [Role.START, Role.GOAL]] - roles[:, [Role.NEITHER]]
    far = np.array(
        [odds[site][ENDS] - odds[site][[Kind.NOTHING, Kind.CELL]].max() for site in sites]
    )
    end_odds = (far + _SECOND_OPINION * close).tolist()
    return {
        site: dict(zip(ENDS, each, strict=True)) for site, each in zip(sites, end_odds, strict=True)
    }


def _tips_of_stroke(board: Board) -> list[Site]:
    """A drawn stroke begins at one of its two tips. There are none unless it is seen unbroken."""
    steps = Counter(site for step in board.crossed for site in step)
    tips = sorted(site for site in steps if steps[site] == 1)
    return tips if len(tips) == 2 and max(steps.values()) <= 2 else []


def _shut_in_tips(board: Board, tips: list[Site]) -> list[Site]:
    """The stroke's tips that touch no free cell. Some games paint cells and draw no line."""
    cells = set(board.sites(*Kind))
    painted = {site for site in cells if board.scores.painted[site] > 0}
    tips = tips or sorted(s for s in painted if len(painted & board.grid.neighbours(s)) == 1)
    return [tip for tip in tips if (cells & board.grid.neighbours(tip)) <= painted]
