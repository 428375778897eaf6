"""Fill's start and goal: what the rules of the game add to the network's view of each site."""

from __future__ import annotations

from collections import Counter

import numpy as np

from vision.read.board import Board
from vision.read.grid import Array
from vision.read.network import Kind, Role, score_marks
from vision.read.plate import close_ups

ENDS = [Kind.START, Kind.GOAL]
_CLOSE_LOOKS = 8  # sites
_WEIGHT, _MOST_SAY = 0.7, 8.0  # of a close look: both networks see the same, and may err alike


def weigh_ends(board: Board, odds: Array) -> None:
    """Changes `odds`, which are log-probabilities by row, column and kind."""
    _look_closer(board, odds)
    _share_out_two_marks(board, odds)
    _start_at_a_tip(board, odds)


def _look_closer(board: Board, odds: Array) -> None:
    """Letters, faces and tails are too small for the site network, so the other has its say."""
    sites = sorted(board.sites(*Kind), key=lambda site: -odds[site][ENDS].max())[:_CLOSE_LOOKS]
    for site, roles in zip(sites, score_marks(close_ups(board.plate, sites)).roles, strict=True):
        roles = np.logaddexp(roles, -_MOST_SAY)
        odds[site][ENDS] += _WEIGHT * (roles[[Role.START, Role.GOAL]] - roles[Role.NEITHER])


def _share_out_two_marks(board: Board, odds: Array) -> None:
    """What speaks for one mark being the start speaks for the other being the goal."""
    marks = board.sites(Kind.NODE, *ENDS)
    # If both are on the player's line, one of them may be just its head.
    if len(marks) == 2 and min(board.scores.painted[site] for site in marks) < 0:
        first, second = (odds[site] for site in marks)
        both = first[ENDS] + second[ENDS][::-1]
        _split(first, both)
        _split(second, both[::-1])


def _start_at_a_tip(board: Board, odds: Array) -> None:
    """A drawn stroke begins at just one of its two tips."""
    steps = Counter(site for step in board.crossed() for site in step)
    tips = [site for site in steps if steps[site] == 1]
    if len(tips) != 2 or max(steps.values()) > 2:
        return
    for site in steps.keys() - tips:
        odds[site][ENDS] = -np.inf
    rest = [np.delete(odds[tip], Kind.START).max() for tip in tips]
    lead = (odds[tips[0]][Kind.START] - rest[0]) - (odds[tips[1]][Kind.START] - rest[1])
    # Moving the start changes both tips, and each of the two changes adds to the cost.
    lead *= 0.7
    odds[tips[0]][Kind.START], odds[tips[1]][Kind.START] = rest[0] + lead, rest[1] - lead


def _split(site: Array, shares: Array) -> None:
    """Divides a site's chance of being an end anew between start and goal."""
    site[ENDS] = np.logaddexp.reduce(site[ENDS]) + shares - np.logaddexp.reduce(shares)
