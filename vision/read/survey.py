"""The reader's pipeline: from a picture to the boards in it, and the ways to read each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from solver.puzzle import Game
from vision.read.board import Board, find_board, marked_board, with_second_look
from vision.read.choices import RIVAL_COST, Draft, has_nodes, likeliest
from vision.read.grid import Grid
from vision.read.guesses import Guesses, guesses_for
from vision.read.lattice import propose_lattices
from vision.read.level import make_reading
from vision.read.lines import runs_off
from vision.read.network import Kind
from vision.read.numbers import Numbering, numbering
from vision.read.pairing import closest_pairs
from vision.reading import MarkedBoard, Pixels, Reading


@dataclass(frozen=True)
class Survey:
    """What was made of one lattice."""

    grid: Grid
    board: Board | None = None
    reading: Reading | None = None  # the likeliest, even if it is no level
    guesses: Guesses | None = None
    problem: str | None = None  # why there are none, or why the likeliest is not among them
    is_link: bool = False


def surveys(
    pixels: Pixels, game: Game | None = None, marked: MarkedBoard | None = None
) -> Iterator[Survey]:
    """Lazily, so that the caller pays only until one convinces it."""
    if marked:
        yield _read(marked_board(pixels, marked), game)
        return
    boards: list[Board] = []
    for number, proposal in enumerate(propose_lattices(pixels)):
        points = proposal.grid.centres(proposal.seeds)
        if any(_lie_on(board, points) for board in boards):
            continue
        board = find_board(pixels, proposal, likely=number == 0)
        if board and any(_lie_on(old, board.grid.centres(board.sites(*Kind))) for old in boards):
            continue
        if board and _has_doubts(board):
            board = with_second_look(board)
        if board:
            boards.append(board)
        yield _read(board, game) if board else Survey(proposal.grid.around(proposal.seeds, 1))


def _has_doubts(board: Board) -> bool:
    doubts = likeliest(board)[1]
    return bool(board.sites(Kind.COVERED) or (doubts and doubts[0].cost < RIVAL_COST + 1))


def _lie_on(board: Board, points: np.ndarray) -> bool:
    """Whether these spots belong to a board that the network has no doubt about."""
    sure = np.exp(board.scores.kinds[board.found, Kind.NOTHING]).mean() < 0.02
    sites, known = board.grid.sites_at(points), np.argwhere(board.found)
    return bool(
        sure and ((sites > known.min(0) - 1) & (sites < known.max(0) + 1)).all(1).mean() > 0.8
    )


def _read(board: Board, game: Game | None) -> Survey:
    draft, doubts = likeliest(board)
    doubtful = {site for doubt in doubts if doubt.cost < RIVAL_COST for site in doubt.sites}
    nodes = draft.sites(Kind.NODE)
    numbers = numbering(board, nodes)
    is_link = has_nodes(board) and numbers is None
    if not draft.kinds or (game and is_link != (game == "link")):
        return Survey(board.grid)
    pairing = closest_pairs(board, nodes) if is_link else None
    unpaired = set(nodes).difference(*(pairing.pairs if pairing else ()))
    doubtful |= numbers.doubtful if numbers else unpaired
    order = numbers.order if numbers else ()
    reading = make_reading(board, draft, pairing=pairing, checkpoints=order, doubtful=doubtful)
    if problem := _hidden_problem(reading) or _number_problem(board, numbers):
        return Survey(board.grid, board, reading, problem=problem)
    guesses = guesses_for(board, draft, doubts, doubtful, "link" if is_link else game)
    return Survey(board.grid, board, reading, guesses, _no_level(board, draft, is_link), is_link)


def _hidden_problem(reading: Reading) -> str | None:
    if not reading.covered:
        return None
    rows, columns = (
        f"{name} {min(at) + 1}" if min(at) == max(at) else f"{name}s {min(at) + 1} to {max(at) + 1}"
        for name, at in zip(("row", "column"), zip(*reading.covered, strict=True), strict=True)
    )
    return f"part of it is covered or cut off, at {rows}, {columns}"


def _number_problem(board: Board, numbers: Numbering | None) -> str | None:
    if numbers is None:
        return None
    if numbers.doubtful:
        unclear = (str(i) for i, site in enumerate(numbers.order, 1) if site in numbers.doubtful)
        return f"not every number is clear: {', '.join(unclear)}"
    first = sorted(board.sites(*Kind))[: len(numbers.order)]
    return "it is numbered like a menu of levels" if sorted(numbers.order) == first else None


def _no_level(board: Board, draft: Draft, is_link: bool) -> str:
    """Why the likeliest draft would give no guess."""
    if runs_off(board, draft):
        return "a drawn line runs off it, so part of it seems to be covered"
    if is_link:
        return f"its {len(draft.sites(Kind.NODE))} nodes could not be paired"
    if draft.sites(Kind.START):
        return "it is not clear where the stroke starts"
    return "no start or pair is marked on it; if a stroke may start anywhere, add `--game fill`"
