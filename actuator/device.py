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
Style = Literal["drag", "swipe", "tap"]  # one unbroken drag; one a straight run; one a point
GoOn = Callable[[int], bool]  # may the finger go on to the point with this index?


class DeviceError(Exception):
    """The device cannot be captured or touched. The message names the cause and the fix."""


@dataclass(frozen=True)
class Stroke:
    """Points to visit in order, and the size of the frame that they were planned on."""

    points: tuple[Point, ...]
    size: Size


class Device(Protocol):
    """A screen to look at and touch. It owns all scaling between its frames and the screen."""

    def capture(self) -> Frame:
        """What the screen shows now."""

    def drag(self, stroke: Stroke, pace: float, go_on: GoOn) -> bool:
        """Draw `stroke`, resting `pace` seconds on each point, and lift whatever happens.

        `go_on` is asked on the way and may capture; an unbroken drag calls it once more, with the
        number of points, before it lifts. Returns whether the end was reached: a stroke planned
        on a frame of another size than the latest is not begun.
        """

    def tap(self, point: Point, pace: float) -> None:
        """Press and lift at a point of the latest frame."""


def size_of(frame: Frame) -> Size:
    return frame.shape[1], frame.shape[0]
