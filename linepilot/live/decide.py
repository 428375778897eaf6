"""From a state and a picture to the next state and an action. It touches nothing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from gettext import gettext

from linepilot.live.checking import checking
from linepilot.live.drawing import MOST_TRIES, MOST_UNANSWERED, drawing, take_in_picture
from linepilot.live.durations import ADVERT, ANSWER
from linepilot.live.gate import may_press
from linepilot.live.judge import Verdict
from linepilot.live.observe import Observer
from linepilot.live.reports import LevelReport
from linepilot.live.seeking import seeking
from linepilot.live.state import (
    TRANSITIONS,
    Action,
    Button,
    Draw,
    Event,
    Phase,
    State,
    Tell,
    Wait,
)

_NO_EFFECT = gettext(
    "no touch had any effect that could be seen, or the picture is frozen. Run `linepilot "
    "doctor`, or try another `--style`."
)
_NOT_TAKEN = gettext("some paths did not take, even slowly. Try another `--style`.")


def decide(state: State, seen: Observer, clock: Callable[[], float]) -> tuple[State, Action]:
    if state.phase != Phase.SEEKING:
        state = take_in_picture(state, seen)
    for _ in Phase:  # no picture takes play through more than all three
        proposed, action = _propose(state, seen)
        if isinstance(action, Draw | Button):
            return _through_the_gate(state, proposed, action, seen, clock())
        if isinstance(action, Verdict):
            return _judged(proposed, action, seen)
        if not isinstance(action, Event):
            return proposed, action
        state = replace(proposed, phase=TRANSITIONS[state.phase, action], since=seen.look.taken)
    return state, Wait()


def _propose(state: State, seen: Observer) -> tuple[State, Action | Event | Verdict]:
    if state.phase == Phase.SEEKING or state.attempt is None:
        return seeking(state, seen)
    if state.request.dry_run:
        return state, Event.NOTHING_TO_DRAW if state.phase == Phase.DRAWING else Verdict("planned")
    return (drawing if state.phase == Phase.DRAWING else checking)(state, state.attempt, seen)


def _through_the_gate(
    state: State, pressed: State, press: Draw | Button, seen: Observer, now: float
) -> tuple[State, Action]:
    if not may_press(state, seen, press, now):
        is_stuck = isinstance(press, Draw) and now - state.since > ADVERT
        why = gettext("something lies over the board.")
        return _given_up(state, why, seen) if is_stuck else (state, Wait())
    if isinstance(press, Button):
        taps = *state.taps, (press.name, now)
        proves = state.has_next_button or (press.is_new and press.proves_win)
        return replace(pressed, since=now, taps=taps, has_next_button=proves), press
    assert pressed.attempt
    if pressed.attempt.unanswered > MOST_UNANSWERED:
        return _given_up(state, _NO_EFFECT, seen)
    if max(pressed.attempt.tries.values()) > MOST_TRIES:
        return _given_up(state, _NOT_TAKEN, seen)
    return replace(pressed, since=now), press


def _given_up(state: State, why: str, seen: Observer) -> tuple[State, Tell]:
    state, tell = _judged(replace(state, phase=Phase.CHECKING), Verdict("not won", why), seen)
    return replace(state, failure=str(tell.report)), tell


def _judged(state: State, verdict: Verdict, seen: Observer) -> tuple[State, Tell]:
    attempt, (outcome, reason, is_silent) = state.attempt, verdict
    assert attempt
    level, tries = attempt.level, attempt.tries.values()
    ended = attempt.press.ended if attempt.press else None
    report = LevelReport(
        len(state.outcomes) + 1,
        level.puzzle,
        outcome,
        level.read_seconds,
        level.solve_seconds,
        (ended or attempt.began) - attempt.began,
        max(tries, default=0),
        reason,
    )
    if outcome != "not won":
        is_prompt = not is_silent and seen.look.taken - state.since - state.lag < ANSWER
        state = replace(state, prompt_answers=state.prompt_answers + 1 if is_prompt else 0)
    state = replace(
        state,
        phase=TRANSITIONS[state.phase, Event.JUDGED],
        since=seen.look.taken,
        outcomes=(*state.outcomes, outcome),
        game=None if outcome == "planned" else (outcome == "not won" and state.game) or level,
    )
    if outcome == "won":
        # One redrawn path may be a lost event. After more, draw more slowly for ten levels.
        slower = 1.9 if sum(tries) - len(tries) > 1 else 0
        slowness = int(state.slowness) + slower if slower else max(0, state.slowness - 0.1)
        state = replace(state, is_silent=is_silent, slowness=slowness)
    pictures = {"planned": "plan", "not won": "not-won", "unseen": "no-win-seen"}
    return state, Tell(report, pictures.get(outcome))
