"""The one judge of wins, and the evidence that it goes by."""

from __future__ import annotations

import math
from dataclasses import replace
from gettext import gettext
from typing import NamedTuple

from linepilot.live.durations import A_FRAME, ADVERT, AT_REST_IF_ANIMATED, NOTIFICATION, SETTLE
from linepilot.live.gate import is_game_in_front
from linepilot.live.level import Level, same_puzzle, steps_of, unlike_the_game
from linepilot.live.observe import Observer
from linepilot.live.reports import LevelOutcome
from linepilot.live.state import Attempt, Button, State
from solver.puzzle import Border
from vision.screen.lines import Progress


class Verdict(NamedTuple):
    outcome: LevelOutcome
    reason: str = ""
    is_silent: bool = False  # the game has said nothing to its finished board


def shows_all_but(to_come: frozenset[Border], attempt: Attempt, progress: Progress) -> bool:
    """Whether every step is drawn except those `to_come`.

    Earlier strokes may lie under a dialog if they were seen before. The latest must show now.
    """
    assert attempt.press
    earlier = attempt.clear_steps - steps_of(attempt.press.cells) - progress.absent
    return progress.drawn | earlier | to_come == attempt.level.steps


def with_evidence(state: State, attempt: Attempt, seen: Observer) -> Attempt:
    """Marks the level as seen whole if every step shows and the finger has finished."""
    progress, finger, press = seen.progress(attempt), seen.look.finger, attempt.press
    if not press or press.onward or finger.reached < len(press.cells):
        return attempt
    is_sent = attempt.sent.keys() | {press.path} >= set(attempt.level.paths)
    is_whole = is_sent and shows_all_but(frozenset(), attempt, progress)
    is_whole &= is_game_in_front(state, seen)
    if progress.assumed:  # then the line must be seen to arrive, and the board just afterwards
        since = seen.look.taken - finger.when - state.lag
        is_whole &= attempt.seen_up_to_the_last and not attempt.unanswered
        is_whole &= 2 * A_FRAME < since < SETTLE + 2 * seen.look.seconds
    return replace(attempt, seen_whole=True) if is_whole else attempt


def judge(state: State, attempt: Attempt, seen: Observer, button: Button | None) -> Verdict | None:
    """The verdict, or None if it is too early to say."""
    has_button = button is not None and button.is_new and button.proves_win
    if has_button and attempt.is_sent and (attempt.seen_up_to_the_last or attempt.seen_whole):
        return Verdict("won")
    if attempt.seen_whole and attempt.is_sent and (win := _answer(state, attempt, seen)):
        return win
    if not (
        has_button or _shows_another_level(state, attempt, seen) or _is_late(state, attempt, seen)
    ):
        return None
    if attempt.may_have_won or (has_button and attempt.tries):
        return Verdict("unseen", gettext("no picture showed it finished."))
    return Verdict("not won", gettext("the board went away before it was finished."))


def _answer(state: State, attempt: Attempt, seen: Observer) -> Verdict | None:
    """A board that was seen whole is won once the game covers it, replaces it, or lets it stand.

    A notification can hide a row of fill, and leave a board that can be solved. So where something
    new lies around such a board, neither a cover nor a picture that may be frozen proves anything.
    """
    progress, level = seen.progress(attempt), attempt.level
    waited = seen.look.taken - state.since - state.lag
    if not is_game_in_front(state, seen):
        return None
    is_all_there = level.is_familiar or level.puzzle.game == "link" or not state.game
    # Where a game has answered at once, silence means a misread. One answer may be an advert.
    may_be_silent = is_all_there and not progress.assumed and state.prompt_answers < 2
    if progress.view != "clear":
        if is_all_there:
            return Verdict("won")
    elif not progress.absent and (may_be_silent or progress.strange or seen.has_remark(attempt)):
        is_usual = state.is_silent and level.is_familiar
        if waited > (SETTLE if is_usual else NOTIFICATION):
            return Verdict("won", is_silent=True)
    return Verdict("won") if _shows_another_level(state, attempt, seen) else None


def _is_late(state: State, attempt: Attempt, seen: Observer) -> bool:
    """Whether to stop waiting for evidence. Before the last level, a next button may still come."""
    progress, patience = seen.progress(attempt), state.request.patience or math.inf
    is_clear = progress.view == "clear" and is_game_in_front(state, seen)
    if is_clear and attempt.seen_whole and seen.look.taken < state.since + 2 * NOTIFICATION:
        return False
    may_be_advert = state.has_next_button or not attempt.seen_up_to_the_last
    is_done = attempt.seen_whole or attempt.redrawn or progress.strange
    if attempt.is_sent and (is_done if is_clear else state.is_last_level):
        patience = min(patience, ADVERT if may_be_advert else NOTIFICATION)
    return seen.look.taken - state.since > patience


def _shows_another_level(state: State, attempt: Attempt, seen: Observer) -> bool:
    """Whether a new, unfinished level of this game is in view."""
    progress = seen.progress(attempt)
    if progress.view == "veiled" or (progress.view == "clear" and not progress.strange):
        return False
    board = seen.board(state.game, at_most_every=AT_REST_IF_ANIMATED)
    return (
        isinstance(board, Level)
        and seen.board_is_at_rest
        and not same_puzzle(attempt.level, board)
        and not unlike_the_game(attempt.level, board)
        and is_game_in_front(state, seen)
        and len(board.drawn_paths) < len(board.paths)
    )
