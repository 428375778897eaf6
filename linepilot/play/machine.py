"""The state machine. It is pure: it neither looks, touches nor reads the clock.

Two rules hold in every state. A press needs a fresh picture of what it is meant for. A win needs
evidence that the last cell was drawn.
"""

from __future__ import annotations

from dataclasses import replace

from linepilot.play.actions import LookAgain, Reconsider, Tell
from linepilot.play.drawing import while_drawing
from linepilot.play.finished import while_finished
from linepilot.play.lines import Lines
from linepilot.play.next_level import may_skip_reading
from linepilot.play.observation import Focus, Observation
from linepilot.play.out_of_sight import while_frozen, while_interrupted, while_provisional
from linepilot.play.reports import Notice
from linepilot.play.states import (
    Drawing,
    Ended,
    Finished,
    Frozen,
    Interrupted,
    Provisional,
    State,
    Step,
    Waiting,
    enter,
)
from linepilot.play.waiting import while_waiting

_WITHDRAWN = "That level is not won after all: a part of its board was hidden."


def step(state: State, seen: Observation, now: float) -> Step:
    if state.button_only and not may_skip_reading(state, seen):
        return replace(state, button_only=False), Reconsider()
    if seen.lines and _has_grown(state, seen.lines):
        return _start_over(state, now)
    match state.phase, seen.lines:
        case Waiting(last), _:
            return while_waiting(state, last, seen, now)
        case Drawing(record), Lines() as lines:
            return while_drawing(state, record, lines, seen, now)
        case Finished() as finished, Lines() as lines:
            return while_finished(state, finished, lines, seen, now)
        case Provisional(record), Lines() as lines:
            return while_provisional(state, record, lines, seen, now)
        case Interrupted(record), Lines() as lines:
            return while_interrupted(state, record, lines, seen, now)
        case Frozen() as frozen, Lines() as lines:
            return while_frozen(state, frozen, lines, seen, now)
    return state, LookAgain()


def focus_of(state: State) -> Focus:
    """What `step` needs to know of the next frame."""
    match state.phase:
        case Ended():
            return Focus()
        case Waiting(last) if state.button_only:
            return Focus(last, button="expected")
        case Waiting(last):
            return Focus(last, read=True, button="won" if last else "search")
        case Provisional(record) | Interrupted(record) if state.button_only:
            return Focus(record.level, button="expected")
        case Provisional(record):
            return Focus(record.level, read=True, button="seems won")
        case Interrupted(record):
            return Focus(record.level, read=True, button="search")
        case Finished(record, releases) if releases:  # the game's answer may lie beside the board
            return Focus(record.level, button="search")
        case Finished(record) | Drawing(record) if len(record.undrawn) <= 1 or record.may_have_won:
            return Focus(record.level, button="expected")
        case phase:
            return Focus(phase.record.level)


def _has_grown(state: State, lines: Lines) -> bool:
    """Whether what we solved was only the part of a board that a banner had left in view."""
    finished = isinstance(state.phase, Waiting | Finished)  # then the next level may be due
    return lines.progress.has_grown and (lines.show_the_solution or not finished)


def _start_over(state: State, now: float) -> Step:
    """The board is larger than it seemed, so it must be read anew."""
    counted = isinstance(state.phase, Waiting) and not state.limits.dry_run
    state, action = enter(replace(state, done=state.done - counted), Waiting(), now)
    return state, Tell(Notice(_WITHDRAWN)) if counted else action
