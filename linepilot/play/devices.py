"""Opening the device that the user named. Its failures become our own errors here."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import actuator.device
from actuator.adb.client import Adb
from actuator.adb.phone import open_phone
from actuator.desktop.region import Region
from actuator.desktop.screen import open_screen
from actuator.device import Device, Style
from linepilot.errors import DeviceError
from linepilot.play.reports import Notice, Reporter

OTHER_MONITOR = "the game is not on the main monitor, and on others the mouse may miss"


@dataclass(frozen=True)
class OverAdb:
    serial: str | None = None  # None for the only device
    display: int | None = None


@dataclass(frozen=True)
class OnDesktop:
    part: Region | str | None = None  # a region, a window's title, or the whole main monitor


@contextmanager
def connect(
    target: OverAdb | OnDesktop, style: Style | None = None, report: Reporter = lambda _: None
) -> Iterator[Device]:
    try:
        if isinstance(target, OverAdb):
            with open_phone(Adb(target.serial), style, target.display) as phone:
                if style is None and phone.style != "drag":
                    report(Notice("This phone cannot drag quickly, so paths are drawn as swipes."))
                yield phone
        else:
            with open_screen(target.part, style) as screen:
                if not screen.on_main_monitor:
                    report(Notice(f"Warning: {OTHER_MONITOR}."))
                yield screen
    except actuator.device.DeviceError as error:
        raise DeviceError(str(error)) from error
