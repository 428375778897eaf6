"""The ways in which a level ends."""

from __future__ import annotations

from dataclasses import replace

from linepilot.play.actions import Tell
from linepilot.play.effort import Effort
from linepilot.play.reports import LevelOutcome, LevelReport
from linepilot.play.states import Ended, State, Step, Waiting

_UNCONFIRMED = "the board was covered before the win could be seen."


def win(state: State, effort: Effort, now: float, *, announced: bool) -> Step:
    learnt = replace(state, timing=state.timing.after_a_win(), announces_wins=announced)
    return _counted(replace(learnt, aiming=True), effort, now), Tell(_report(state, effort, "won"))


def plan(state: State, effort: Effort, now: float) -> Step:
    tell = Tell(_report(state, effort, "planned"), "plan", effort.level)
    return _counted(state, effort, now), tell


def leave_unconfirmed(state: State, effort: Effort) -> tuple[State, LevelReport]:
    report = _report(state, effort, "unconfirmed", _UNCONFIRMED)
    return replace(state, phase=Ended(), done=state.done + 1), report


def lose(state: State, effort: Effort, why: str) -> Step:
    report = _report(state, effort, "not won", why)
    return replace(state, phase=Ended(str(report))), Tell(report, "not-won", effort.level)


def is_last_level(state: State) -> bool:
    return state.done + 1 == state.goal.levels


def _counted(state: State, effort: Effort, now: float) -> State:
    phase = Ended() if is_last_level(state) else Waiting(effort.level)
    return replace(state, phase=phase, since=now, done=state.done + 1, said=frozenset())


def _report(state: State, effort: Effort, outcome: LevelOutcome, why: str = "") -> LevelReport:
    level = effort.level
    return LevelReport(
        state.done + 1,
        level.puzzle,
        outcome,
        level.read_seconds,
        level.solve_seconds,
        max(0, effort.touched - effort.began),
        max(effort.tries.values(), default=0),
        why,
    )
