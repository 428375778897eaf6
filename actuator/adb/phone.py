"""An Android phone as a `Device`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from gettext import gettext

from actuator.adb.client import Adb
from actuator.adb.display import find_display, physical_ids
from actuator.adb.finger import InputFinger
from actuator.adb.foreground import Foreground
from actuator.adb.screencap import Screencap
from actuator.adb.shell import Shell
from actuator.adb.trouble import OutageError
from actuator.device import ActuatorError, Frame, GoOn, Point, Size, Stroke, Style, size_of
from actuator.gestures import USUAL_PACE, Position, perform


@contextmanager
def open_phone(adb: Adb, style: Style | None = None, display: int | None = None) -> Iterator[Phone]:
    """Connect. Without a `style` the phone's best is taken; `display` is a SurfaceFlinger ID."""
    adb = adb.pinned()
    with closing(Shell(adb)) as shell:
        yield Phone(adb, shell, style, display)


class Phone:
    quickest_pace = USUAL_PACE

    def __init__(self, adb: Adb, shell: Shell, style: Style | None, display: int | None) -> None:
        self._adb = adb
        self._display = find_display(shell, display)
        self.finger = InputFinger(shell, self._display.logical_id)
        self._can_drag = self.finger.has_motionevent()
        if style == "drag" and not self._can_drag:
            raise ActuatorError(
                gettext("this phone cannot drag: that needs Android 10. Use `--style swipe`.")
            )
        self.style = style or self.finger.best_style()
        self.screencap = Screencap(adb, self._display)
        self._foreground = Foreground(adb, shell)
        self.app_in_front = self._foreground.app
        self._size: Size | None = None
        self._last_position: Position = 0, 0

    def displays_to_choose_from(self) -> list[int]:
        """The ids of a foldable's displays; nothing if there is only one."""
        ids = physical_ids(self.finger.shell)
        return ids if len(ids) > 1 else []

    def capture(self) -> Frame:
        frame = self._adb.persist(self.screencap.capture)
        self._size = size_of(frame)
        return frame

    def drag(self, stroke: Stroke, pace: float, go_on: GoOn) -> bool:
        if stroke.size != self._size:
            return False
        scale = self._display.touch_scale(stroke.size)
        positions = [(round(x * scale), round(y * scale)) for x, y in stroke.points]
        # The Back gesture came with Android 10, as dragging did.
        edges = self._display.back_edges(stroke.size, scale) if self._can_drag else None
        self._last_position = positions[-1]
        try:
            return perform(self.finger, positions, self.style, pace, go_on, edges)
        except OutageError:
            # The screen may have changed meanwhile, so the stroke is not taken up again.
            self._adb.persist(self.finger.check)
            self.release()
            return False
        finally:
            self._foreground.forget()

    def tap(self, point: Point, pace: float) -> None:
        # As a drag it lasts a while. `input tap` can come and go between two frames.
        if self._size:
            self.drag(Stroke((point,), self._size), pace, lambda _: True)

    def release(self) -> None:
        if self.style == "drag":  # a swipe or a tap lifts by itself
            self._adb.persist(lambda: self.finger.lift(self._last_position))
