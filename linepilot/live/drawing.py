"""The Drawing phase: draw what the picture says is missing."""

from __future__ import annotations

from dataclasses import replace

from linepilot.live import routes
from linepilot.live.durations import A_FRAME, SETTLE
from linepilot.live.gate import is_in_view
from linepilot.live.judge import shows_all_but, with_evidence
from linepilot.live.level import steps_of
from linepilot.live.observe import Observer
from linepilot.live.state import Attempt, Draw, Event, Lift, MoveOn, Press, State, Step, Wait
from solver.puzzle import Path
from vision.screen.lines import Progress

MOST_TRIES = 8  # at one path
MOST_UNANSWERED = 6  # presses in a row
_FEW = 3  # tries, after which a path may only seem broken, and the others go first
_FIRST_CELLS = 5  # of a stroke: enough to show a line, even if some hold numbers
_SLOWER, _SLOWEST = 1.35, 5  # each step down multiplies the time on a cell, up to this


def take_in_picture(state: State, seen: Observer) -> State:
    """Updates the state from a new picture: how the last press ended, what shows, and the lag."""
    attempt, finger = state.attempt, seen.look.finger
    if not (attempt and (press := attempt.press)):
        return state
    if press.ended is None and not finger.is_down:
        is_whole = finger.reached == len(press.cells)  # else the device has refused it
        sent = {press.path: finger.when} if is_whole and not press.onward else {}
        press = press._replace(ended=finger.when, onward=press.onward * is_whole)
        attempt = replace(attempt, press=press, sent={**attempt.sent, **sent})
    progress, lag = seen.progress(attempt), state.lag
    if progress.view == "clear" and progress.drawn != attempt.clear_steps:
        attempt = replace(attempt, unanswered=0)
        is_under_way = progress.absent or finger.reached < len(press.cells)
        if is_under_way and not progress.strange:
            attempt = replace(attempt, clear_frame=seen.look.frame, clear_steps=progress.drawn)
        shown = len(steps_of(press.cells) & progress.drawn - progress.assumed)
        # An older line on these cells would pass for this one.
        if shown and attempt.tries[press.path] == 1 and not attempt.level.reading.passed:
            lag = min(lag, max(0, seen.look.taken - press.began - shown * A_FRAME))
    state = replace(state, lag=lag)
    return replace(state, attempt=with_evidence(state, attempt, seen))


def missing(state: State, attempt: Attempt, seen: Observer) -> list[Path]:
    """The paths still to draw. Broken ones are redrawn first, unless they keep failing."""
    absent, paths, sent = seen.progress(attempt).absent, attempt.level.paths, attempt.sent
    unsent = [path for path in paths if path not in sent]
    broken = [path for path in paths if path in sent and absent & steps_of(path)]
    shown_up_to = seen.look.taken - state.lag - SETTLE
    if not unsent:  # a win dialog may be on its way, so a second try waits longer
        return broken * (max(sent.values()) < shown_up_to - SETTLE)
    broken = [path for path in broken if attempt.unanswered or attempt.tries.get(path, 0) < _FEW]
    return [path for path in broken if sent[path] < shown_up_to] + unsent


def drawing(state: State, attempt: Attempt, seen: Observer) -> Step:
    if seen.look.finger.is_down:
        return _hold(state, attempt, seen)
    todo, press = missing(state, attempt, seen), attempt.press
    onward = press.onward if press else ()
    if not (todo or onward) or not is_in_view(state, attempt, seen):
        return state, Event.NOTHING_TO_DRAW
    progress = seen.progress(attempt)
    # A path that only seemed broken may have won the level meanwhile.
    button = seen.button(attempt, "in place") if attempt.may_have_won else None
    if button and button.is_new and button.proves_win:
        return state, Event.NOTHING_TO_DRAW
    if press and onward and progress.absent & steps_of(press.cells):
        if seen.look.taken < (press.ended or 0) + state.lag + SETTLE:
            return state, Wait()
        onward = ()
    path = press.path if press and onward else todo[0]
    others = [other for other in todo if other != path]
    broken = [p for p in attempt.level.paths if p != path and progress.absent & steps_of(p)]
    is_pending = any(attempt.tries.get(other, 0) < _FEW for other in broken)
    if is_pending and not (others or onward or attempt.unanswered or path in attempt.sent):
        return state, Wait()  # the path that wins comes last, so that the judge can watch it
    tries = attempt.tries.get(path, 0) + (not onward)
    cells, *rest = onward or routes.presses(attempt, path, progress, state.request.style)
    is_last = not (others or rest)
    # Pausing for pictures takes time, so it is left out where the next button can prove the win.
    needs_proof = not state.has_next_button or state.is_last_level or tries > 1
    attempt = replace(
        attempt,
        clear_frame=seen.look.frame,
        clear_steps=progress.drawn,
        sent={other: when for other, when in attempt.sent.items() if other != path},
        tries={**attempt.tries, path: tries},
        press=Press(path, cells, tuple(rest), seen.look.taken + seen.look.seconds),
        touched=attempt.touched | {cells[0], cells[-1]},
        unanswered=max(1, attempt.unanswered + bool(progress.absent & steps_of(path))),
        seen_up_to_the_last=is_last and not broken,
        seen_whole=attempt.seen_whole and not progress.absent,
    )
    return replace(state, attempt=attempt), Draw(
        cells,
        min(_SLOWER ** (int(state.slowness) + tries - 1), _SLOWEST),
        holds=_holds(cells, progress) if is_last and needs_proof else (),
    )


def _holds(cells: Path, progress: Progress) -> tuple[int, ...]:
    """After how many cells the finger pauses for a picture.

    Many games cover the board at the last move or at the lift, so it pauses before each. If no
    line has been seen yet it also pauses early, to learn the line's colour.
    """
    return *[_FIRST_CELLS] * (not progress.drawn), len(cells) - 1, len(cells)


def _hold(state: State, attempt: Attempt, seen: Observer) -> Step:
    assert attempt.press
    progress, finger, cells = seen.progress(attempt), seen.look.finger, attempt.press.cells
    waited, is_clear = seen.look.taken - finger.when - state.lag, progress.view == "clear"
    to_come = steps_of(cells[finger.reached - 1 :])
    if finger.reached == len(cells):
        is_shown = attempt.seen_whole
    elif finger.reached == len(cells) - 1:
        # If the last step will not show, this picture is the only proof, so it must be recent.
        is_timely = not progress.assumed or waited > 2 * A_FRAME
        is_shown = is_timely and shows_all_but(to_come, attempt, progress)
        is_hidden = not is_clear or cells[-2] in progress.strange
        attempt = replace(attempt, seen_up_to_the_last=not is_hidden and progress.absent <= to_come)
    elif is_clear:
        is_shown = bool(progress.drawn)
    else:
        return state, Lift()
    goes_on = is_shown or not is_clear or waited > SETTLE
    return replace(state, attempt=attempt), MoveOn() if goes_on else Wait()
