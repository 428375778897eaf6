"""What a device is. A point is `(x, y)`, in pixels of a frame that the device captured."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Frame: TypeAlias = "NDArray[np.uint8]"  # height x width x 3, in RGB order
Point = tuple[float, float]
Size = tuple[int, int]  # width, height

# "drag" keeps the finger down for a whole stroke. "swipe" lifts it at every corner, and "tap"
# touches each point by itself.
Style = Literal["drag", "swipe", "tap"]

# How a phone is reached: through scrcpy's server, by Android's own commands, or as best it can be.
CaptureMethod = Literal["auto", "screencap", "scrcpy"]

# Called with the index of the point that the finger is about to move to. False stops the stroke.
GoOn = Callable[[int], bool]


class ActuatorError(Exception):
    """The device cannot be captured or touched. The message names the cause and the fix."""


@dataclass(frozen=True)
class Stroke:
    """Points to visit in order, and the size of the frame that they were planned on."""

    points: tuple[Point, ...]
    size: Size


class Device(Protocol):
    """A screen to look at and touch. It owns all scaling between its frames and the screen."""

    @property
    def style(self) -> Style:
        """How it draws a stroke."""

    @property
    def quickest_pace(self) -> float:
        """The seconds for which it must rest on a point, for a game at 30 fps to see it there."""

    def capture(self) -> Frame:
        """What the screen shows now."""

    def app_in_front(self) -> str | None:
        """Its name, or "" if there is no telling. None if the game is hidden."""

    def drag(self, stroke: Stroke, pace: float, go_on: GoOn) -> bool:
        """Draw `stroke`, resting `pace` seconds on each point, and lift whatever happens.

        `go_on` is asked before every press, and may capture. An unbroken drag also asks it before
        every move, and once more, with the number of points, before it lifts. Returns whether the
        end was reached. A stroke planned on a frame of another size than the latest is not begun.
        The caller leaves a rest between this stroke and the next press.
        """

    def tap(self, point: Point, pace: float) -> None:
        """Press and lift at a point of the latest frame."""

    def release(self) -> None:
        """Send the last lift again, in case it was lost. This presses nothing."""


def size_of(frame: Frame) -> Size:
    return frame.shape[1], frame.shape[0]
