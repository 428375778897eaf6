"""Says why a picture got no answer, and what to do about it."""

from __future__ import annotations

import math
from gettext import gettext

from vision.read.board import Board
from vision.read.chance import Evidence, likeliest_cause
from vision.read.finding import LONGEST_SIDE
from vision.read.guesses import Guess
from vision.read.lines import runs_off
from vision.read.network import Game, Kind
from vision.read.plate import is_blurred
from vision.reading import Reading


def why_no_board(only: str | None) -> str:
    message = gettext(
        "No board was found. Use a picture that shows the whole level, with no dialog over it."
    )
    advice = gettext("Only {game} was looked for; leave out `--game` to try both games.")
    return f"{message} {advice.format(game=only)}" if only else message


def why_too_large() -> str:
    return gettext(
        "The board has more than {limit} cells a side, which is the limit for pictures. "
        "Type it as a grid instead."
    ).format(limit=LONGEST_SIDE)


def why_unsure(board: Board, sight: Guess, reading: Reading, evidence: Evidence | None) -> str:
    cause = likeliest_cause(evidence) if evidence else None
    advice = gettext("`annotate --debug` shows what was seen.")
    if reading.covered or cause in ("covered", "advert", "cut_off"):
        advice = gettext("Take a screenshot with the whole level in view.")
    elif is_blurred(board.plate, board.found):
        advice = gettext("Try a sharper screenshot; {advice}").format(advice=advice)
    return gettext("A board was seen, but {problem}. {advice}").format(
        problem=_problem(board, sight, reading, cause), advice=advice
    )


def _problem(board: Board, sight: Guess, reading: Reading, cause: str | None) -> str:
    if reading.covered:
        rows, columns = (
            (one if min(at) == max(at) else several).format(first=min(at) + 1, last=max(at) + 1)
            for at, one, several in zip(
                zip(*reading.covered, strict=True),
                (gettext("row {first}"), gettext("column {first}")),
                (gettext("rows {first} to {last}"), gettext("columns {first} to {last}")),
                strict=True,
            )
        )
        message = gettext("part of it is covered or cut off, at {rows}, {columns}")
        return message.format(rows=rows, columns=columns)
    if board.game == Game.BLANK:
        return gettext(
            "no start or pair is marked on it; if a stroke may start anywhere, add `--game fill`"
        )
    if cause:
        return {
            "rivals": gettext("it can be read in more than one way"),
            "no_level": gettext("it may be a menu or another game"),
            "covered": gettext("part of it may be covered"),
            "advert": gettext("it seems to be an advert or a preview, not the level in play"),
            "cut_off": gettext("the picture ends at its edge, so part of it may be cut off"),
        }[cause]
    if runs_off(board, sight.layout):
        return gettext("a drawn line runs off it, so part of it seems to be covered")
    if sight.game == Game.LINK and sight.cost == math.inf:
        return gettext("its {count} nodes could not be paired").format(
            count=len(sight.layout.sites(Kind.NODE))
        )
    return gettext("as read it has no solution")
