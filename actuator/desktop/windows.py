"""Finding a window by its title, which is plain text and never a pattern."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from actuator.desktop.access import lenient_xlib
from actuator.desktop.region import Region
from actuator.device import ActuatorError


class Window(NamedTuple):
    title: str
    locate: Callable[[], Region]  # where it is now


@contextmanager
def follow_window(title: str) -> Iterator[Callable[[], Region]]:
    """A function that tells where the window is, however it moves or is renamed."""
    system = {"win32": _on_windows, "darwin": _on_macos}.get(sys.platform, _on_x11)
    with system() as windows:
        window = choose(windows, title)

        def locate() -> Region:
            try:
                return window.locate()
            except Exception as error:  # each platform has errors of its own
                raise ActuatorError(f"the window {title!r} has closed. Open it again.") from error

        yield locate


def choose(windows: Sequence[Window], title: str) -> Window:
    """The window with exactly this title, or else the only one whose title contains it."""
    # A terminal shows the running command as its title, and so contains any title we are given.
    titled = [window for window in windows if window.title and "--window" not in window.title]
    matches = [window for window in titled if window.title == title] or [
        window for window in titled if title.casefold() in window.title.casefold()
    ]
    if len(matches) == 1:
        return matches[0]
    titles = ", ".join(repr(window.title) for window in matches or titled) or "none"
    if matches:
        raise ActuatorError(
            f"several windows match {title!r}: {titles}. Give a whole title, or use `--region`."
        )
    raise ActuatorError(
        f"no window has {title!r} in its title. Bring it into view, or use `--region`. "
        f"Windows in view: {titles}."
    )


@contextmanager
def _on_x11() -> Iterator[list[Window]]:
    from Xlib import X, display, error

    with lenient_xlib():
        server = display.Display()
    root = server.screen().root
    names = [server.intern_atom(name) for name in ("_NET_WM_NAME", "WM_NAME")]

    def locate(window: Any) -> Region:
        corner, shape = root.translate_coords(window, 0, 0), window.get_geometry()
        return Region(corner.x, corner.y, shape.width, shape.height)

    def titled(window: Any) -> list[Window]:
        """The innermost only: a window manager's frame may repeat the title of what it holds."""
        with suppress(error.XError):  # it closed while we looked
            if window.get_attributes().map_state != X.IsViewable:
                return []
            if inner := [
                found for child in window.query_tree().children for found in titled(child)
            ]:
                return inner
            for name in names:
                if text := window.get_full_property(name, X.AnyPropertyType):
                    title = text.value
                    title = title if isinstance(title, str) else title.decode(errors="replace")
                    return [Window(title, partial(locate, window))]
        return []

    try:
        yield titled(root)
    finally:
        with suppress(error.ConnectionClosedError):
            server.close()


@contextmanager
def _on_windows() -> Iterator[list[Window]]:
    import pygetwindow

    def locate(window: Any) -> Region:
        return Region(window.left, window.top, window.width, window.height)

    yield [Window(each.title, partial(locate, each)) for each in pygetwindow.getAllWindows()]


@contextmanager
def _on_macos() -> Iterator[list[Window]]:
    import Quartz

    def locate(number: int) -> Region:
        (info,) = Quartz.CGWindowListCopyWindowInfo(
            Quartz.kCGWindowListOptionIncludingWindow, number
        )
        return Region(*(int(info["kCGWindowBounds"][key]) for key in ("X", "Y", "Width", "Height")))

    yield [
        Window(
            info.get("kCGWindowName") or info.get("kCGWindowOwnerName", ""),
            partial(locate, info["kCGWindowNumber"]),
        )
        for info in Quartz.CGWindowListCopyWindowInfo(Quartz.kCGWindowListOptionOnScreenOnly, 0)
        if info["kCGWindowLayer"] == 0  # not the menu bar or the Dock
    ]
