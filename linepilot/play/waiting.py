"""The states in which no stroke is drawn. Each watches for what would end it."""

from __future__ import annotations

from dataclasses import replace

from linepilot.play.actions import LookAgain, Release, Tell
from linepilot.play.endings import is_last_level, leave_unconfirmed, lose, plan, win
from linepilot.play.level import Level
from linepilot.play.lines import Lines, lines_as_read
from linepilot.play.next_level import proves_win, tap_or_look
from linepilot.play.observation import NoLevel, Observation, Sighting
from linepilot.play.patience import describe, explain, give_up, is_out_of_patience, say_once
from linepilot.play.record import LevelRecord
from linepilot.play.reports import Notice
from linepilot.play.states import (
    Drawing,
    Finished,
    Frozen,
    Provisional,
    State,
    Step,
    Waiting,
    enter,
)
from linepilot.play.timing import OUTLASTS_A_NOTIFICATION, OUTLASTS_A_TOAST, OUTLASTS_AN_ADVERT

# All in seconds.
_AT_REST = 0.15  # that a board must lie still
_AT_REST_IF_ANIMATED = 0.6  # that one with moving parts must read the same instead
_FIRST_ECHO = 10.0  # that a frozen picture is given, if no touch has ever been seen to work
_TAKEN_BACK = 1.0  # that a finished board must lie incomplete before it is drawn again
_RELEASE_GAP = 0.25
_ANSWER_IF_SILENT = 0.5  # for a game to answer a finished board, if it did not answer the last
_MOST_RELEASES = 3

_GONE = "the board went away before it was finished."
_WITHDRAWN = "That level is not won after all: a part of its board was hidden."
_NO_EFFECT = (
    "no touch had any effect that could be seen, or the picture is frozen. "
    "Run `linepilot doctor`, or try another `--style`."
)


def while_waiting(state: State, last: Level | None, seen: Observation, now: float) -> Step:
    board = seen.board
    if board is None:
        return tap_or_look(state, seen, now)
    if _is_left_over(state, board, last, seen):
        obstacle = "this level is finished."
        notice = say_once(
            state, f"Waiting for the next level: {obstacle}", seen.taken - state.since
        )
    elif isinstance(board, NoLevel):
        obstacle, notice = describe(board), explain(state, board, seen, "Waiting")
    elif _is_at_rest(board, seen):
        return _begin(state, board.level, now)
    elif is_out_of_patience(state, now) and seen.taken - board.appeared > _AT_REST_IF_ANIMATED:
        return give_up(state, "the board does not hold still.")
    else:
        waited = board.since - max(state.since, board.appeared)
        return say_once(state, "Waiting for the board to hold still.", waited) or (
            state,
            LookAgain(),
        )
    if is_out_of_patience(state, now):
        return give_up(state, obstacle)
    return notice or tap_or_look(state, seen, now)


def while_finished(
    state: State, phase: Finished, lines: Lines, seen: Observation, now: float
) -> Step:
    record = phase.record
    release = replace(state, phase=replace(phase, releases=phase.releases + 1)), Release()
    is_the_game = seen.over_level or lines.is_complete or proves_win(seen.button)
    if not (is_the_game or record.level.familiar):
        # This may be an advert, over a board of which a notification hid a part.
        return enter(state, Provisional(record), now)
    if proves_win(seen.button) or not lines.in_view:
        return win(state, record, now, announced=True)
    if lines.progress.hidden or lines.is_blank:
        # What has appeared may be a toast, over a game that has missed the last lift.
        return win(state, record, now, announced=True) if phase.releases else release
    waited = seen.taken - state.since - state.timing.lag
    if phase.releases < _MOST_RELEASES and waited > _RELEASE_GAP * (phase.releases + 0.5):
        return release
    unanswered = waited > _time_to_answer(state, record.level)
    if lines.is_cut_back:  # a game may take back a step that it first showed
        if seen.taken - seen.still_since > _TAKEN_BACK or waited > OUTLASTS_A_NOTIFICATION:
            return enter(state, Drawing(record.with_status("sent", record.undrawn)), now)
    elif unanswered and state.has_next_button and not record.redrawn:  # the reader may be wrong
        doubted = record.with_status("doubted", range(len(record.level.paths)))
        return enter(state, Drawing(replace(doubted, redrawn=True)), now)
    elif unanswered:
        return win(state, record, now, announced=False)
    return state, LookAgain()


def while_provisional(
    state: State, record: LevelRecord, lines: Lines, seen: Observation, now: float
) -> Step:
    if proves_win(seen.button) or _shows_another_level(record, lines, seen):
        return win(state, record, now, announced=True)
    if resumed := _resume(state, record, lines, seen, now):
        return resumed
    # On the last level nothing is pressed, so only a next button is worth a long wait.
    allowed = (
        OUTLASTS_AN_ADVERT if state.has_next_button else OUTLASTS_A_TOAST + _AT_REST_IF_ANIMATED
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


def has_grown(state: State, lines: Lines) -> bool:
    """Whether what we solved was only the part of a board that a banner had left in view."""
    finished = isinstance(state.phase, Waiting | Finished)  # then the next level may be due
    return lines.progress.has_grown and (lines.show_the_solution or not finished)


def start_over(state: State, now: float) -> Step:
    """The board is larger than it seemed, so it must be read anew."""
    counted = isinstance(state.phase, Waiting) and not state.goal.dry_run
    state, action = enter(replace(state, done=state.done - counted), Waiting(), now)
    return state, Tell(Notice(_WITHDRAWN)) if counted else action


def _time_to_answer(state: State, level: Level) -> float:
    """How long to wait before counting a finished board as won, if the game says nothing.

    The silence may mean that a notification hides a row, so the wait must outlast one.
    """
    if level.familiar:
        return _ANSWER_IF_SILENT if state.announces_wins is False else OUTLASTS_A_NOTIFICATION
    return OUTLASTS_AN_ADVERT if state.announces_wins else OUTLASTS_A_NOTIFICATION


def _begin(state: State, level: Level, now: float) -> Step:
    if state.goal.dry_run:
        return plan(state, LevelRecord(level, now), now)
    return enter(replace(state, said=frozenset()), Drawing(LevelRecord(level, now)), now)


def _resume(
    state: State, record: LevelRecord, lines: Lines, seen: Observation, now: float
) -> Step | None:
    """Go back to drawing if the board is back, in its old place or in a new one."""
    board, level = seen.board, record.level
    # What became of the strokes under way says nothing about the game's pace.
    if seen.taken > record.touched + state.timing.lag:
        record = replace(record, pending=())
    if isinstance(board, Sighting) and level.has_puzzle_of(board.level):
        if not _is_at_rest(board, seen):
            return None
        moved = not (level.lies_as(board.level) and lines.in_view)
        if moved and level.frame is not board.level.frame:
            return enter(state, Drawing(replace(record, level=level.moved_to(board.level))), now)
    elif seen.taken - seen.still_since < _AT_REST_IF_ANIMATED:
        return None  # our own lines can make a board unreadable, so stillness must do
    # As `Drawing` chooses, or it would hand the level straight back.
    wanted = [level.paths[index] for index in record.undrawn] or level.paths
    drawable = any(lines.is_clear(path) and lines.is_missing(path) for path in wanted)
    return enter(state, Drawing(record), now) if drawable or lines.is_complete else None


def _is_at_rest(board: Sighting, seen: Observation) -> bool:
    moves = board.animated and seen.taken - seen.still_since < _AT_REST
    return seen.taken - board.since >= (_AT_REST_IF_ANIMATED if moves else _AT_REST)


def _is_left_over(
    state: State, board: Sighting | NoLevel, last: Level | None, seen: Observation
) -> bool:
    """The same level with its lines gone is new: games do repeat themselves."""
    if isinstance(board, NoLevel):  # a finished board is often unreadable
        return seen.shows_our_lines and seen.lines is not None and seen.lines.in_view
    if state.goal.dry_run:
        return last is not None and last.has_puzzle_of(board.level)
    return lines_as_read(board.level).is_complete or seen.shows_our_lines


def _shows_another_level(record: LevelRecord, lines: Lines, seen: Observation) -> bool:
    """What shows of a won board beside a dialog can read as a level too, but a drawn one."""
    board = seen.board
    return (
        isinstance(board, Sighting)
        and _is_at_rest(board, seen)
        and not record.level.has_puzzle_of(board.level)
        and not lines_as_read(board.level).is_complete
        and not lines.show_the_solution
        and (lines.is_blank or not lines.in_view)
    )
