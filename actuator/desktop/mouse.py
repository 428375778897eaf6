"""The mouse as a finger, through pyautogui."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence

from actuator.desktop.access import check_mouse_permission, lenient_xlib
from actuator.device import DeviceError
from actuator.gestures import Spot, trace


class FailSafe(KeyboardInterrupt):
    """The user pushed the mouse into a corner of the screen, which stops play as Ctrl-C does."""


class Mouse:
    def __init__(self) -> None:
        check_mouse_permission()
        # pyautogui's `mouseinfo`, which we never use, exits the process where tkinter is missing.
        sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]
        try:
            with lenient_xlib():
                import pyautogui
        except Exception as error:  # importing connects to the display, and fails in many ways
            raise DeviceError(
                f"the mouse cannot be reached: {error}. Check DISPLAY and XAUTHORITY, "
                "or use `--adb`."
            ) from error
        self._gui = pyautogui

    def press(self, spot: Spot) -> None:
        self._call(self._gui.mouseDown, *spot, button="left")

    def move(self, spot: Spot) -> None:
        # On macOS `moveTo` never drags, and the default button's name fails an assertion.
        self._call(self._gui.dragTo, *spot, button="left", mouseDownUp=False)

    def lift(self, spot: Spot) -> None:
        """Lift where the mouse is: if the user has pushed it away, it stays there."""
        armed, self._gui.FAILSAFE = self._gui.FAILSAFE, False  # it would refuse to let go
        try:
            self._call(self._gui.mouseUp, button="left")
        finally:
            self._gui.FAILSAFE = armed

    def tap(self, spot: Spot, pace: float) -> None:
        trace(self, [spot], pace)

    def swipe(self, run: Sequence[Spot], pace: float) -> None:
        trace(self, run, pace)

    def check(self) -> None:
        """Raise if the mouse cannot be moved. It is moved to where it is."""
        try:
            self._call(self._gui.moveTo, *self._gui.position())
        except FailSafe as stop:
            raise DeviceError(f"{stop}. Move it away from there.") from None

    def _call(self, action: Callable[..., None], *spot: int, **options: object) -> None:
        try:
            action(*spot, _pause=False, **options)
        except self._gui.FailSafeException:
            raise FailSafe("the mouse is in a corner of the screen (the fail-safe)") from None
        except Exception as error:  # each platform has errors of its own
            raise DeviceError(
                f"the mouse cannot be moved: {error}. Check that the desktop is still open."
            ) from error
