"""When to tap the button that leads to the next level."""

from __future__ import annotations

import math
from dataclasses import replace

from linepilot.play.actions import LookAgain, Tap
from linepilot.play.observation import Button, NoLevel, Observation
from linepilot.play.states import Interrupted, State, Step, Waiting
from linepilot.play.timing import OUTLASTS_A_NOTIFICATION, OUTLASTS_A_TOAST, OUTLASTS_AN_ADVERT

_TAP_SHOWS = 0.3  # seconds beyond the lag, in which a button that was tapped usually goes
_TAP_TAKES = 1.5  # seconds beyond the lag, after which a tap that changed nothing was lost
_TAP_TAKES_IF_ALWAYS_THERE = 10.0  # the same, where one tap too many would skip a level
_MOST_IN_VAIN = 3  # taps on a screen that does not change
_MOST_TAPS = 8  # on one button, between two levels


def proves_win(button: Button | None) -> bool:
    """Only a known next button that was not there when the level began proves a win."""
    return button is not None and button.new and button.recognised and button.proves_win


def may_skip_reading(state: State, seen: Observation) -> bool:
    """Straight after a win, only a new button may be tapped without reading the screen first."""
    button = seen.button
    return button is not None and (seen.taken > state.since or (button.new and button.recognised))


def tap_or_look(state: State, seen: Observation, now: float) -> Step:
    button = seen.button
    if button is None or not _is_due(state, button, seen):
        return replace(state, button_only=_is_still_leaving(state, button, seen)), LookAgain()
    if not button.steady or not seen.is_fresh(now):
        return replace(state, button_only=True), LookAgain()
    state = replace(state, has_next_button=state.has_next_button or proves_win(button))
    return replace(state, button_only=button.new, taps=(*state.taps, (button.name, now))), Tap(
        button
    )


def _is_still_leaving(state: State, button: Button | None, seen: Observation) -> bool:
    """Whether this picture is from before the latest tap took effect, and so not worth reading."""
    latest = max((when for _, when in state.taps), default=-math.inf)
    return button is not None and button.new and seen.taken < latest + state.timing.lag + _TAP_SHOWS


def _is_due(state: State, button: Button, seen: Observation) -> bool:
    earlier = [when for name, when in state.taps if name == button.name]
    if not earlier:
        return _is_wanted(state, button, seen)
    answer = _TAP_TAKES if button.new else _TAP_TAKES_IF_ALWAYS_THERE
    if seen.taken < earlier[-1] + state.timing.lag + answer or len(earlier) == _MOST_TAPS:
        return False
    if in_vain := sum(when > seen.still_since for when in earlier):
        return in_vain < _MOST_IN_VAIN
    # The screen has moved on. A button that is always in view would now skip a level.
    return button.new and (button.recognised or seen.over_level) and _is_wanted(state, button, seen)


def _is_wanted(state: State, button: Button, seen: Observation) -> bool:
    phase = state.phase
    if isinstance(phase, Waiting) and phase.last is None:
        # Play may have begun on a win dialog. Or a notification lies over a level that is not won.
        covered = isinstance(seen.board, NoLevel) and seen.board.obstacle == "covered"
        if not button.recognised or (
            covered and seen.taken < state.since + OUTLASTS_A_NOTIFICATION
        ):
            return False
    if not button.new and (not isinstance(phase, Waiting) or _shows_an_unplayed_board(seen)):
        return False
    if button.recognised:
        return True
    if isinstance(phase, Interrupted):
        return False
    # A bare point may have an advert under it. Adverts move, and hide the level's screen.
    rested = seen.taken - max(button.since, state.since)
    quiet = seen.over_level or seen.taken - seen.still_since > OUTLASTS_A_TOAST
    return rested > (OUTLASTS_A_TOAST if quiet else OUTLASTS_AN_ADVERT)


def _shows_an_unplayed_board(seen: Observation) -> bool:
    unreadable = isinstance(seen.board, NoLevel) and seen.board.obstacle == "unreadable"
    return unreadable and not seen.shows_our_lines
