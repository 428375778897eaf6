"""The lines that the player has drawn."""

from __future__ import annotations

from collections.abc import Iterable

from solver.puzzle import Border, Path
from vision.read.board import Board
from vision.read.choices import Draft, at_both_ends
from vision.read.grid import Site
from vision.read.network import Kind


def drawn_steps(board: Board, draft: Draft) -> set[Border]:
    """The borders and warps that a line crosses."""
    steps = {(a, b) for a, b in board.crossed - draft.walls if {a, b} <= draft.kinds.keys()}
    return steps | {w for w in draft.warps if at_both_ends(board.scores.lines, w) > 0}


def runs_off(board: Board, draft: Draft) -> bool:
    """Whether a drawn line leaves the draft where it has no warp, so the board must go on."""
    exits = {site for warp in draft.warps for site in warp}
    sides = (draft.kinds.keys() & step for step in board.drawn)
    last = {site for inside in sides if len(inside) == 1 for site in inside}
    return any(board.scores.painted[site] > 0 for site in last - exits)


def drawn_lines(board: Board, draft: Draft, starts: Iterable[Site]) -> list[Path]:
    """Each is followed from one of `starts` for as long as there is just one way on."""
    onward: dict[Site, set[Site]] = {site: set() for site in draft.kinds}
    for a, b in drawn_steps(board, draft):
        onward[a].add(b)
        onward[b].add(a)
    lines = []
    for start in starts:
        line = [start]
        while len(ways := _ways(line, onward[line[-1]], draft)) == 1:
            line.append(ways.pop())
            onward[line[-2]].remove(line[-1])
            onward[line[-1]].remove(line[-2])
        if len(line) > 1:
            lines.append(tuple(line))
    return lines


def _ways(line: list[Site], onward: set[Site], draft: Draft) -> set[Site]:
    if draft.kinds[line[-1]] != Kind.BRIDGE:
        return onward - {site for site in line if draft.kinds[site] != Kind.BRIDGE}
    before = line[-2]
    return {site for site in onward if site[0] == before[0] or site[1] == before[1]}
