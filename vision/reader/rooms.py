"""Tells the rooms that hold cells from holes, ghosts and closed-off bits of the page."""

from __future__ import annotations

import numpy as np

from solver.puzzle import Cell
from vision.reader.colours import DISTINCT, NOISE, VIVID, contrast, middle
from vision.reader.ground import BODY, CORE, CORNER, SAME_SHADE, Ground, tolerance

FEW = 2  # sites: so many are alike by chance, where more are a pattern


def holds_cells(ground: Ground, room: set[Cell]) -> bool:
    """A room of one site is a cell unless shown otherwise. A larger one needs a reason."""
    if any(is_bare(ground, site) for site in room):
        return False
    if len(room) == 1:
        return not any(_is_walled_hole(ground, site) or _is_ghost(ground, site) for site in room)
    reasons = _is_stroke, _is_seamless_floor, _is_seam_coloured, _is_drawn_over
    return any(reason(ground, room) for reason in reasons)


def is_bare(ground: Ground, site: Cell) -> bool:
    """The page shows through."""
    pipes = [ground.borders.inks[side] for side in ground.outline(site) & ground.borders.pipes]
    if any(
        contrast(ink, ground.shades[site][CORE])
        < NOISE
        < contrast(ink, ground.shades[site][CORNER]) / 3
        for ink in pipes
    ):
        return False  # a pipe's tint may be like the page
    page, shades = ground.page, ground.shades[site][BODY:]  # text may cross its core
    alike = tolerance(ground.floor, ground.borders.seam if page is None else page)
    if contrast(shades, ground.floor).min() <= alike:
        return False
    if page is not None and not alike < (apart := contrast(shades, page).max()) < VIVID:
        return bool(apart <= alike)
    # On a page of many colours: the gaps between tiles run into a hole without a line.
    if len(ground.outline(site) & ground.borders.lined) > 1:
        return False
    return bool(contrast(shades, middle(ground.plate.crossings([site])[0], 0)).max() <= alike)


def _is_walled_hole(ground: Ground, site: Cell) -> bool:
    """Walls all around outline a hole, unless they frame a node or a mark."""
    if not ground.outline(site) - ground.borders.walls <= ground.borders.cropped:
        return False
    face = ground.plate.around([site], np.arange(0, 0.35, 0.05), np.arange(12) * np.pi / 6)
    return bool(contrast(face, ground.floor).max() < VIVID)


def _is_ghost(ground: Ground, site: Cell) -> bool:
    """Beyond a warp lies a ghost cell, between two grid lines that fade out."""
    if ground.grid.kind != "square" or len(ground.outline(site) & ground.borders.fading) < 2:
        return False
    if not ground.borders.walls and len(ground.borders.fading) < len(ground.grid.seeds) / 2:
        return False  # the rim between warps is a wall, unless all of it is warps
    is_tiled = ground.page is not None and contrast(ground.page, ground.borders.seam) <= NOISE
    return not is_tiled and bool(contrast(ground.shades[site][CORE], ground.floor) < VIVID)


def _is_stroke(ground: Ground, room: set[Cell]) -> bool:
    """A line as wide as its cells hides the seams that it crosses."""
    borders = ground.borders
    outlines = [ground.outline(site) for site in room]
    joins = [outline - borders.edged - borders.cropped for outline in outlines]
    if not all(len(sides) <= 2 and all(side in borders.inks for side in sides) for sides in joins):
        return False
    inks = np.array([borders.inks[side] for sides in joins for side in sides])
    ink = middle(inks, 0)
    sides = set().union(*outlines)
    if contrast(inks, ink).max() > DISTINCT or 2 * len(sides & borders.walls) > len(room):
        return False
    # A strip of page beside a ruled board is just as even, but it has the cells' own colour.
    others = [ground.shades[site][BODY] for one in ground.rooms if len(one) == 1 for site in one]
    if len(others) <= FEW:
        return ground.page is not None and not sides.isdisjoint(borders.edged)
    return bool((contrast(np.array(others), ink) < DISTINCT + NOISE).sum() <= FEW)


def _is_seamless_floor(ground: Ground, room: set[Cell]) -> bool:
    """The seams are too faint to see, but the floor stands out from the page."""
    if ground.page is None:
        return False
    alike = SAME_SHADE * contrast(ground.floor, ground.page)
    return all(
        contrast(ground.shades[site][CORNER], ground.floor) <= alike
        for site in room - ground.grid.seeds
    )


def _is_seam_coloured(ground: Ground, room: set[Cell]) -> bool:
    """A glow or a tint has the seam's own colour, and so swallows it."""
    borders = ground.borders
    bodies = np.array([ground.shades[site][BODY] for site in room])
    lift = contrast(bodies, ground.floor)
    swallowed = (lift > NOISE) & (contrast(bodies, borders.seam) < lift / 2)
    sides = set().union(*map(ground.outline, room))
    walled_off = sides & borders.walls or sides & borders.fading
    return bool(swallowed.mean() > 0.5 and room & ground.grid.seeds and not walled_off)


def _is_drawn_over(ground: Ground, room: set[Cell]) -> bool:
    """Each site holds a pipe or a node, whose tint hides a faint seam."""
    return all(
        ground.outline(site) & ground.borders.pipes
        or (len(room) <= FEW and contrast(*ground.shades[site][[CORE, CORNER]]) > VIVID)
        for site in room
    )
