"""How the critic learns from the guesses that the other networks make of rendered boards."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from fixtures.renderer.fonts import Fonts
from linepilot.weighing import as_designed
from solver.puzzle import border, place
from solver.solve import solve
from training.networks import Critic
from training.scenes import SCENES, Scene, random_scene
from training.task import Batch, Example, Task
from training.variations import centred, stacked
from vision.read import network
from vision.read.board import Board
from vision.read.costs import DOUBTFUL, SERIOUS
from vision.read.critic import guess_planes
from vision.read.finding import board_on
from vision.read.grid import Array
from vision.read.guesses import Guess, game_costs, guesses
from vision.read.level import make_reading
from vision.read.network import Game, Kind

MOSTLY_FILL = SCENES | {"fill": 150}  # the other games seldom leave anything to judge
MOST_GUESSES, MOST_KEPT = 48, 16
SEARCH = 0.1  # seconds for the solver
SITES_A_BATCH = 1200
NONE_TRUE = 6.0  # the cost of no guess being true
DUELS = 0.3  # their weight in the loss


class Guesses(NamedTuple):
    """Those of one board. At most one level is the true one."""

    planes: Array
    costs: Array
    are_true: Array


def random_guesses(
    seed: int, fonts: Fonts, held_out: bool = False, weights: Path = network.WEIGHTS
) -> Guesses:
    network.WEIGHTS = weights
    rng = Random(f"guesses {seed}")
    while True:
        scene = random_scene(rng, fonts, held_out, MOSTLY_FILL)
        if scene.kind == "fill" and not solve(scene.level.puzzle, SEARCH).solution:
            continue
        board = board_on(scene.pixels, scene.grid)
        if board is None or board.sites(Kind.COVERED):
            continue
        wanted = "fill" if scene.kind == "fill" and rng.random() < 0.1 else None
        if some := _weighed(board, wanted, _true_facts(scene, board)):
            guessed, costs, are_true = zip(*some, strict=True)
            planes = np.stack([guess_planes(board, guess) for guess in guessed])
            return Guesses(planes, np.array(costs, np.float32), np.array(are_true))


def _weighed(board: Board, wanted: str | None, truth: object) -> list[tuple[Guess, float, bool]]:
    """As far as the reader would go: up to the true guess, and then its serious rivals."""
    some: list[tuple[Guess, float, bool]] = []

    def most() -> float:
        return min((cost for _, cost, is_true in some if is_true), default=np.inf) + SERIOUS + 1

    for guess in islice(guesses(board, game_costs(board, wanted), most), MOST_GUESSES):
        if (cost := guess.cost + _solver_cost(board, guess)) < np.inf:
            some.append((guess, cost, _facts(guess) == truth))
        if len(some) == MOST_KEPT:
            break
    return some


def _solver_cost(board: Board, guess: Guess) -> float:
    """What the solver adds to a guess of fill. Sketches of the other games have no solution.

    The critic so learns what a solution proves: little with no start, and much with a goal.
    """
    if guess.game in (Game.LINK, Game.ZIP):
        return 0
    reading = make_reading(board, guess)
    if reading.passed and as_designed(board, reading, 2 * SEARCH).solution:
        return 0
    is_solvable = solve(reading.puzzle, SEARCH).status != "unsolvable"
    return DOUBTFUL * bool(reading.passed) if is_solvable else np.inf


def _facts(guess: Guess) -> tuple[object, ...]:
    layout, marks = guess.layout, guess.marks
    borders = map(frozenset, (marks.pairs, layout.walls, layout.warps))
    return set(layout.kinds), set(layout.sites(Kind.BRIDGE)), marks.stops, *borders


def _true_facts(scene: Scene, board: Board) -> tuple[object, ...]:
    """In the board's sites. Nothing is true of a decoy, or on a wrong lattice."""
    (puzzle, drawn), look = scene.level, scene.look
    places = np.array([place(cell, puzzle.lattice) for cell in puzzle.cells])
    exact = board.grid.sites_at(scene.grid.centres(scene.laid.sites_at(places)))
    if scene.kind == "decoy" or abs(exact - exact.round()).max() > 0.3:
        return ()
    site = {c: (round(y), round(x)) for c, (y, x) in zip(puzzle.cells, exact, strict=True)}
    stops = [site[c] for c in puzzle.checkpoints or filter(None, (puzzle.start, puzzle.end))]
    if puzzle.end and not (drawn or puzzle.checkpoints) and look.has_twin_ends:
        stops.sort()
    sides = [pair[1:] for pair in puzzle.pairs], puzzle.walls, puzzle.warps
    borders = (frozenset(border(site[a], site[b]) for a, b in each) for each in sides)
    return set(site.values()), {site[c] for c in puzzle.bridges}, tuple(stops), *borders


def _batch_size(board: Example) -> int:
    return 1 + SITES_A_BATCH // board[0][0, ..., 0].numel()


def _batch(boards: Sequence[Example], _: Random) -> Batch:
    """The critic minds no order, so a slightly smaller board just repeats some of its sites."""
    planes, costs, are_true = zip(*boards, strict=True)
    rows, device = [each.flatten(1, 2) for each in planes], planes[0].device
    sites = torch.arange(max(each.shape[1] for each in rows), device=device)
    inputs = torch.cat([each[:, sites % each.shape[1]] for each in rows])[:, None]
    owner = torch.repeat_interleave(torch.tensor([len(each) for each in rows], device=device))
    owners = functional.one_hot(owner).T.bool()
    judge = partial(_judge, torch.cat(costs), torch.cat(are_true), owners)
    return Batch(stacked(centred(inputs)), judge)


def _judge(costs: Tensor, true: Tensor, owners: Tensor, output: Tensor) -> tuple[Tensor, Tensor]:
    """`owners` says which board each guess is from."""
    odds = NONE_TRUE - costs - functional.softplus(output.flatten())
    truths, rivals = (odds.where(owners & each, -1e4) for each in (true, ~true))
    has_truth = (owners & true).any(1)
    truth = truths.logsumexp(1).where(has_truth, 0)
    choice = functional.softplus(odds.where(owners, -1e4).logsumexp(1)) - truth
    # The solver may rule out any rival, so the truth must also beat each of them by itself.
    duels = functional.softplus(rivals - truth[:, None]).sum(1)
    return choice + DUELS * duels, rivals.amax(1) < truth


CRITIC = Task(Critic, random_guesses, _batch_size, _batch, fresh=3, steps=14_000, kept=42_000)
