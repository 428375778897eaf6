"""Comparing the lines that the reader sees with the solution that is being drawn.

The reader may miss a step, and some games tint cells without joining them. So a step also counts
if it leads to a painted cell, unless some other line could have painted that.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

from linepilot.play.level import Level
from solver.puzzle import Border, Cell, Path, border
from vision.read.progress import Progress

_MOST_HIDDEN = 0.25  # share of the cells; beyond it, the rest is not trusted either
_MOSTLY = 0.8


@dataclass(frozen=True)
class Lines:
    level: Level
    progress: Progress

    @cached_property
    def in_view(self) -> bool:
        hidden = len(self.progress.hidden) / len(self.level.puzzle.cells)
        return self.progress.same_level and hidden <= _MOST_HIDDEN

    @cached_property
    def only_tints(self) -> bool:
        """Whether the game shows which cells were passed, but not in which order."""
        painted = len(self.progress.painted & self.level.plain)
        return painted > 1 and len(self.progress.steps) < painted / 2

    @cached_property
    def show_the_solution(self) -> bool:
        """Whether most of what can be seen is drawn as we drew it."""
        hidden = self.progress.hidden
        if self.is_complete:
            return True
        if self.only_tints:
            cells = self.level.plain - hidden
            return self.in_view and len(cells & self.progress.painted) > _MOSTLY * len(cells)
        steps = {step for step in self._solution if hidden.isdisjoint(step)}
        return len(steps) > 2 and len(steps & self.progress.steps) > _MOSTLY * len(steps)

    @cached_property
    def is_complete(self) -> bool:
        return all(map(self.is_drawn, self.level.paths))

    @property
    def is_cut_back(self) -> bool:
        """Whether it is surely incomplete. A fill board with no empty cell may only be misread."""
        has_empty_cell = not self.progress.untouched.isdisjoint(self.level.plain)
        return not self.is_complete and (has_empty_cell or self.level.puzzle.game == "link")

    @property
    def is_blank(self) -> bool:
        return self.progress.painted.isdisjoint(self.level.plain)

    def is_clear(self, route: Path) -> bool:
        """Whether nothing lies over it."""
        return self.in_view and self.progress.hidden.isdisjoint(route)

    def is_drawn(self, path: Path) -> bool:
        return self.is_clear(path) and self.reach(path) == len(path)

    def is_missing(self, path: Path) -> bool:
        """Whether some step in plain view is not drawn. A path may be neither this nor drawn."""
        hidden = self.progress.hidden
        steps = [step for step in pairwise(path) if hidden.isdisjoint(step)]
        return self.in_view and not all(self._has_step(*step) for step in steps)

    def reach(self, route: Path) -> int:
        """How many cells of `route`, from its first on, are joined."""
        steps = enumerate(pairwise(route), start=1)
        return next((count for count, step in steps if not self._has_step(*step)), len(route))

    def detour(self, path: Path) -> Path:
        """The cells that the line from the start of `path` visits after leaving it."""
        line = list(path[: self.reach(path)])
        kept = len(line)
        while onward := [cell for cell in self._ways_on(line) if cell not in line]:
            line.append(onward[0])
        return tuple(line[kept:])

    def joined_to(self, cell: Cell) -> list[Cell]:
        others = self.level.puzzle.neighbours[cell]
        seen = [other for other in others if border(cell, other) in self.progress.steps]
        return [other for other in seen if other in self.progress.painted]

    def _ways_on(self, line: list[Cell]) -> list[Cell]:
        """From a bridge only straight on: the line that crosses there is another."""
        ways = self.joined_to(line[-1])
        if line[-1] not in self.level.puzzle.bridges:
            return ways
        return [cell for cell in ways if cell[0] == line[-2][0] or cell[1] == line[-2][1]]

    def _has_step(self, a: Cell, b: Cell) -> bool:
        if border(a, b) in self.progress.steps or border(a, b) in self._implied:
            return True
        plain, painted = self.level.plain, self.progress.painted
        if any(cell in plain and cell not in painted for cell in (a, b)):
            return False
        if self.only_tints:
            return True
        # Paint cannot prove a line's last step, as the cell of an end looks the same without it.
        inner = not self._ends & {a, b}
        return inner and not {a, b} & self._astray and bool({a, b} & plain)

    @cached_property
    def _solution(self) -> frozenset[Border]:
        return frozenset(border(a, b) for path in self.level.paths for a, b in pairwise(path))

    @cached_property
    def _implied(self) -> frozenset[Border]:
        """Fill's line is all in one piece. So where it is seen, it has come all the way there.

        That ends where it has left the solution, or has surely left a cell out.
        """
        if self.level.puzzle.game != "fill":
            return frozenset()
        stops = self._astray | (self.progress.untouched & self.level.plain)
        path = list(takewhile(lambda cell: cell not in stops, self.level.paths[0]))
        steps = [border(a, b) for a, b in pairwise(path)]
        seen = [i for i, two in enumerate(pairwise(steps)) if self.progress.steps.issuperset(two)]
        return frozenset(steps[: max(seen, default=0)])

    @cached_property
    def _ends(self) -> frozenset[Cell]:
        """Those that look the same whether or not a line has reached them."""
        ends = {end for path in self.level.paths for end in (path[0], path[-1])}
        return frozenset(ends - self.level.plain - {self.level.puzzle.start})

    @cached_property
    def _astray(self) -> frozenset[Cell]:
        return frozenset(cell for step in self.progress.steps - self._solution for cell in step)


def lines_as_read(level: Level) -> Lines:
    """The lines that were on the level when it was read."""
    drawn = level.reading.drawn
    steps = frozenset(border(a, b) for line in drawn for a, b in pairwise(line))
    painted = level.reading.painted.union(*drawn)
    return Lines(level, Progress(steps, painted, level.puzzle.cells - painted, frozenset(), True))
