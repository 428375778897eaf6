"""Waiting for a level: the state in which none is in play."""

from __future__ import annotations

from dataclasses import replace

from linepilot.play.actions import LookAgain
from linepilot.play.endings import plan
from linepilot.play.level import Level
from linepilot.play.lines import lines_as_read
from linepilot.play.next_level import tap_or_look
from linepilot.play.observation import NoLevel, Observation, Sighting
from linepilot.play.patience import describe, explain, give_up, is_out_of_patience, say_once
from linepilot.play.record import LevelRecord
from linepilot.play.states import (
    Drawing,
    State,
    Step,
    enter,
)

_AT_REST = 0.15  # seconds that a board must lie still
AT_REST_IF_ANIMATED = 0.6  # seconds that one with moving parts must read the same instead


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
    elif is_at_rest(board, seen):
        return _begin(state, board.level, now)
    elif is_out_of_patience(state, now) and seen.taken - board.appeared > AT_REST_IF_ANIMATED:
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


def is_at_rest(board: Sighting, seen: Observation) -> bool:
    moves = board.animated and seen.taken - seen.still_since < _AT_REST
    return seen.taken - board.since >= (AT_REST_IF_ANIMATED if moves else _AT_REST)


def _begin(state: State, level: Level, now: float) -> Step:
    if state.limits.dry_run:
        return plan(state, LevelRecord(level, now), now)
    return enter(replace(state, said=frozenset()), Drawing(LevelRecord(level, now)), now)


def _is_left_over(
    state: State, board: Sighting | NoLevel, last: Level | None, seen: Observation
) -> bool:
    """Whether this is the level just won. With its lines gone it is new, as games repeat levels."""
    if isinstance(board, NoLevel):  # a finished board is often unreadable
        return seen.shows_our_lines and seen.lines is not None and seen.lines.in_view
    if state.limits.dry_run:
        return last is not None and last.has_puzzle_of(board.level)
    return lines_as_read(board.level).is_complete or seen.shows_our_lines
