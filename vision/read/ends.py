"""Fill's start and goal: what the rules of the game add to the network's view of each site."""

from __future__ import annotations

from collections import Counter

import numpy as np

from vision.read.board import Board
from vision.read.grid import Array
from vision.read.network import GOAL_WORD, START_WORD, Kind, score_glyphs

ENDS = [Kind.START, Kind.GOAL]
_ILLEGIBLE = -8.0  # the log-probability below which a letter says nothing either way


def weigh_ends(board: Board, odds: Array) -> None:
    """Changes `odds`, which are log-probabilities by row, column and kind."""
    _read_letters(board, odds)
    _share_out_two_marks(board, odds)
    _start_at_a_tip(board, odds)


def _read_letters(board: Board, odds: Array) -> None:
    """A letter is too small for the site network, so the glyph network has its say."""
    marks = [site for site in board.sites(Kind.NODE, *ENDS) if board.are_lettered([site])]
    words = score_glyphs(board.tiles(marks))[1][:, [START_WORD, GOAL_WORD]] if marks else ()
    for site, word in zip(marks, words, strict=True):
        _split(odds[site], odds[site][ENDS] / 2 + np.logaddexp(word, _ILLEGIBLE))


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
