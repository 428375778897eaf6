"""Plays the practice game with the real command, and reports the game's own score.

python -m benchmarks.playing [desktop adb desktop-rough adb-rough speed memory] [--levels N]
"""

from __future__ import annotations

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from fixtures.practice import rigs, scenes
from fixtures.practice.android import Android
from fixtures.practice.game import Game, Score
from fixtures.practice.options import KINDS, Options
from fixtures.practice.simulator import simulated
from linepilot.play.loop import play
from linepilot.play.reports import LevelReport, Report
from linepilot.play.request import NextButtons, Request
from vision.picture import encode

MIXED = Options(kinds=(*KINDS[:-1], "fill"), sides=(5, 9))
ROUGH = replace(MIXED, seed=1, drops=0.05, adverts=0.25)
LARGE = Options(seed=2, sides=(9, 14))
BUTTON = scenes.button_picture((800, 1200))  # from a screen of another size
FLAT = 1.05  # peak memory in a long run's last quarter over its second; the first fills caches


@contextmanager
def rig(route: str, options: Options) -> Iterator[tuple[rigs.Environment, Callable[[], Score]]]:
    if route == "desktop":
        with rigs.xvfb() as env, rigs.game_window(env, options) as score:
            yield env, score
    else:
        android = Android(Game(options, time.monotonic()))
        with rigs.adb_server() as env, rigs.plugged_in(env, android):
            yield env, lambda: android.game.score


def session(route: str, options: Options, levels: int) -> tuple[Score, str]:
    """The game's score and the bot's output."""
    with rig(route, options) as (env, score), tempfile.TemporaryDirectory() as folder:
        button = Path(folder, "next.png")
        button.write_bytes(encode(BUTTON))
        command = [sys.executable, "-m", "linepilot", "play", "--levels", str(levels)]
        command += ["--adb" if route == "adb" else "--screen", "--next", str(button)]
        command += ["-o", tempfile.gettempdir()]  # the pictures of a lost level outlast the run
        with rigs.running(command, env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as bot:
            try:
                output = bot.communicate(timeout=60 + 20 * levels)[0]
            except subprocess.TimeoutExpired:
                bot.terminate()
                output = bot.communicate()[0]
        return score(), output


def streak(route: str, options: Options, levels: int) -> bool:
    score, output = session(route, options, levels)
    claimed = len(re.findall(r"\d won \(", output))
    held = len(score.wins) == claimed == levels and not score.strays
    print(
        f"{route}, {options.drops:.0%} of events dropped, {score.adverts} adverts: the game counts"
        f" {len(score.wins)} of {levels} won and {score.strays} stray touches;"
        f" {output.count('attempts)')} were drawn again. {output.splitlines()[-1]}"
    )
    if not held:
        print(*output.splitlines()[-5:], sep="\n")
    return held


def speed(levels: int) -> bool:
    """From board shown to level won, over an allowance of one second and 1.5 frames a cell."""
    held = True
    for route in "desktop", "adb":
        wanted = max(2, levels // 5)
        score, output = session(route, LARGE, wanted + 1)
        wins = score.wins[1:]  # the first board was showing before the bot started
        shares = [seconds / (1 + 1.5 * cells / LARGE.fps) for cells, seconds in wins]
        if len(shares) < wanted:
            print(output)
            return False
        held &= max(shares) <= 1
        print(
            f"{route}, {wanted} large levels: share of the allowance"
            f" {statistics.median(shares):.2f} at the median, {max(shares):.2f} at worst"
        )
    return held


def memory(levels: int) -> bool:
    """Ten times the levels, on a simulated clock."""
    levels *= 10
    resident: list[int] = []

    def note(report: Report) -> None:
        if isinstance(report, LevelReport):
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            resident.append(pages * os.sysconf("SC_PAGE_SIZE") // 2**20)

    with simulated(Options(sides=(5, 6), adverts=0.05), limit=60 * levels) as device:
        summary = play(device, Request(levels, NextButtons((BUTTON,))), note)
    peaks = [max(resident[i * levels // 4 : (i + 1) * levels // 4], default=0) for i in range(4)]
    print(f"memory: {summary.won} of {levels} won; peak MB in each quarter: {peaks}")
    return summary.won == levels and peaks[3] <= FLAT * peaks[1]


RUNS: dict[str, Callable[[int], bool]] = {
    "desktop": partial(streak, "desktop", MIXED),
    "adb": partial(streak, "adb", MIXED),
    "desktop-rough": partial(streak, "desktop", ROUGH),
    "adb-rough": partial(streak, "adb", ROUGH),
    "speed": speed,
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
