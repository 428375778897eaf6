"""Whether a level is still in view, and how far its solution has been drawn."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from solver.puzzle import Path
from vision.read.grid import Array, Site
from vision.reading import Pixels, Reading
from vision.screen.frames import VIDEO_NOISE
from vision.screen.lines import Progress, drawn_lines
from vision.screen.tiles import MUCH, OTHER_COLOUR, TRACE, Snapshot, Tiling, apart
from vision.screen.veils import unveiled


class _Seen(NamedTuple):
    frame: Pixels
    tiles: Snapshot
    lines: Progress


class Tracker:
    def __init__(self, first: Pixels, reading: Reading, paths: Sequence[Path]) -> None:
        """`first` is the picture that was read. Each path begins where it is drawn from."""
        self.first, self.reading, self.paths = first, reading, paths
        self._tiling = Tiling(first, reading)
        self._latest: tuple[_Seen, ...] = ()  # the next call mostly asks for one of these again

    def progress(self, frame: Pixels, earlier: Pixels) -> Progress:
        """`earlier` is the latest picture known to be clear. A veil is measured against it."""
        tiling = self._tiling
        if frame.shape != self.first.shape:
            return Progress("gone")
        self._latest = (_, now, lines), (_, before, was) = self._see(frame), self._see(earlier)
        passed = {cell for step in was.drawn for cell in step} & tiling.plain
        anchors = [tiling.sites[cell] for cell in sorted(passed | tiling.nodes)]
        like_cells = (apart(now.pixels, tiling.typical) > VIDEO_NOISE).mean((2, 3)) < TRACE
        if (seen := unveiled(now.pixels, before.pixels, anchors, like_cells)) is not None:
            return self._through_a_veil(seen, before, was)
        # A cell that is empty again was only cleared. Any other new look is not our line's.
        lost = [site for site in _recoloured(now, before, anchors) if now.changed[site] >= TRACE]
        moved = now.changed > MUCH
        if 2 * len(lost) > len(anchors) or 2 * moved[tiling.around].sum() > tiling.around.sum():
            return Progress("gone")
        if (new := moved & like_cells & tiling.around).any():
            return Progress("grown" if all(new[tiling.sites[c]] for c in lines.strange) else "gone")
        # If everything has changed at once, nothing tells our line from a cover or another level.
        return lines if anchors or lines.absent or not lines.drawn else Progress("gone")

    def _see(self, frame: Pixels) -> _Seen:
        for seen in self._latest:
            if seen.frame is frame:
                return seen
        tiles = Snapshot(self._tiling, self._tiling.cut(frame))
        return _Seen(frame, tiles, drawn_lines(tiles, self.paths))

    def _through_a_veil(self, seen: Array, before: Snapshot, was: Progress) -> Progress:
        """Progress under a dimmed overlay. It checks only the cells that were still undrawn."""
        more = was.drawn
        if len(was.absent) == 1:  # with more steps to go, a line's colour is not known well enough
            both = before.pixels.copy()
            for site in {self._tiling.sites[cell] for step in was.absent for cell in step}:
                both[site] = seen[site]
            now = drawn_lines(Snapshot(self._tiling, both), self.paths)
            more |= now.drawn - now.assumed
        return Progress("veiled", more, assumed=was.assumed)


def _recoloured(now: Snapshot, before: Snapshot, anchors: list[Site]) -> list[Site]:
    """The anchors that have another colour now, unless it was only still fading in."""
    at = np.array(anchors, int).reshape(-1, 2).T
    new, old, empty = (each.colours[*at].astype(float) for each in (now, before, now.tiling))
    distances = apart(new[:, None], old, -1)
    # In fill any anchor's colour will do, as the line's shades may spread anew when it grows.
    distances = distances.diagonal() if now.tiling.nodes else distances.min(1, initial=255)
    change, begun = new - empty, old - empty
    share = (change * begun).sum(1) / np.maximum(1, np.square(change).sum(1))
    is_same_hue = 4 * apart(share[:, None] * change, begun, -1) < apart(old, empty, -1)
    is_faded_in = (share > 0) & (share < 1) & is_same_hue
    return list(compress(anchors, ~is_faded_in & (distances > OTHER_COLOUR)))
