"""A lattice laid on a picture. Its places are sites; some of them will turn out to be cells."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from solver.puzzle import Border, Cell, Lattice, border, place, touching
from vision.reading import Point

SAME_PLACE = 0.05  # snapping onto the seams makes two grids this close the same


@dataclass(frozen=True)
class Grid:
    kind: Lattice
    origin: Point  # the centre of site (0, 0)
    scale: Point  # pixels between touching sites, across and down
    seeds: frozenset[Cell]  # the sites with a spot on them

    @property
    def pitch(self) -> float:
        return (self.scale[0] + self.scale[1]) / 2

    def centre(self, site: Cell) -> Point:
        x, y = place(site, self.kind)
        return self.origin[0] + x * self.scale[0], self.origin[1] + y * self.scale[1]

    def sides(self, site: Cell) -> dict[Cell, Border]:
        """The sites around `site`, and its border with each. Shared, so not to be changed."""
        return _sides(site, self.kind)

    def repeats(self, other: Grid) -> bool:
        """Whether this is `other` again, with no more seeds and its own in the same places."""
        if self.kind != other.kind or len(self.seeds) > len(other.seeds):
            return False
        known = [other.centre(site) for site in other.seeds]
        return abs(self.pitch / other.pitch - 1) < SAME_PLACE and all(
            min(math.dist(self.centre(site), centre) for centre in known) < SAME_PLACE * self.pitch
            for site in (min(self.seeds), max(self.seeds))
        )

    def enlarged(self, factor: int) -> Grid:
        """The same grid on the picture that was shrunk by `factor` to find it."""
        x, y = ((value + 0.5) * factor - 0.5 for value in self.origin)
        return replace(self, origin=(x, y), scale=(self.scale[0] * factor, self.scale[1] * factor))


@lru_cache(maxsize=8192)
def _sides(site: Cell, kind: Lattice) -> dict[Cell, Border]:
    return {other: border(site, other) for other in touching(site, kind)}


def patches(sites: Iterable[Cell], joined: Callable[[Cell], Iterable[Cell]]) -> list[set[Cell]]:
    """The connected parts of `sites`."""
    left = dict.fromkeys(sites)
    parts = []
    while left:
        part = [left.popitem()[0]]
        for site in part:
            for other in joined(site):
                if other in left:
                    del left[other]
                    part.append(other)
        parts.append(set(part))
    return parts


def box(sites: Iterable[Cell], *, margin: int = 0, strays: int = 0) -> list[Cell]:
    """The rectangle around `sites`, in reading order, ignoring `strays` of them at each side."""
    rows, columns = (
        range(values[strays] - margin, values[-1 - strays] + margin + 1)
        for values in map(sorted, zip(*sites, strict=True))
    )
    return [(row, column) for row in rows for column in columns]
