"""The states in which a level is in play, but covered or behind a frozen picture."""

from __future__ import annotations

from dataclasses import replace

from linepilot.play.actions import LookAgain, Tell
from linepilot.play.endings import is_last_level, leave_unconfirmed, lose, win
from linepilot.play.lines import Lines, lines_as_read
from linepilot.play.next_level import proves_win, tap_or_look
from linepilot.play.observation import NoLevel, Observation, Sighting
from linepilot.play.patience import explain, is_out_of_patience, say_once
from linepilot.play.record import LevelRecord
from linepilot.play.states import (
    Drawing,
    Frozen,
    State,
    Step,
    enter,
)
from linepilot.play.timing import OUTLASTS_A_TOAST, OUTLASTS_AN_ADVERT
from linepilot.play.waiting import AT_REST_IF_ANIMATED, is_at_rest

_FIRST_ECHO = 10.0  # seconds that a frozen picture is given, if no touch has ever been seen to work

_GONE = "the board went away before it was finished."
_NO_EFFECT = (
    "no touch had any effect that could be seen, or the picture is frozen. "
    "Run `linepilot doctor`, or try another `--style`."
)


def while_provisional(
    state: State, record: LevelRecord, lines: Lines, seen: Observation, now: float
) -> Step:
    if proves_win(seen.button) or _shows_another_level(record, lines, seen):
        return win(state, record, now, announced=True)
    if resumed := _resume(state, record, lines, seen, now):
        return resumed
    # On the last level nothing is pressed, so only a next button is worth a long wait.
    allowed = (
        OUTLASTS_AN_ADVERT if state.has_next_button else OUTLASTS_A_TOAST + AT_REST_IF_ANIMATED
    )
    out_of_time = is_last_level(state) and seen.taken - state.since > allowed
    if out_of_time or is_out_of_patience(state, now):
        state, report = leave_unconfirmed(state, record)
        return state, Tell(report)
    notice = "Waiting: the level seems won, and the next button or level will confirm it."
    going_on = (state, LookAgain()) if is_last_level(state) else tap_or_look(state, seen, now)
    return say_once(state, notice, seen.taken - state.since) or going_on


def while_interrupted(
    state: State, record: LevelRecord, lines: Lines, seen: Observation, now: float
) -> Step:
    replaced = _shows_another_level(record, lines, seen)
    if record.may_have_won and (replaced or proves_win(seen.button)):
        return win(state, record, now, announced=True)
    if resumed := _resume(state, record, lines, seen, now):
        return resumed
    if replaced or is_out_of_patience(state, now):
        return lose(state, record, _GONE)
    board, opening = seen.board, "Waiting for the board to come back"
    notice = explain(state, board, seen, opening) if isinstance(board, NoLevel) else None
    return notice or tap_or_look(state, seen, now)


def while_frozen(state: State, phase: Frozen, lines: Lines, seen: Observation, now: float) -> Step:
    if seen.still_since >= state.since and lines.progress != phase.shown:
        return enter(state, Drawing(replace(phase.record, traceless=())), now)
    never_worked = not state.timing.lags and now - state.since > _FIRST_ECHO
    if never_worked or is_out_of_patience(state, now):
        return lose(state, phase.record, _NO_EFFECT)
    notice = "Waiting: strokes leave no trace, so the picture seems frozen. Nothing is touched."
    return say_once(state, notice, now - state.since) or (state, LookAgain())


def _resume(
    state: State, record: LevelRecord, lines: Lines, seen: Observation, now: float
) -> Step | None:
    """Go back to drawing if the board is back, in its old place or in a new one."""
    board, level = seen.board, record.level
    # What became of the strokes under way says nothing about the game's pace.
    if seen.taken > record.touched + state.timing.lag:
        record = replace(record, pending=())
    if isinstance(board, Sighting) and level.has_puzzle_of(board.level):
        if not is_at_rest(board, seen):
            return None
        moved = not (level.lies_as(board.level) and lines.in_view)
        if moved and level.frame is not board.level.frame:
            return enter(state, Drawing(replace(record, level=level.moved_to(board.level))), now)
    elif seen.taken - seen.still_since < AT_REST_IF_ANIMATED:
        return None  # our own lines can make a board unreadable, so stillness must do
    # Choose paths as `Drawing` does. Otherwise it would find none to draw, and come back here.
    wanted = [level.paths[index] for index in record.undrawn] or level.paths
    drawable = any(lines.is_clear(path) and lines.is_missing(path) for path in wanted)
    return enter(state, Drawing(record), now) if drawable or lines.is_complete else None


def _shows_another_level(record: LevelRecord, lines: Lines, seen: Observation) -> bool:
    """It must be undrawn, as the part of a won board beside a dialog can read as a level too."""
    board = seen.board
    return (
        isinstance(board, Sighting)
        and is_at_rest(board, seen)
        and not record.level.has_puzzle_of(board.level)
        and not lines_as_read(board.level).is_complete
        and not lines.show_the_solution
        and (lines.is_blank or not lines.in_view)
    )
