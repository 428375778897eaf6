"""What `watch` decides: when the board has something new to show. It never asks for a touch."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, takewhile

from linepilot.live.level import Level, same_puzzle
from linepilot.live.observe import Observer
from linepilot.live.state import Action, Attempt, Show, State, Wait
from linepilot.recognition import read_and_solve
from solver.puzzle import Path, border
from vision.screen.frames import around
from vision.screen.lines import Progress

_CONTEXT = 1.5  # pitches around the outer cells' centres, within which lines are read


def follow(state: State, seen: Observer, _clock: Callable[[], float]) -> tuple[State, Action]:
    """What `watch` does with a picture. It keeps to one level until that has gone."""
    attempt, frame = state.attempt, seen.look.frame
    if attempt is None:
        board = seen.board(None) if seen.look.app is not None else None
        if not (isinstance(board, Level) and seen.board_is_at_rest):
            return state, Wait()
        attempt = Attempt(board, seen.look.taken, frame, {})
        return replace(state, attempt=attempt), Show(board, board.reading.drawn)
    level, is_in_front = attempt.level, seen.look.app == attempt.level.app
    if is_in_front and seen.changed_share(attempt.clear_frame, frame, level.box) == 0:
        return state, Wait()
    shown = _lines_now(state, attempt, seen) if is_in_front else None
    if shown is None:
        return replace(state, attempt=None), Show(None)
    return replace(state, attempt=replace(attempt, clear_frame=frame)), shown


def _lines_now(state: State, attempt: Attempt, seen: Observer) -> Show | None:
    """The player's lines, from two sources.

    The reader follows a line anywhere, but only in styles that it knows. The tracker knows every
    style, but follows a line only along the solution.
    """
    level, progress = attempt.level, seen.progress(attempt)
    if progress.view == "veiled" or seen.look.frame.shape != level.frame.shape:
        return None
    part = around(level.reading.centres.values(), _CONTEXT * level.reading.pitch)
    asked = state.request
    found = read_and_solve(part.cut(seen.look.frame), game=asked.game, cover=asked.cover, timeout=1)
    reading = found.reading
    is_same = reading is not None and same_puzzle(level, replace(level, reading=reading))
    lost_marks = any(progress.strange.intersection(pair[1:]) for pair in level.puzzle.pairs)
    if not is_same and (progress.view != "clear" or found.solution or lost_marks):
        return None
    read = reading.drawn if reading and is_same else ()
    begun = {end for line in read for end in (line[0], line[-1])}
    lines = (*read, *(line for line in _along(level, progress) if line[0] not in begun))
    return Show(level, lines, is_unclear=bool(progress.strange.difference(*lines)))


def _along(level: Level, progress: Progress) -> list[Path]:
    lines = []
    for path in level.paths:
        for way in (path, path[::-1])[: 1 + (level.puzzle.game == "link")]:
            steps = takewhile(lambda step: border(*step) in progress.drawn, pairwise(way))
            lines.append(way[: 1 + len(list(steps))])
            if lines[-1] == path:
                break
    return [line for line in lines if len(line) > 2]
