"""The state machine. It is pure: it neither looks, touches nor reads the clock.

Two rules hold in every state. A press needs a fresh picture of what it is meant for. A win needs
evidence that the last cell was drawn.
"""

from __future__ import annotations

from dataclasses import replace

from linepilot.play import waiting
from linepilot.play.actions import LookAgain, Reconsider
from linepilot.play.drawing import while_drawing
from linepilot.play.lines import Lines
from linepilot.play.next_level import is_worth_aiming_at
from linepilot.play.observation import Focus, Observation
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
)


def step(state: State, seen: Observation, now: float) -> Step:
    if state.aiming and not is_worth_aiming_at(state, seen):
        return replace(state, aiming=False), Reconsider()
    if seen.lines and waiting.has_grown(state, seen.lines):
        return waiting.start_over(state, now)
    match state.phase, seen.lines:
        case Waiting(last), _:
            return waiting.while_waiting(state, last, seen, now)
        case Drawing(record), Lines() as lines:
            return while_drawing(state, record, lines, seen, now)
        case Finished() as finished, Lines() as lines:
            return waiting.while_finished(state, finished, lines, seen, now)
        case Provisional(record), Lines() as lines:
            return waiting.while_provisional(state, record, lines, seen, now)
        case Interrupted(record), Lines() as lines:
            return waiting.while_interrupted(state, record, lines, seen, now)
        case Frozen() as frozen, Lines() as lines:
            return waiting.while_frozen(state, frozen, lines, seen, now)
    return state, LookAgain()


def focus_of(state: State) -> Focus:
    """What `step` needs to know of the next frame."""
    match state.phase:
        case Ended():
            return Focus()
        case Waiting(last) if state.aiming:
            return Focus(last, button="expected")
        case Waiting(last):
            return Focus(last, read=True, button="won" if last else "search")
        case Provisional(record) | Interrupted(record) if state.aiming:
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
