"""The play loop: wait for a level, win it, go on."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count, islice

from actuator.device import Device
from linepilot.errors import OutputError
from linepilot.live import pick, pictures
from linepilot.live.advance import Advancer, ByPicking, ByPictures, ByPoint
from linepilot.live.attempts import Result, win
from linepilot.live.habits import Habits
from linepilot.live.leftovers import is_leftover
from linepilot.live.level import Level
from linepilot.live.news import Played, Report, Summary
from linepilot.live.settings import NextButtons, NextPoint, Settings
from linepilot.live.watch import Look, Watcher


def play(device: Device, settings: Settings, report: Report = lambda _: None) -> Summary:
    """Play until enough levels are won or one is not. The summary is reported however it ends."""
    watcher = Watcher(device, settings, report)
    if settings.dry_run:
        levels = islice(_plan(watcher, settings), settings.levels or 1)
    else:
        advancer = _advancer(device, settings, report)
        levels = islice(_win(watcher, settings, advancer), settings.levels)
    began = time.monotonic()
    won = lost = 0
    try:
        for played in levels:
            won += played.outcome == "won"
            lost += played.outcome == "not won"
            report(played)
    finally:
        summary = Summary(won, lost, time.monotonic() - began)
        if not settings.dry_run:
            report(summary)
    return summary


def _win(watcher: Watcher, settings: Settings, advancer: Advancer) -> Iterator[Played]:
    habits = Habits()
    last: Result | None = None
    for number in count(1):
        level, look = watcher.next_level(partial(is_leftover, last=last), advancer.offer)
        began = time.monotonic()
        last = win(watcher, level, habits)
        seconds = time.monotonic() - began
        played = replace(_read(number, level, look), draw_seconds=seconds, attempts=last.attempts)
        if last.failure:
            screen = watcher.device.capture()
            try:
                saved = pictures.save_failure(settings.folder, screen, look.frame, look.sight)
            except OutputError as error:  # the lost level is the greater news
                saved = f"No picture was saved: {error}"
            yield replace(played, outcome="not won", message=f"{last.failure} {saved}")
            return
        advancer.won(last.frame)
        yield replace(played, outcome="won")


def _plan(watcher: Watcher, settings: Settings) -> Iterator[Played]:
    last: Level | None = None

    def is_planned(level: Level) -> bool:
        return last is not None and last.is_level_of(level.reading)

    for number in count(1):
        last, look = watcher.next_level(is_planned, Advancer().offer)
        path = pictures.save_plan(settings.folder, last)
        yield replace(_read(number, last, look), message=f"the strokes are drawn in {path}")


def _read(number: int, level: Level, look: Look) -> Played:
    return Played(number, level.puzzle, "planned", look.read_seconds, look.sight.solve_seconds)


def _advancer(device: Device, settings: Settings, report: Report) -> Advancer:
    match settings.next:
        case NextPoint() as point:
            return ByPoint(device, point)
        case NextButtons(buttons):
            return ByPictures(device, buttons)
        case "pick":
            pick.check_window()
            ask = partial(pick.pick_button, folder=settings.folder, report=report)
            return ByPicking(device, ask)
    return Advancer()
