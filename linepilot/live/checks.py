"""Trying each thing that a route needs, up to the first that fails. Nothing is touched."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from gettext import gettext
from typing import Literal

from actuator.adb.client import Adb
from actuator.adb.phone import open_phone
from actuator.adb.screencap import Screencap
from actuator.desktop.access import check_display
from actuator.desktop.screen import open_screen
from actuator.device import ActuatorError, Device, size_of
from actuator.scrcpy.installation import is_installed
from linepilot.live.devices import OTHER_MONITOR, OnDesktop, OverAdb, through_scrcpy
from linepilot.live.reports import board_name
from linepilot.recognition import read_and_solve
from vision.screen.frames import is_black


@dataclass(frozen=True)
class Finding:
    subject: str
    state: Literal["ok", "note", "FIX"]
    detail: str


def check_adb(target: OverAdb) -> Iterator[Finding]:
    adb, subject = Adb(target.serial), "adb"
    try:
        version = adb.run("version").decode(errors="replace").splitlines()[:2]
        yield Finding(subject, "ok", ", ".join(version))
        subject = gettext("device")
        with open_phone(adb, display=target.display) as phone:
            yield Finding(subject, "ok", adb.run("get-serialno").decode(errors="replace").strip())
            subject = gettext("capture")
            yield from _check_capture(phone, phone.displays_to_choose_from())
            yield _timings(phone.screencap)
            subject = gettext("touch")
            phone.finger.check()
            yield Finding(
                subject, "ok", gettext("allowed, in the style '{style}'").format(style=phone.style)
            )
        yield _check_scrcpy(adb, target.display)
    except ActuatorError as error:
        yield Finding(subject, "FIX", str(error))


def check_desktop(target: OnDesktop) -> Iterator[Finding]:
    subject = gettext("display")
    try:
        check_display()
        with open_screen(target.part) as screen:
            if screen.on_main_monitor:
                yield Finding(subject, "ok", gettext("open"))
            else:
                yield Finding(subject, "note", OTHER_MONITOR)
            subject = gettext("capture")
            yield from _check_capture(screen)
            subject = gettext("touch")
            screen.mouse.check()
            yield Finding(subject, "ok", gettext("the mouse can be moved"))
    except ActuatorError as error:
        yield Finding(subject, "FIX", str(error))


def _check_scrcpy(adb: Adb, display: int | None) -> Finding:
    """Never a FIX, because play falls back on plain adb."""
    if not is_installed():
        return Finding("scrcpy", "note", gettext("not installed; with it, play gets live video"))
    try:
        with through_scrcpy(adb, None, display) as mirror:
            width, height = size_of(mirror.capture())
    except ActuatorError as error:
        return Finding("scrcpy", "note", str(error))
    return Finding(
        "scrcpy",
        "ok",
        gettext("live video, {width}x{height}; play will use it").format(
            width=width, height=height
        ),
    )


def _timings(screencap: Screencap) -> Finding:
    times = ", ".join(f"{name} {seconds:.2f} s" for name, seconds in screencap.seconds.items())
    return Finding(
        gettext("speed"),
        "ok",
        gettext("{times}; using {encoding}").format(times=times, encoding=screencap.encoding),
    )


def _check_capture(device: Device, displays: Sequence[int] = ()) -> Iterator[Finding]:
    began = time.perf_counter()
    frame = device.capture()
    (width, height), seconds = size_of(frame), time.perf_counter() - began
    if is_black(frame):
        advice = gettext(
            "the picture is black. Wake and unlock the screen; some apps forbid capture."
        )
        if displays:
            advice += gettext(" Or choose a display with `--display`: {displays}.").format(
                displays=", ".join(map(str, displays))
            )
        yield Finding(gettext("capture"), "FIX", advice)
        return
    yield Finding(
        "capture",
        "ok",
        gettext("{width}x{height} in {seconds:.2f} s").format(
            width=width, height=height, seconds=seconds
        ),
    )
    found = read_and_solve(frame, timeout=5)
    if found.reading and found.solution:
        yield Finding(gettext("board"), "ok", board_name(found.reading.puzzle))
    else:
        yield Finding(gettext("board"), "note", gettext("none to play is in view now"))
