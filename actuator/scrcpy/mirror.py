"""A phone that scrcpy's server mirrors, as a `Device`."""

from __future__ import annotations

import socket
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass

from actuator.adb import trouble
from actuator.adb.client import Adb
from actuator.adb.display import Display, find_display
from actuator.adb.finger import InputFinger
from actuator.adb.foreground import Foreground
from actuator.adb.shell import Shell
from actuator.device import Frame, GoOn, Point, Size, Stroke, Style, size_of
from actuator.gestures import Position, RawFinger, perform
from actuator.scrcpy.installation import Installation
from actuator.scrcpy.protocol import TouchAction, touch_message, video_packets
from actuator.scrcpy.server import run_server
from actuator.scrcpy.video import Video

# Android merges the moves within one frame, but always hands on a press and a lift.
_END_REST = 0.25


@contextmanager
def open_mirror(
    adb: Adb,
    installation: Installation,
    style: Style | None = None,
    display: int | None = None,
    touches: bool = True,
) -> Iterator[Mirror]:
    """Connect. `display` is a SurfaceFlinger ID."""
    adb = adb.pinned()
    with closing(Shell(adb)) as shell:
        found = find_display(shell, display)
        if touches:
            InputFinger(shell, found.logical_id).check()  # scrcpy's server would not tell us
        with closing(Mirror(adb, shell, installation, found, style or "drag")) as mirror:
            mirror.connect()
            yield mirror


@dataclass(frozen=True)
class _ControlFinger(RawFinger):
    """Presses and moves carry the size that they are for, so a turned screen drops them."""

    control: socket.socket
    video: Video
    planned_for: Size

    def press(self, position: Position) -> None:
        self._send(TouchAction.DOWN, position, self.planned_for)

    def move(self, position: Position) -> None:
        self._send(TouchAction.MOVE, position, self.planned_for)

    def lift(self, position: Position) -> None:
        size = self.video.size
        self._send(TouchAction.UP, position if size == self.planned_for else (0, 0), size)

    def _send(self, action: TouchAction, position: Position, size: Size) -> None:
        try:
            self.control.sendall(touch_message(action, position, size))
        except OSError as error:
            raise trouble.OutageError(trouble.LOST) from error


class Mirror:
    quickest_pace = 0.037  # its events land evenly, so little more than a frame at 30 fps will do

    def __init__(
        self, adb: Adb, shell: Shell, installation: Installation, display: Display, style: Style
    ) -> None:
        self.style: Style = style
        self._adb, self._installation, self._display = adb, installation, display
        self._foreground = Foreground(adb, shell)
        self.app_in_front = self._foreground.app
        self._session = ExitStack()
        self._finger: _ControlFinger | None = None  # for the latest frame
        self._size: Size | None = None  # of the latest frame
        self._last_position: Position | None = None

    def connect(self) -> _ControlFinger:
        self.close()
        server = run_server(self._adb, self._installation, self._display.logical_id)
        sockets = self._session.enter_context(server)
        sockets.video.settimeout(None)
        packets = video_packets(sockets.video.makefile("rb"), self._installation.release)
        video = Video(packets, self._adb.timeout)
        self._finger = _ControlFinger(sockets.control, video, video.size)
        self.release()  # an outage may have cut a stroke off
        return self._finger

    def close(self) -> None:
        self._finger = None
        self._session.close()

    def capture(self) -> Frame:
        """In the display's own size, so that a point means the same here as with `screencap`."""
        return self._adb.persist(self._capture)

    def drag(self, stroke: Stroke, pace: float, go_on: GoOn) -> bool:
        finger = self._finger
        if finger is None or stroke.size != self._size:
            return False
        across, down = (a / b for a, b in zip(finger.planned_for, stroke.size, strict=True))
        positions = [(round(x * across), round(y * down)) for x, y in stroke.points]
        edges = self._display.back_edges(stroke.size, across)
        self._last_position = positions[-1]

        def may_go_on(index: int) -> bool:
            return go_on(index) and self._finger is finger

        try:
            return perform(finger, positions, self.style, pace, may_go_on, edges, _END_REST)
        except trouble.OutageError:
            if self._finger is finger:
                self._adb.persist(self.connect)
            return False
        finally:
            self._foreground.forget()

    def tap(self, point: Point, pace: float) -> None:
        if self._size:
            self.drag(Stroke((point,), self._size), pace, lambda _: True)

    def release(self) -> None:
        if self._finger and self._last_position:
            with suppress(trouble.OutageError):  # the next connection begins with a lift
                self._finger.lift(self._last_position)

    def _capture(self) -> Frame:
        finger = self._finger
        if finger is None or finger.video.has_ended:
            finger = self.connect()
        frame, video_size = finger.video.frame(self._display.full_size)
        if video_size != finger.planned_for:
            self.release()  # a lift that was sent as the screen turned has been dropped
            self._finger = _ControlFinger(finger.control, finger.video, video_size)
        self._size = size_of(frame)
        return frame
