"""The Checking phase: leave the board alone, and let the judge gather evidence."""

from __future__ import annotations

from dataclasses import replace
from gettext import gettext

from linepilot.live.drawing import missing
from linepilot.live.durations import ANSWER, AT_REST_IF_ANIMATED, SETTLE
from linepilot.live.gate import is_game_in_front, is_in_view
from linepilot.live.judge import Verdict, judge
from linepilot.live.level import Level, same_place, same_puzzle, steps_of, unlike_the_game
from linepilot.live.observe import Observer
from linepilot.live.seeking import is_due, say_once
from linepilot.live.state import Action, Attempt, Event, Lift, State, Wait


def checking(
    state: State, attempt: Attempt, seen: Observer
) -> tuple[State, Action | Event | Verdict]:
    progress, waited = seen.progress(attempt), seen.look.taken - state.since
    if progress.view == "grown":
        return replace(state, attempt=None), Event.MISREAD
    button = seen.button(attempt, "in place")
    if verdict := judge(state, attempt, seen, button):
        return state, verdict
    if is_in_view(state, attempt, seen):
        return _with_the_level_in_view(state, attempt, seen, waited)
    if moved := _found_again(state, attempt, seen):
        sent = dict.fromkeys(moved.drawn_paths, 0.0)
        again = Attempt(moved, attempt.began, moved.frame, sent, tries=attempt.tries)
        return replace(state, attempt=again), Event.BACK
    button = button or seen.button(attempt, "if over the level" if attempt.is_sent else "anywhere")
    may_close_advert = button and button.is_new and not button.proves_win
    is_all_over = attempt.is_sent and state.is_last_level
    if button and may_close_advert and not is_all_over and is_due(state, button, seen):
        return state, button
    what = (
        gettext("a sign that the level is won")
        if attempt.is_sent
        else gettext("the board to come back")
    )
    return say_once(state, gettext("Waiting for {what}.").format(what=what), seen) or (
        state,
        Wait(),
    )


def _with_the_level_in_view(
    state: State, attempt: Attempt, seen: Observer, waited: float
) -> tuple[State, Action | Event]:
    progress = seen.progress(attempt)
    # A game may wipe a finished board before it brings the next, so that is given some time.
    is_wiped = attempt.seen_whole and seen.still_for < ANSWER and waited < 2 * ANSWER
    if missing(state, attempt, seen) and not is_wiped:
        return state, Event.BACK
    if waited > state.lag and (not progress.absent or (attempt.is_sent and progress.strange)):
        seen.button(attempt, "if over the level")  # it may come without covering the board
    proven = progress.drawn - progress.assumed
    sure = {path: when for path, when in attempt.sent.items() if steps_of(path) <= proven}
    is_ignored = waited > state.lag + ANSWER and not (progress.strange or seen.has_remark(attempt))
    if is_ignored and sure != attempt.sent and not attempt.redrawn:
        return replace(state, attempt=replace(attempt, sent=sure, redrawn=True)), Event.BACK
    lifts = attempt.seen_whole and SETTLE / 4 < waited < SETTLE + 3 * seen.look.seconds
    return state, Lift() if lifts else Wait()


def _found_again(state: State, attempt: Attempt, seen: Observer) -> Level | None:
    """The level where it lies now, if the screen has turned or the page around it has changed."""
    view = seen.progress(attempt).view
    if view == "veiled" or not is_game_in_front(state, seen):
        return None
    board = seen.board(state.game, at_most_every=AT_REST_IF_ANIMATED)
    if not (isinstance(board, Level) and seen.board_is_at_rest):
        return None
    if seen.changed_share(board.frame, seen.look.frame, board.box):
        return None
    is_alike = unlike_the_game(attempt.level, board) in (None, "place")
    is_it = is_alike and same_puzzle(attempt.level, board)
    has_work = len(board.drawn_paths) < len(board.paths)
    return (
        board
        if is_it and has_work and not (attempt.is_sent and same_place(attempt.level, board))
        else None
    )
