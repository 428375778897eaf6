"""Winning one level: draw, look, and draw again what did not take."""

from __future__ import annotations

from dataclasses import dataclass

from linepilot.live.drawing import Drawing
from linepilot.live.habits import PACES, Habits, slower
from linepilot.live.ink import Ink, read_ink
from linepilot.live.level import Level
from linepilot.live.routes import fill_route, link_routes, nudge, tail
from linepilot.live.verdict import judge
from linepilot.live.watch import Watcher
from solver.puzzle import Path
from vision.reading import Pixels
from vision.render.curves import is_warp

ATTEMPTS = 7
_ATTEMPTS_UNHEARD = 4  # with no effect at all, after which a slower pace will not help

_GONE = "the board went away before it was finished."
_UNHEARD = "no touch had any effect. Run `linepilot doctor`, or try another `--style`."
_NOT_TAKEN = "some paths did not take, even slowly. Try another `--style`."
_NOT_ANSWERED = "it is drawn, but the game did not announce a win as it did before."


@dataclass(frozen=True, eq=False)
class Result:
    level: Level  # where it lay at the end
    frame: Pixels  # the last that showed it
    attempts: int
    failure: str | None = None


def win(watcher: Watcher, level: Level, habits: Habits) -> Result:
    drawing = Drawing(watcher.device, level, watcher.capture_seconds)
    ink = read_ink(level, level.frame)
    routes = _routes(level, ink, level.reading.drawn, first=True)
    gear = kept = habits.gear
    heard, nudges = False, 0
    for attempt in range(1, ATTEMPTS + 1):
        stayed = drawing.draw(routes, PACES[gear], wary=attempt > 1 or bool(level.reading.drawn))
        if drawing.finished_a_route:
            # A game is taken for a silent one only once every last step has been repeated.
            silent = habits.announces_wins is False or (not habits.announces_wins and nudges > 1)
            ending = tail(routes[-1]) if stayed else frozenset()
            verdict = judge(watcher.device, drawing, ending, silent=silent)
            if verdict == "announced" or (verdict == "complete" and silent):
                habits.learn(kept, announced=verdict == "announced")
                return Result(drawing.level, drawing.latest, attempt)

        lines = watcher.find_again(drawing)
        if lines is None:
            return Result(drawing.level, drawing.latest, attempt, _GONE)
        level, before, ink = drawing.level, ink, read_ink(drawing.level, drawing.latest)
        heard |= ink != before
        if not heard and attempt == _ATTEMPTS_UNHEARD:
            return Result(level, drawing.latest, attempt, _UNHEARD)
        if ink.complete:
            routes, nudges = nudge(level, nudges), nudges + 1
        else:
            routes = _routes(level, ink, lines, stuck=stayed and _no_further(level, before, ink))
        if stayed:
            gear = slower(gear)
            if _too_fast(level, before, ink) or (attempt > 1 and not heard):
                kept = slower(kept)
    return Result(level, drawing.latest, ATTEMPTS, _NOT_ANSWERED if ink.complete else _NOT_TAKEN)


def _routes(
    level: Level, ink: Ink, lines: tuple[Path, ...], *, first: bool = False, stuck: bool = False
) -> list[Path]:
    if level.puzzle.game == "link":
        return link_routes(level, ink, lines if first else None)
    (path,) = level.solution.paths
    if stuck:  # some games cannot be picked up halfway
        return [path]
    return [fill_route(level, lines[0] if lines else path[: ink.reach(path)])]


def _no_further(level: Level, before: Ink, after: Ink) -> bool:
    return all(after.reach(path) <= before.reach(path) for path in level.solution.paths)


def _too_fast(level: Level, before: Ink, after: Ink) -> bool:
    """A line that breaks off was drawn too fast. One that does not move only lost a press."""
    paths = level.solution.paths
    broken = [(path, after.reach(path)) for path in paths if after.reach(path) < len(path)]
    return len(broken) > max(1, len(paths) / 2) or any(
        reach not in (1, before.reach(path))
        and not is_warp(level.puzzle, *path[reach - 2 : reach])  # where it is pressed anew
        for path, reach in broken
    )
