"""The one gate that every press passes, on a board or on a button."""

from __future__ import annotations

from linepilot.live.durations import A_FRAME, AT_REST, AT_REST_IF_ANIMATED, FRESH, SETTLE
from linepilot.live.level import Level, same_place, steps_of
from linepilot.live.observe import Observer
from linepilot.live.state import Attempt, Button, Draw, State
from solver.puzzle import Cell

_FEW = 2  # places that may change by themselves, as under the mouse or a hint


def may_press(state: State, seen: Observer, press: Draw | Button, now: float) -> bool:
    look, attempt = seen.look, state.attempt
    if now > look.taken + look.seconds + FRESH or not is_game_in_front(state, seen):
        return False
    if isinstance(press, Button):
        return True  # it was found in this very picture
    assert attempt
    strange = seen.progress(attempt).strange - attempt.level.reading.passed
    is_free = len(strange) <= _FEW or strange.isdisjoint((press.cells[0], press.cells[-1]))
    return (
        is_live(state, attempt, seen)
        and is_in_view(state, attempt, seen)
        and (is_free or _is_read_now(state, attempt, seen))
    )


def is_game_in_front(state: State, seen: Observer) -> bool:
    """Whether the game has been in front for long enough that the lagging picture shows it."""
    level = state.game or (state.attempt and state.attempt.level)
    is_game = seen.look.app == level.app if level else seen.look.app is not None
    return is_game and seen.look.taken > seen.app_since + state.lag


def is_live(state: State, attempt: Attempt, seen: Observer) -> bool:
    """Whether the picture shows the previous press, or that press has had time to show.

    A frozen picture looks like an ignored touch, so each unanswered press doubles the wait.
    """
    if attempt.press is None:
        return True
    progress, look = seen.progress(attempt), seen.look
    waited = look.taken - (attempt.press.ended or look.taken) - state.lag
    if attempt.unanswered:
        return bool(waited > SETTLE * 2 ** (attempt.unanswered - 1))
    steps = steps_of(attempt.press.cells)
    # A step that would not show is worth no second picture, if that is slow to take.
    if steps <= (progress.drawn if look.is_slow else progress.drawn - progress.assumed):
        return True
    # The lag is the shortest that was seen. If this picture is later, it is still changing.
    has_ended = waited > 2 * A_FRAME and seen.still_for > AT_REST
    return waited > SETTLE or (has_ended and not steps & progress.absent)


def is_in_view(state: State, attempt: Attempt, seen: Observer) -> bool:
    """Whether the level is there, uncovered. A change that we did not cause is read again."""
    if seen.progress(attempt).view != "clear" or not is_game_in_front(state, seen):
        return False
    if not (foreign := _foreign(attempt, seen)):
        return True
    board = seen.board(state.game, at_most_every=AT_REST_IF_ANIMATED)
    return same_place(attempt.level, board) if isinstance(board, Level) else len(foreign) <= _FEW


def _foreign(attempt: Attempt, seen: Observer) -> frozenset[Cell]:
    """The places whose change neither our strokes nor the player's lines explain."""
    progress = seen.progress(attempt)
    whole = (path for path in attempt.tries if progress.absent.isdisjoint(steps_of(path)))
    return progress.strange.difference(attempt.touched, attempt.level.reading.passed, *whole)


def _is_read_now(state: State, attempt: Attempt, seen: Observer) -> bool:
    board = seen.board(state.game)
    return isinstance(board, Level) and same_place(attempt.level, board)
