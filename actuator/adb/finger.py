"""Touching a phone with Android's own `input` command."""

from __future__ import annotations

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass

from actuator.adb import trouble
from actuator.adb.shell import Shell
from actuator.device import Style
from actuator.gestures import Spot
from actuator.signals import deferred_signals

SLOW_INPUT = 0.15  # seconds a call: about 0.45 up to Android 11, at most 0.05 since
OVERSHOOT = 0.3  # steps; a swipe's last move stops short of its target
_FAILURE = re.compile(r"Exception|Error|Unknown command|not found|INJECT_EVENTS")


@dataclass(frozen=True)
class InputFinger:
    shell: Shell

    def press(self, spot: Spot) -> None:
        self._input("motionevent", "DOWN", *spot)

    def move(self, spot: Spot) -> None:
        self._input("motionevent", "MOVE", *spot)

    def lift(self, spot: Spot) -> None:
        self._input("motionevent", "UP", *spot)

    def tap(self, spot: Spot, pace: float) -> None:
        self._gesture("tap", *spot)
        time.sleep(pace)

    def swipe(self, run: Sequence[Spot], pace: float) -> None:
        (x0, y0), (x1, y1), steps = run[0], run[-1], len(run) - 1
        beyond = OVERSHOOT / steps
        target = max(0, round(x1 + (x1 - x0) * beyond)), max(0, round(y1 + (y1 - y0) * beyond))
        seconds = 2 * pace * (steps + OVERSHOOT)  # it starts halfway across its first cell
        self._gesture("swipe", x0, y0, *target, round(seconds * 1000), lasts=seconds)
        time.sleep(pace)

    def check(self) -> None:
        """Raise if the phone refuses input. Key 0 needs the same permission and does nothing."""
        self._input("keyevent", 0)

    def has_motionevent(self) -> bool:
        return "Unknown command" not in self.shell.run("input motionevent")

    def best_style(self) -> Style:
        """Drag where `motionevent` is there and quick. One slow call may be a busy moment."""
        for _ in range(3):
            began = time.monotonic()
            if not self.has_motionevent():
                break
            if time.monotonic() - began < SLOW_INPUT:
                return "drag"
        return "swipe"

    def _gesture(self, *words: str | int, lasts: float = 0) -> None:
        """These lift by themselves, but only if their shell lives to see them end."""
        with deferred_signals():
            self._input(*words, lasts=lasts)

    def _input(self, *words: str | int, lasts: float = 0) -> None:
        said = self.shell.run(" ".join(map(str, ("input", *words))), lasts)
        if _FAILURE.search(said):  # some phones print harmless linker warnings
            raise trouble.explain(said)
