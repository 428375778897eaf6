"""The ways in which a level ends."""

from __future__ import annotations

from dataclasses import replace

from linepilot.play.actions import Tell
from linepilot.play.record import LevelRecord
from linepilot.play.reports import LevelOutcome, LevelReport
from linepilot.play.states import Ended, State, Step, Waiting

_UNCONFIRMED = "the board was covered before the win could be seen."


def win(state: State, record: LevelRecord, now: float, *, announced: bool) -> Step:
    learnt = replace(state, timing=state.timing.after_a_win(), announces_wins=announced)
    return _counted(replace(learnt, button_only=True), record, now), Tell(
        _report(state, record, "won")
    )


def plan(state: State, record: LevelRecord, now: float) -> Step:
    tell = Tell(_report(state, record, "planned"), "plan", record.level)
    return _counted(state, record, now), tell


def leave_unconfirmed(state: State, record: LevelRecord) -> tuple[State, LevelReport]:
    report = _report(state, record, "unconfirmed", _UNCONFIRMED)
    return replace(state, phase=Ended(unconfirmed=True), done=state.done + 1), report


def lose(state: State, record: LevelRecord, why: str) -> Step:
    report = _report(state, record, "not won", why)
    return replace(state, phase=Ended(str(report))), Tell(report, "not-won", record.level)


def is_last_level(state: State) -> bool:
    return state.done + 1 == state.limits.levels


def _counted(state: State, record: LevelRecord, now: float) -> State:
    phase = Ended() if is_last_level(state) else Waiting(record.level)
    return replace(state, phase=phase, since=now, done=state.done + 1, said=frozenset())


def _report(state: State, record: LevelRecord, outcome: LevelOutcome, why: str = "") -> LevelReport:
    level = record.level
    return LevelReport(
        state.done + 1,
        level.puzzle,
        outcome,
        level.read_seconds,
        level.solve_seconds,
        max(0, record.touched - record.began),
        max(record.tries.values(), default=0),
        why,
    )
