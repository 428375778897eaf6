"""Following each stroke until a picture shows what came of it.

A stroke's echo is its trace in a picture. It proves that the picture is live, and tells how late
it is: a picture that shows the line up to some cell was taken after the finger got there.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from linepilot.play.lines import Lines
from linepilot.play.observation import FingerReport, Observation
from linepilot.play.record import LevelRecord, PendingStroke
from linepilot.play.timing import Timing
from solver.puzzle import border
from vision.read.progress import Progress

# Seconds beyond the lag, after which what a picture lacks did not happen.
SLACK = 0.3
_SLACK_AT_THE_END = 1.0  # where a second stroke could land on the game's win dialog
_SLACK_IF_TRACELESS = 1.5  # more, for each stroke in a row without an echo: a freeze may pass

_BREAKS_BEFORE_SLOWING = 2  # in one level; one alone is a lost event or a stalled frame


def note_the_lift(record: LevelRecord, finger: FingerReport) -> LevelRecord:
    """Record that the latest stroke has ended, and whether it got to its end."""
    if not record.pending or record.pending[-1].ended is not None or finger.drawing:
        return record
    stroke, record = record.pending[-1], replace(record, touched=finger.when)
    if finger.reached == 0:  # the device refused to begin it
        return replace(record, pending=record.pending[:-1])
    if finger.reached < len(stroke.cells):
        stroke = replace(stroke, cells=stroke.cells[: finger.reached], onward=(), cut_short=True)
    if stroke.completes_path and stroke.path is not None:
        record = record.with_status("sent", [stroke.path])
    return record.with_latest(replace(stroke, ended=finger.when))


def note_the_echo(
    record: LevelRecord, timing: Timing, lines: Lines, seen: Observation
) -> tuple[LevelRecord, Timing]:
    """Look for the latest stroke's trace, and measure the lag by it."""
    if not record.pending or not lines.is_clear(record.pending[-1].cells[:2]):
        return record, timing
    stroke = record.pending[-1]
    if _trace(lines.progress, stroke) == _trace(stroke.before_press, stroke):
        return record, timing
    reach, measured = lines.reach(stroke.cells), stroke.measured
    if reach > stroke.reach_before == 1:  # an older line on these cells would pass for this one
        reached, when = seen.finger.reached, seen.finger.when
        if stroke.ended is not None:
            reached, when = len(stroke.cells), stroke.ended
        arrived = stroke.began + (when - stroke.began) * (reach - 1) / max(reach, reached)
        # Each picture gives an upper bound, so the least one for a stroke is the best.
        lag = max(0, seen.taken - arrived)
        timing = timing.with_last_lag_at_most(lag) if measured else timing.with_lag(lag)
        measured = True
    record = record.with_latest(replace(stroke, echoed=True, measured=measured))
    return replace(record, traceless=()), timing


def _trace(progress: Progress, stroke: PendingStroke) -> tuple[object, ...]:
    """What a picture shows on a stroke's cells."""
    steps = [border(a, b) for a, b in pairwise(stroke.cells)]
    return progress.steps.intersection(steps), progress.painted.intersection(stroke.cells[1:])


def settle(
    record: LevelRecord, timing: Timing, lines: Lines, seen: Observation
) -> tuple[LevelRecord, Timing]:
    """Close the strokes that this picture shows or is late enough to show, and judge the paths."""
    slack = SLACK if record.undrawn else _SLACK_AT_THE_END
    shown_up_to = seen.taken - timing.lag - slack - _SLACK_IF_TRACELESS * len(record.traceless)
    pending = []
    for stroke in record.pending:
        overdue = stroke.ended is not None and stroke.ended < shown_up_to
        if _has_arrived(stroke, lines, overdue):
            stays = stroke.onward or (not overdue and _may_win_unseen(stroke, record))
            pending += [replace(stroke, echoed=True)] if stays else []
        elif not overdue:
            pending.append(stroke)
        elif stroke.path is not None and lines.is_clear(stroke.cells):
            record, timing = _after_a_failure(stroke, stroke.path, record, timing)
    if tuple(pending) != record.pending:
        record = replace(record, pending=tuple(pending))
    # Our strokes do not cross, so a path once seen whole is doubted only when nothing else is left.
    doubts_all = not record.undrawn and not pending and record.touched < shown_up_to
    return _with_statuses_as_shown(record, lines, doubts_all), timing


def _with_statuses_as_shown(record: LevelRecord, lines: Lines, doubts_all: bool) -> LevelRecord:
    paths, statuses = lines.level.paths, record.statuses
    under_way = {stroke.path for stroke in record.pending}
    judged = [i for i in range(len(paths)) if i not in under_way and statuses.get(i) != "doubted"]
    judged = [i for i in judged if doubts_all or statuses.get(i) != "drawn"]
    if lines.only_tints and lines.level.puzzle.game == "link":  # a tint may be another pair's
        judged = [i for i in judged if i in statuses]
    failed = [i for i in judged if i in statuses and lines.is_missing(paths[i])]
    drawn = [i for i in judged if lines.is_drawn(paths[i])]
    return record.with_status("failed", failed).with_status("drawn", drawn)


def _has_arrived(stroke: PendingStroke, lines: Lines, overdue: bool) -> bool:
    if stroke.path is None:
        return not lines.joined_to(stroke.cells[0])
    if stroke.completes_path:
        return lines.is_drawn(lines.level.paths[stroke.path])
    # A piece that is drawn over its own old line may show no echo, so time must vouch for it.
    return lines.is_drawn(stroke.cells) and (stroke.echoed or (overdue and bool(stroke.onward)))


def _may_win_unseen(stroke: PendingStroke, record: LevelRecord) -> bool:
    """Another path may only seem broken. Then this stroke's lift wins, and must be waited for."""
    others = (status for path, status in record.statuses.items() if path != stroke.path)
    return stroke.completes_path and record.may_have_won and any(s != "drawn" for s in others)


def _after_a_failure(
    stroke: PendingStroke, path: int, record: LevelRecord, timing: Timing
) -> tuple[LevelRecord, Timing]:
    if not stroke.echoed:
        ignored = {**record.ignored, path: record.ignored.get(path, 0) + 1}
        return replace(record, ignored=ignored, traceless=(*record.traceless, path)), timing
    record = replace(record, breaks=record.breaks + 1)
    return record, timing.slower() if record.breaks == _BREAKS_BEFORE_SLOWING else timing
