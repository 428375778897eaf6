"""The state in which every cell was seen drawn, and the game may still answer."""

from __future__ import annotations

from dataclasses import replace

from linepilot.play.actions import LookAgain, Release
from linepilot.play.endings import win
from linepilot.play.level import Level
from linepilot.play.lines import Lines
from linepilot.play.next_level import proves_win
from linepilot.play.observation import Observation
from linepilot.play.states import (
    Drawing,
    Finished,
    Provisional,
    State,
    Step,
    enter,
)
from linepilot.play.timing import OUTLASTS_A_NOTIFICATION, OUTLASTS_AN_ADVERT

_TAKEN_BACK = 1.0  # seconds that a finished board must lie incomplete before it is drawn again
_RELEASE_GAP = 0.25  # seconds between two repeats of the lift
_ANSWER_IF_SILENT = 0.5  # seconds for a game to answer, if it did not answer the last level
_MOST_RELEASES = 3


def while_finished(
    state: State, phase: Finished, lines: Lines, seen: Observation, now: float
) -> Step:
    record = phase.record
    release = replace(state, phase=replace(phase, releases=phase.releases + 1)), Release()
    is_the_game = seen.over_level or lines.is_complete or proves_win(seen.button)
    if not (is_the_game or record.level.same_surroundings):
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


def _time_to_answer(state: State, level: Level) -> float:
    """How long to wait before counting a finished board as won, if the game says nothing.

    The silence may mean that a notification hides a row, so the wait must outlast one.
    """
    if level.same_surroundings:
        return _ANSWER_IF_SILENT if state.announces_wins is False else OUTLASTS_A_NOTIFICATION
    return OUTLASTS_AN_ADVERT if state.announces_wins else OUTLASTS_A_NOTIFICATION
