"""The desktop, or a part of it, as a `Device`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from gettext import gettext

import cv2
import mss
import numpy as np

from actuator.desktop.access import check_capture_permission, check_display
from actuator.desktop.mouse import Mouse
from actuator.desktop.region import Region
from actuator.desktop.titles import find_window
from actuator.desktop.window import Window
from actuator.device import ActuatorError, Frame, GoOn, Point, Size, Stroke, Style, size_of
from actuator.gestures import USUAL_PACE, Position, perform


@contextmanager
def open_screen(part: Region | str | None = None, style: Style | None = None) -> Iterator[Screen]:
    """Watch a region, the window with this title or, without either, the main monitor."""
    check_display()
    check_capture_permission()
    with ExitStack() as stack:
        try:
            # Before pyautogui: on Windows the first to ask decides the process's DPI awareness.
            camera = stack.enter_context(mss.MSS())
            main = _region(camera.primary_monitor)
        except Exception as error:  # mss passes on the errors of the libraries under it
            raise ActuatorError(
                gettext(
                    "the display cannot be opened: {error}. Check DISPLAY, or use `--adb`."
                ).format(error=error)
            ) from error
        if isinstance(part, str):
            window = stack.enter_context(find_window(part))
            window.bring_to_front()
            yield Screen(camera, main, style or "drag", window)
        else:
            yield Screen(camera, part or main, style or "drag")


class Screen:
    quickest_pace = USUAL_PACE

    def __init__(
        self, camera: mss.MSS, region: Region, style: Style, window: Window | None = None
    ) -> None:
        """With a `window`, the region follows that."""
        self._camera, self._region, self._window = camera, region, window
        self.style: Style = style
        self._region = self._visible()
        self._size: Size = self._region.width, self._region.height

    @cached_property
    def mouse(self) -> Mouse:
        """Loaded on first use, so that looking needs no permission to touch."""
        return Mouse()

    @property
    def on_main_monitor(self) -> bool:
        """pyautogui promises nothing on the others."""
        return self._region.within(_region(self._camera.primary_monitor)) == self._region

    def capture(self) -> Frame:
        self._region = self._visible()
        try:
            shot = self._camera.grab(self._region._asdict())
        except Exception as error:
            raise ActuatorError(
                gettext(
                    "the screen cannot be captured: {error}. Check that the desktop is still open."
                ).format(error=error)
            ) from error
        frame = np.asarray(cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2RGB), np.uint8)
        self._size = size_of(frame)
        return frame

    def app_in_front(self) -> str | None:
        left, top, width, height = self._region
        return "" if self._is_on_top_at((left + width // 2, top + height // 2)) else None

    def drag(self, stroke: Stroke, pace: float, go_on: GoOn) -> bool:
        region = self._region
        if stroke.size != self._size or region != self._visible():
            return False
        positions = [region.position(point, stroke.size) for point in stroke.points]

        def is_safe(index: int) -> bool:
            # A window that moves shows the same frames, so the caller cannot notice it.
            step = positions[max(0, index - 1) : index + 1]
            return go_on(index) and self._region == region and all(map(self._may_touch, step))

        return perform(self.mouse, positions, self.style, pace, is_safe)

    def tap(self, point: Point, pace: float) -> None:
        position = self._region.position(point, self._size)
        if self._region == self._visible() and self._may_touch(position):
            self.mouse.tap(position, pace)

    def release(self) -> None:
        self.mouse.release()

    def _is_on_top_at(self, position: Position) -> bool:
        return self._window is None or self._window.is_on_top_at(position)

    def _may_touch(self, position: Position) -> bool:
        """Play waits for a window that is hidden, but cannot know that a part of it is."""
        if self._is_on_top_at(position):
            return True
        if self.app_in_front() is None:
            return False
        raise ActuatorError(gettext("another window lies over a part of the game. Move it away."))

    def _visible(self) -> Region:
        try:
            wanted = (self._window and self._window.client_area()) or self._region
        except Exception as error:  # each platform has errors of its own
            raise ActuatorError(gettext("the game's window has closed. Open it again.")) from error
        desktop = _region(self._camera.monitors[0])
        visible = wanted.within(desktop)
        if visible is None:
            raise ActuatorError(
                gettext(
                    "the region {wanted} lies outside the screen, which is {desktop}. Bring the "
                    "game into view, or correct X,Y,W,H."
                ).format(wanted=wanted, desktop=desktop)
            )
        return visible


def _region(monitor: dict[str, int]) -> Region:
    return Region(monitor["left"], monitor["top"], monitor["width"], monitor["height"])
