"""Rendered plates with their labels: what the site network learns from."""

from __future__ import annotations

import math
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from fixtures.renderer.borders import warp_exits
from fixtures.renderer.canvas import Box
from fixtures.renderer.cells import is_plainly_a_level, places
from fixtures.renderer.covers import Obstruction
from fixtures.renderer.fonts import Fonts
from fixtures.renderer.looks import Look
from fixtures.renderer.marks import level_marks
from solver.puzzle import Cell, Puzzle, border, place, touching
from training.grids import sites_of
from training.scenes import SCENES, random_scene
from training.sketches import Sketch
from vision.read.grid import Array, Grid
from vision.read.network import Game, Kind, in_blocks, site_planes
from vision.read.plate import make_plate

UNKNOWN = -1  # a label that teaches nothing
KIND, GENUINE, PAINTED, HEAD, GAME, FACE = range(6)  # a site's labels


class Plate(NamedTuple):
    """Borders lie between the sites in an array twice as fine, so it turns with the picture."""

    blocks: Array
    sites: Array  # by row, column and label. Sites that look alike have the same `FACE`
    borders: Array  # wall, line, warp
    offsets: Array
    hexagonal: bool
    hues_matter: bool  # in fill they tell of a role, so they must stay as they are


def random_plate(
    seed: int, fonts: Fonts, held_out: bool = False, scenes: dict[str, int] = SCENES
) -> Plate:
    scene = random_scene(Random(f"plate {seed}"), fonts, held_out, scenes)
    true, side = scene.true, scene.true.shape[0]
    sites = np.full((side, side, FACE + 1), UNKNOWN, np.int8)
    borders = np.full((2 * side + 1, 2 * side + 1, 3), UNKNOWN, np.int8)
    if scene.is_genuine:
        _label(sites, borders, true, scene.level, scene.look)
        _label_hidden(sites, borders, true, scene.level.puzzle, scene.cover, scene.view)
    else:
        sites[..., GENUINE] = False
    every = np.indices((side, side)).reshape(2, -1).T
    offsets = (scene.laid.sites_at(true.centres(every)) - every).reshape(side, side, 2)
    (blocks,) = in_blocks(site_planes(make_plate(scene.pixels, scene.grid))[None])
    is_fill = scene.kind == "fill"
    return Plate(blocks, sites, borders, offsets.astype(np.float32), true.kind != "square", is_fill)


def _label(sites: Array, borders: Array, grid: Grid, level: Sketch, look: Look) -> None:
    puzzle, site = level.puzzle, sites_of(grid, level.puzzle)
    nodes = [*(cell for pair in puzzle.pairs for cell in pair[1:]), *puzzle.checkpoints]
    kinds = {c: kind for c, kind in ((puzzle.end, Kind.GOAL), (puzzle.start, Kind.START)) if c}
    kinds |= dict.fromkeys(puzzle.bridges, Kind.BRIDGE) | dict.fromkeys(nodes, Kind.NODE)
    painted = {cell for line in level.drawn for cell in line}
    heads = {line[-1] for line in level.drawn}
    crossed = {
        border(a, b) for line in level.drawn for a, b in pairwise(line) if look.line != "none"
    }
    exits, faces, game = warp_exits(puzzle), _faces(level, look), _game(level, look)
    sites[..., KIND] = Kind.NOTHING
    for cell in faces.keys() & site.keys():
        sites[site[cell]][FACE] = faces[cell]
    if puzzle.start and puzzle.start not in site:
        game = UNKNOWN
    for cell in puzzle.cells & site.keys():
        kind = kinds.get(cell, Kind.CELL)
        sites[site[cell]][:FACE] = kind, True, cell in painted, cell in heads, game
        for other in site.keys() & touching(cell, puzzle.lattice):
            between = site[cell][0] + site[other][0] + 1, site[cell][1] + site[other][1] + 1
            line = border(cell, exits.get((cell, other), other)) in crossed
            if other in puzzle.cells:
                borders[between] = border(cell, other) in puzzle.walls, line, UNKNOWN
            else:
                borders[between] = UNKNOWN, line, (cell, other) in exits


def _game(level: Sketch, look: Look) -> int:
    puzzle = level.puzzle
    if puzzle.pairs or puzzle.checkpoints:
        return Game.LINK if puzzle.pairs else Game.ZIP
    if puzzle.start:
        return Game.FILL
    plain = is_plainly_a_level(puzzle) and not look.holes.startswith("on")
    return Game.OPEN_FILL if plain or level.drawn else Game.BLANK


def _faces(level: Sketch, look: Look) -> dict[Cell, int]:
    """A number for each place, which is the same where the same thing was painted."""
    puzzle = level.puzzle
    things: dict[Cell, object] = {cell: cell in puzzle.cells for cell in sorted(places(puzzle))}
    things |= {cell: line[0] for line in level.drawn for cell in line}
    things |= dict.fromkeys(puzzle.bridges, "bridge")
    for cell, mark in level_marks(puzzle, look, level.drawn).items():
        things[cell] = mark.colour, mark.face.seed, "" if puzzle.checkpoints else mark.caption
    numbers = {thing: i for i, thing in enumerate(dict.fromkeys(things.values()))}
    return {cell: numbers[thing] for cell, thing in things.items()}


def _label_hidden(
    sites: Array, borders: Array, grid: Grid, puzzle: Puzzle, cover: Obstruction | None, view: Box
) -> None:
    """Where a cover or the picture's edge only grazes a cell, either answer will do.

    Nor can anyone tell how far the board goes on under a cover.
    """
    site = sites_of(grid, puzzle)
    hidden = {cell: cover.share_of(place(cell, puzzle.lattice)) if cover else 0 for cell in site}
    showing = {cell for cell in puzzle.cells & site.keys() if hidden[cell] < 0.95}
    for cell, (r, c) in site.items():
        x, y = place(cell, puzzle.lattice)
        inside = min(x - view.left, y - view.top, view.right - x, view.bottom - y)
        inside = inside if cell in puzzle.cells else math.inf
        if hidden[cell] > (0.1 if cell in puzzle.cells else 0.4) or inside < 0.22:
            beside = showing.intersection(touching(cell, puzzle.lattice))
            evident = cell in showing or len(beside) > 1 or any(hidden[c] > 0.25 for c in beside)
            is_covered = cell in puzzle.cells and evident and (hidden[cell] > 0.25 or inside < 0.08)
            sites[r, c] = UNKNOWN
            sites[r, c, KIND] = Kind.COVERED if is_covered else UNKNOWN
            if cell in puzzle.cells:
                borders[2 * r : 2 * r + 3, 2 * c : 2 * c + 3] = UNKNOWN
