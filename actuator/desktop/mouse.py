"""The mouse as a finger, through pyautogui."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from gettext import gettext

from actuator.desktop.access import check_mouse_permission, lenient_xlib
from actuator.device import ActuatorError
from actuator.gestures import Position, RawFinger


class FailSafe(KeyboardInterrupt):
    """The user pushed the mouse into a corner of the screen, which stops play as Ctrl-C does."""


def main_button(platform: str = sys.platform) -> str:
    """pyautogui's name for the button that clicks, even where the user has swapped the two."""
    if platform == "win32":
        return "primary"
    if platform == "darwin":
        return "left"  # "primary" fails an assertion in `dragTo`
    # On X11 "primary" asks only GNOME, and so misses a swap made by KDE or xmodmap.
    from Xlib import display

    with lenient_xlib(), closing(display.Display()) as server:
        return "right" if server.get_pointer_mapping()[2] == 1 else "left"


class Mouse(RawFinger):
    def __init__(self) -> None:
        check_mouse_permission()
        # pyautogui's `mouseinfo`, which we never use, exits the process where tkinter is missing.
        sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]
        try:
            with lenient_xlib():
                import pyautogui
        except Exception as error:  # importing connects to the display, and fails in many ways
            raise ActuatorError(
                gettext(
                    "the mouse cannot be reached: {error}. Check DISPLAY and XAUTHORITY, or use "
                    "`--adb`."
                ).format(error=error)
            ) from error
        self._gui = pyautogui
        self._button = main_button()

    def press(self, position: Position) -> None:
        self._call(self._gui.mouseDown, *position, button=self._button)

    def move(self, position: Position) -> None:
        if sys.platform == "win32":
            from actuator.desktop.win32 import send_move

            with self._explained():
                self._gui.failSafeCheck()
                send_move(position)
        else:  # on macOS `moveTo` never drags
            self._call(self._gui.dragTo, *position, button=self._button, mouseDownUp=False)

    def lift(self, position: Position) -> None:
        """Lift where the mouse is: if the user has pushed it away, it stays there."""
        self.release()

    def release(self) -> None:
        armed, self._gui.FAILSAFE = self._gui.FAILSAFE, False  # it would refuse to let go
        try:
            self._call(self._gui.mouseUp, button=self._button)
        finally:
            self._gui.FAILSAFE = armed

    def check(self) -> None:
        """Raise if the mouse cannot be moved. It is moved to where it is."""
        try:
            self._call(self._gui.moveTo, *self._gui.position())
        except FailSafe as stop:
            raise ActuatorError(
                gettext("{stop}. Move it away from there.").format(stop=stop)
            ) from None

    def _call(self, action: Callable[..., None], *position: int, **options: object) -> None:
        with self._explained():
            action(*position, _pause=False, **options)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except self._gui.FailSafeException:
            raise FailSafe(
                gettext("the mouse is in a corner of the screen (the fail-safe)")
            ) from None
        except Exception as error:  # each platform has errors of its own
            raise ActuatorError(
                gettext(
                    "the mouse cannot be moved: {error}. Check that the desktop is still open."
                ).format(error=error)
            ) from error
