"""The `Drawing` state: one stroke after another, each on a fresh picture of the board."""

from __future__ import annotations

from dataclasses import replace

from linepilot.play import echoes
from linepilot.play.actions import Draw, LookAgain, Proceed, Reconsider, Tell
from linepilot.play.endings import is_last_level, lose, win
from linepilot.play.lines import Lines
from linepilot.play.next_level import proves_win
from linepilot.play.observation import Observation
from linepilot.play.record import LevelRecord, PendingStroke
from linepilot.play.reports import Notice
from linepilot.play.states import (
    Drawing,
    Finished,
    Frozen,
    Interrupted,
    Provisional,
    State,
    Step,
    enter,
)
from linepilot.play.strokes import fill_route, link_route, split_at_warps, stray_ends, stroke_of
from solver.puzzle import Path

MOST_TRIES = 8  # on one path
MOST_TRACELESS = 4  # strokes in a row: two from each end of a pair
_QUICK_CAPTURE = 0.1  # seconds; a slower one is not taken with the finger down
_SLOW_CAPTURE = 0.3  # seconds; a slower one is worth a warning
_FIRST_STEP = 0.08  # seconds from a press until the line has surely left its first cell
_LAST_STEPS = 2  # this near the end a game may already be celebrating, so the finger goes on

_NOT_TAKEN = "some paths did not take, even slowly. Try another `--style`."


def while_drawing(
    state: State, record: LevelRecord, lines: Lines, seen: Observation, now: float
) -> Step:
    record = echoes.note_the_lift(record, seen.finger)
    record, timing = echoes.note_the_echo(record, state.timing, lines, seen)
    if lines.in_view and not seen.finger.drawing:
        record, timing = echoes.settle(record, timing, lines, seen)
    state = replace(state, phase=Drawing(record), timing=timing)
    if seen.finger.drawing:
        return _in_mid_stroke(state, record, lines, seen, now)
    if record.may_have_won and proves_win(seen.button):
        return win(state, record, now, announced=True)
    if not lines.in_view:
        return _covered(state, record, now)
    if not record.undrawn and lines.is_complete:
        return enter(state, Finished(record), now)
    if len(record.traceless) >= MOST_TRACELESS:
        return enter(state, Frozen(record, lines.progress), now)
    return _between_strokes(state, record, lines, seen, now)


def _in_mid_stroke(
    state: State, record: LevelRecord, lines: Lines, seen: Observation, now: float
) -> Step:
    stroke, finger = record.pending[-1], seen.finger
    too_soon = lines.in_view and seen.taken < finger.when + state.timing.lag + echoes.SLACK
    if finger.reached == len(stroke.cells):
        # Many games take the board away as the finger lifts, so the proof is sought before that.
        if lines.is_complete:
            return enter(state, Finished(replace(record, pending=(), touched=finger.when)), now)
        return state, LookAgain() if too_soon else Proceed()
    if finger.down:
        goes_on = lines.in_view or len(stroke.cells) - finger.reached <= _LAST_STEPS
        return state, Proceed() if goes_on else Reconsider()
    # Swipes and taps press again, at the cell just reached or at the next one.
    if not lines.is_clear(stroke.cells[finger.reached - 1 : finger.reached + 1]):
        return state, Reconsider()
    if finger.reached > 1 and lines.progress == stroke.before_press:
        return state, LookAgain() if too_soon else Reconsider()
    record = record.with_latest(replace(stroke, before_press=lines.progress))
    return replace(state, phase=Drawing(record)), Proceed()


def _between_strokes(
    state: State, record: LevelRecord, lines: Lines, seen: Observation, now: float
) -> Step:
    latest = record.pending[-1] if record.pending else None
    if not seen.is_fresh(now) or (latest and not latest.echoed):
        return state, LookAgain()
    if seen.capture_seconds > _SLOW_CAPTURE and not state.warned_of_blindness:
        return replace(state, warned_of_blindness=True), Tell(_blindness(seen))
    if latest and latest.onward:
        if not lines.is_drawn(latest.cells):
            return state, LookAgain()
        record = replace(record, pending=record.pending[:-1])
        return _draw(state, record, lines, seen, now, latest.path, latest.onward)
    taps = [] if latest else [tap for tap in stray_ends(lines) if tap not in record.cleared]
    if taps and record.undrawn:
        record = replace(record, cleared=record.cleared | {taps[0]})
        return _draw(state, record, lines, seen, now, None, (taps[0],))
    return _begin_a_path(state, record, lines, seen, now)


def _begin_a_path(
    state: State, record: LevelRecord, lines: Lines, seen: Observation, now: float
) -> Step:
    puzzle, paths = record.level.puzzle, record.level.paths
    index = _next_path(record, lines)
    if index is None:
        all_hidden = record.undrawn or not any(map(lines.is_missing, paths))
        waits = record.pending or not all_hidden
        return (state, LookAgain()) if waits else _covered(state, record, now)
    tries = record.tries.get(index, 0)
    if tries and record.pending:  # one of those may win the level yet
        return state, LookAgain()
    if tries == MOST_TRIES:
        return lose(state, record, _NOT_TAKEN)
    # Some games take a pair from one end only, and some cannot resume a stroke halfway.
    other_way = record.ignored.get(index, 0) % 2 == 1
    if puzzle.game == "link":
        route = link_route(puzzle, paths[index], other_end=other_way)
    else:
        route = fill_route(lines, afresh=other_way)
    record = replace(record, tries={**record.tries, index: tries + 1})
    return _draw(state, record, lines, seen, now, index, split_at_warps(puzzle, route))


def _next_path(record: LevelRecord, lines: Lines) -> int | None:
    """Long ones first, since they show soonest how this game draws. Second tries come last.

    A stroke that left no trace is repeated at once, though. If the picture is frozen, going on to
    other paths would finish the level unseen.
    """
    paths = record.level.paths
    return min(
        (index for index in record.undrawn if lines.is_clear(paths[index])),
        key=lambda i: (i not in record.traceless, record.tries.get(i, 0), -len(paths[i]), i),
        default=None,
    )


def _draw(
    state: State,
    record: LevelRecord,
    lines: Lines,
    seen: Observation,
    now: float,
    path: int | None,
    pieces: tuple[Path, ...],
) -> Step:
    cells = pieces[0]
    stroke = PendingStroke(path, cells, pieces[1:], now, lines.reach(cells), lines.progress)
    retries = 0 if path is None else record.tries[path] - 1
    quick = seen.capture_seconds < _QUICK_CAPTURE
    # A slow capture is saved where the next button or level can prove the win instead.
    needs_proof = retries > 0 or state.announces_wins is None or is_last_level(state)
    # The next capture may begin during this stroke, unless the stroke could win and so change the
    # screen. The lag must be known, or the capture might come too early to show the stroke.
    overlaps = not quick and stroke.completes_path and len(record.undrawn) > 1 and state.timing.lags
    action = Draw(
        stroke_of(record.level.reading, cells),
        state.timing.slowdown(retries),
        glances=quick,
        holds=record.undrawn == {path} and stroke.completes_path and (quick or needs_proof),
        overlap_from=state.timing.lag + _FIRST_STEP if overlaps else None,
    )
    record = replace(record, pending=(*record.pending, stroke))
    return replace(state, phase=Drawing(record), taps=()), action


def _covered(state: State, record: LevelRecord, now: float) -> Step:
    """A cover right after a stroke may be the win dialog, even if some path seemed to fail."""
    just_drawn = any(stroke.completes_path for stroke in record.pending)
    seems_won = record.may_have_won and (just_drawn or not record.undrawn)
    return enter(state, Provisional(record) if seems_won else Interrupted(record), now)


def _blindness(seen: Observation) -> Notice:
    return Notice(
        f"A capture takes {seen.capture_seconds:.1f} s here. Every press waits for one, "
        "so only what opens within that time can be pressed by mistake."
    )
