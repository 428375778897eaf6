"""The record of our work on one level. A path goes by its index in the solution."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from linepilot.play.level import Level
from solver.puzzle import Path
from vision.read.progress import Progress

PathStatus = Literal[
    "sent",  # the finger went all the way
    "failed",  # a picture then showed it incomplete
    "drawn",  # a picture showed it whole
    "doubted",  # it looks whole, but the game does not agree
]


@dataclass(frozen=True)
class PendingStroke:
    """One stroke, from its press until a picture shows what came of it."""

    path: int | None  # None for a tap that clears a line
    cells: Path
    onward: tuple[Path, ...]  # the pieces of its route that lie beyond a warp
    began: float
    reach_before: int  # how many of `cells` were already joined
    before_press: Progress  # the board as it was before the latest press
    ended: float | None = None
    cut_short: bool = False  # we lifted before its end, and `cells` stops there
    echoed: bool = False  # a picture has shown a trace of it
    measured: bool = False  # and that has given a lag

    @property
    def completes_path(self) -> bool:
        return self.path is not None and not self.onward and not self.cut_short


@dataclass(frozen=True)
class LevelRecord:
    level: Level
    began: float
    touched: float = 0  # when the last stroke ended
    # A path has no status until it is first sent or seen.
    statuses: Mapping[int, PathStatus] = field(default_factory=dict)
    pending: tuple[PendingStroke, ...] = ()
    tries: Mapping[int, int] = field(default_factory=dict)
    ignored: Mapping[int, int] = field(default_factory=dict)  # strokes that left no trace
    traceless: tuple[int, ...] = ()  # the paths of all such strokes since the last echo
    breaks: int = 0  # strokes whose line stopped short
    redrawn: bool = False  # all of it, for a game that did not answer
    cleared: frozenset[Path] = frozenset()  # taps on nodes; each is made once

    @cached_property
    def undrawn(self) -> frozenset[int]:
        """The paths that need a stroke."""
        indices = range(len(self.level.paths))
        return frozenset(i for i in indices if self.statuses.get(i) not in ("sent", "drawn"))

    @property
    def may_have_won(self) -> bool:
        """A path that seems to have failed counts too: the picture may have been frozen."""
        return len(self.statuses) == len(self.level.paths)

    def with_status(self, status: PathStatus, paths: Iterable[int]) -> LevelRecord:
        changed = {path: status for path in paths if self.statuses.get(path) != status}
        return replace(self, statuses={**self.statuses, **changed}) if changed else self

    def with_latest(self, stroke: PendingStroke) -> LevelRecord:
        return replace(self, pending=(*self.pending[:-1], stroke))
