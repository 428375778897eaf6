"""A rectangle of the desktop, in the units that the mouse moves in."""

from __future__ import annotations

from typing import NamedTuple

from actuator.device import Point, Size
from actuator.gestures import Position


class Region(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def within(self, other: Region) -> Region | None:
        """The part of this region that lies in `other`."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right = min(self.left + self.width, other.left + other.width)
        bottom = min(self.top + self.height, other.top + other.height)
        if right <= left or bottom <= top:
            return None
        return Region(left, top, right - left, bottom - top)

    def position(self, point: Point, size: Size) -> Position:
        """Where a point of this region's capture lies. On Retina `size` is twice the region's."""
        x, y = point[0] * self.width / size[0], point[1] * self.height / size[1]
        return self.left + round(x), self.top + round(y)

    def __str__(self) -> str:
        return ",".join(map(str, self))
