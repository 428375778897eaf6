"""Plays the practice game with the real command, and reports the game's own score.

python -m benchmarks.playing [RUN ...] [--levels N]
"""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.matches import BUTTON, MIXED, MatchRoute, play_match
from benchmarks.releases import FIRST_RELEASE
from fixtures.practice.options import LEVEL_KINDS, Options
from fixtures.practice.simulator import simulated
from linepilot.play.loop import play
from linepilot.play.reports import LevelReport, Report
from linepilot.play.request import NextButtons, Request

ROUGH = replace(MIXED, seed=1, kinds=LEVEL_KINDS, drops=0.05, adverts=0.25)
LEAST_SPEED_UP: dict[MatchRoute, float] = {"slow adb": 1.8, "scrcpy": 3.5}  # over the first release
MOST_FRAMES_A_CELL = 1.25  # through scrcpy
FLAT = 1.05  # peak memory in a long run's last quarter over its second; the first fills caches


def streak(route: MatchRoute, levels: int) -> bool:
    """Every level is won, and no more slowly than by the first release."""
    match = play_match(route, MIXED, levels)
    print(f"{route}: {match}")
    old = play_match(route, MIXED, levels, commit=FIRST_RELEASE)
    print(f"{route}, first release: {old}")
    return match.is_flawless and match.levels_a_minute >= old.levels_a_minute


def rough(route: MatchRoute, levels: int) -> bool:
    match = play_match(route, ROUGH, levels)
    print(f"{route}, {ROUGH.drops:.0%} of touch events dropped: {match}")
    return match.is_flawless


def phone(levels: int) -> bool:
    """A fifth of the levels, with captures as slow as a real phone's."""
    levels = max(2, levels // 5)
    old = play_match("slow adb", MIXED, levels, commit=FIRST_RELEASE)
    print(f"slow adb, first release: {old}")
    held = old.levels_a_minute > 0
    for route, wanted in LEAST_SPEED_UP.items():
        match = play_match(route, MIXED, levels)
        ratio = match.levels_a_minute / (old.levels_a_minute or 1)
        cells = sum(cells for cells, _ in match.score.wins)
        frames = match.score.drawing_seconds * MIXED.fps / max(1, cells)
        print(f"{route}: {match}; {ratio:.2f} times as many, {frames:.2f} frames a cell")
        held &= match.is_flawless and ratio >= wanted
        held &= route != "scrcpy" or frames <= MOST_FRAMES_A_CELL
    return held


def words(route: MatchRoute, label: str, levels: int) -> bool:
    options = replace(MIXED, seed=2, kinds=LEVEL_KINDS, adverts=0.25, label=label)
    match = play_match(route, options, levels, by_words=True)
    print(f"{route}, --next auto, {label}: {match}")
    return match.is_flawless


def memory(levels: int) -> bool:
    """Four times the levels, on a simulated clock."""
    resident: list[int] = []

    def note(report: Report) -> None:
        if isinstance(report, LevelReport):
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            resident.append(pages * os.sysconf("SC_PAGE_SIZE") // 2**20)

    with simulated(Options(sides=(5, 6), adverts=0.05), limit=240 * levels) as device:
        summary = play(device, Request(4 * levels, NextButtons((BUTTON,))), note)
    peaks = [max(resident[i * levels : (i + 1) * levels], default=0) for i in range(4)]
    print(f"memory: {summary.won} of {4 * levels} won; peak MB in each quarter: {peaks}")
    return summary.won == 4 * levels and peaks[3] <= FLAT * peaks[1]


RUNS: dict[str, Callable[[int], bool]] = {
    "desktop": partial(streak, "desktop"),
    "adb": partial(streak, "adb"),
    "desktop-rough": partial(rough, "desktop"),
    "adb-rough": partial(rough, "adb"),
    "phone": phone,
    "english": partial(words, "slow adb", "Next level"),
    "chinese": partial(words, "scrcpy", "下一关"),
    "memory": memory,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", help=f"any of {', '.join(RUNS)}; all by default")
    parser.add_argument("--levels", type=int, default=100)
    asked = parser.parse_args()
    if unknown := set(asked.runs) - set(RUNS):
        parser.error(f"no such run: {', '.join(sorted(unknown))}")
    held = [RUNS[name](asked.levels) for name in asked.runs or RUNS]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
