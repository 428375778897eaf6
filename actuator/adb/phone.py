"""An Android phone as a `Device`."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager

import numpy as np

from actuator.adb import screencap
from actuator.adb.client import Adb
from actuator.adb.finger import InputFinger
from actuator.adb.shell import Shell
from actuator.device import DeviceError, Frame, GoOn, Point, Size, Stroke, Style, size_of
from actuator.gestures import Spot, perform

CAPTURE_TRIES = 3


@contextmanager
def open_phone(adb: Adb, style: Style | None = None, display: int | None = None) -> Iterator[Phone]:
    """Connect. Without a `style` the phone's best is taken; `display` is a SurfaceFlinger ID."""
    adb.run("get-state")  # starts adb's server, which must not inherit the lasting shell's pipes
    with closing(Shell(adb)) as shell:
        yield Phone(adb, shell, style, display)


class Phone:
    def __init__(self, adb: Adb, shell: Shell, style: Style | None, display: int | None) -> None:
        self._adb = adb
        self._screencap = "screencap -p" + ("" if display is None else f" -d {display:d}")
        self.finger = InputFinger(shell)
        if style == "drag" and not self.finger.has_motionevent():
            raise DeviceError("this phone cannot drag: that needs Android 10. Use `--style swipe`.")
        self.style = style or self.finger.best_style()
        # An override follows the physical size, and is the one that touches go by.
        sizes = re.findall(r"(\d+)x(\d+)", shell.run("wm size"))
        self._touch_size = (int(sizes[-1][0]), int(sizes[-1][1])) if sizes else None
        self._size: Size | None = None

    def capture(self) -> Frame:
        """A frame that stays black is returned as it is: a protected advert will pass."""
        for _ in range(CAPTURE_TRIES):
            output = self._adb.run("exec-out", f"{self._screencap} 2>/dev/null")
            frame = screencap.decode(output)
            if frame is not None and frame.any():
                break
        if frame is None:
            frame = self._stand_in_for(output)
        self._size = size_of(frame)
        return frame

    def drag(self, stroke: Stroke, pace: float, go_on: GoOn) -> bool:
        if stroke.size != self._size:
            return False
        spots = [self._spot(point) for point in stroke.points]
        return perform(self.finger, spots, self.style, pace, go_on)

    def tap(self, point: Point, pace: float) -> None:
        # As a drag it lasts a while. `input tap` can come and go between two frames.
        perform(self.finger, [self._spot(point)], self.style, pace, lambda _: True)

    def _stand_in_for(self, output: bytes) -> Frame:
        """Some phones give nothing at all for a protected window, where others give black."""
        size = self._size or self._touch_size
        if output or size is None:
            raise DeviceError(
                f"the phone's capture is not a picture: it begins {output[:80]!r}. Unlock the "
                "phone and check its cable; if it has several displays, choose with `--display`."
            )
        return np.zeros((size[1], size[0], 3), np.uint8)

    def _spot(self, point: Point) -> Spot:
        scale = touch_scale(self._size, self._touch_size) if self._size and self._touch_size else 1
        return round(point[0] * scale), round(point[1] * scale)


def touch_scale(frame: Size, touch: Size) -> float:
    """Touch units to a pixel. Captures follow rotation, and `wm size` does not."""
    short, long = min(touch) / min(frame), max(touch) / max(frame)
    return short if math.isclose(short, long, rel_tol=0.02) else 1  # else it is another display's
