"""When frames are captured: never needlessly often, and slow ones while the finger still moves."""

from __future__ import annotations

import math
import time
from collections.abc import Callable

from actuator.device import Device, Frame
from linepilot.play.observation import Capture


class Camera:
    def __init__(self, device: Device) -> None:
        self._device = device
        self.began = -math.inf  # the latest capture
        self._seconds = 0.0  # that the latest took
        self._under_way: Callable[[], Frame] | None = None

    def capture(self, gap: float) -> Capture:
        """One that began at least `gap` seconds after the one before, and has only just ended."""
        wait, self._under_way = self._under_way, None
        if wait is None or time.monotonic() > self.began + self._seconds:
            sleep_until(self.began + gap)
            self.began, wait = time.monotonic(), self._device.capture
        frame = wait()
        self._seconds = time.monotonic() - self.began
        return Capture(frame, self.began, self._seconds)

    def have_ready_in(self, seconds: float) -> None:
        """Begin a capture now, unless it would then be done early, and be stale when needed."""
        if self._under_way is None and seconds <= self._seconds:
            self.began, self._under_way = time.monotonic(), self._device.begin_capture()


def sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.monotonic()))
