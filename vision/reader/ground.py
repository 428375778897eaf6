"""What lies on a plate whatever is played there: its floor, its borders, its rooms and its page."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import compress

import numpy as np

from solver.puzzle import Border, Cell
from vision.reader.borders import Borders, classify_borders
from vision.reader.colours import DISTINCT, NOISE, Array, commonest, contrast, middle
from vision.reader.grid import Grid, box, patches
from vision.reader.plate import Plate

CORE, BODY, CORNER = range(3)
SHADE_RADII = np.array([0.1, 0.33, 0.42])  # towards the corners, which pipes do not reach
STRAYS = 12  # one seed in this many may be a button that happens to lie on the lattice
SAME_SHADE = 0.35  # of the contrast between floor and page: what either may vary by
FEWEST_CENTRAL = 9  # sites: so many have enough seams between them
FEWEST_BANKS = 5  # along the rim: fewer say nothing about the page
PLAIN_PAGE = 0.55  # of the rim has the page's colour; a glow or a wallpaper has no one colour
BANK_SHOWN = -0.3  # the inset of a site whose near bank is still in the picture


@dataclass(frozen=True)
class Ground:
    plate: Plate
    shades: dict[Cell, Array]  # each site's colour at its CORE, BODY and CORNER
    floor: Array  # the colour of an empty cell
    borders: Borders
    rooms: list[set[Cell]]  # the patches of sites that are closed all around; most are one site
    page: Array | None  # the colour around the board and in its holes, unless it is the floor's

    @property
    def grid(self) -> Grid:
        return self.plate.grid

    def outline(self, site: Cell) -> set[Border]:
        return set(self.grid.sides(site).values())


def find_ground(plate: Plate) -> Ground | None:
    seeds = [site for site in plate.sites if site in plate.grid.seeds]
    if not seeds:
        return None
    samples = middle(plate.around(plate.sites, SHADE_RADII, plate.corner_angles), 2)
    shades = dict(zip(plate.sites, samples, strict=True))
    inner = [site for site in box(seeds, strays=len(seeds) // STRAYS) if site in shades]
    # The outermost of them may be a warp's ghosts, which have neither the floor nor its seams.
    central = [site for site in box(inner or seeds, margin=-1) if site in shades]
    votes = np.array([shades[site] for site in inner + seeds + 3 * central])
    flat = contrast(votes[:, CORE], votes[:, BODY]) <= NOISE  # or else its core is a pipe's
    floor = commonest(np.concatenate([votes[flat, CORE], votes[:, BODY], votes[:, CORNER]]))
    is_plain = contrast(votes[: len(inner), :CORNER], floor).max(1) <= NOISE
    plain = {site for site, yes in zip(inner, is_plain, strict=True) if yes}

    within = plain.intersection(central)
    borders = classify_borders(plate, floor, within if len(within) >= FEWEST_CENTRAL else plain)
    rooms = _rooms(plate, borders)
    banks = _outer_banks(plate, borders, rooms, plain, set(inner))
    page = _page(banks, floor) if len(banks) >= FEWEST_BANKS else None
    if page is None and plain:
        page = _gap_as_page(plate, shades, floor, borders, sorted(plain))
    return Ground(plate, shades, floor, borders, rooms, page)


def tolerance(floor: Array, page: Array) -> float:
    """How far a colour may be from the floor's, or the page's, and still be it."""
    return float(np.clip(SAME_SHADE * contrast(floor, page), NOISE / 2, DISTINCT))


def _rooms(plate: Plate, borders: Borders) -> list[set[Cell]]:
    closed = borders.edged | borders.cropped
    open_to = {
        site: [other for other, side in plate.grid.sides(site).items() if side not in closed]
        for site in plate.sites
    }
    parts = patches(plate.sites, open_to.__getitem__)
    return [part for part in parts if all(part.issuperset(open_to[site]) for site in part)]


def _outer_banks(
    plate: Plate, borders: Borders, rooms: list[set[Cell]], plain: set[Cell], inner: set[Cell]
) -> Array:
    """The colours across the edges that part likely cells from what are likely none."""
    seeds = plate.grid.seeds
    alone = {site for room in rooms if len(room) == 1 for site in room}
    inked = _on_strokes(plate, borders)
    inside = plain | ((alone | inked) & seeds)
    not_outside = inside | alone | (inner & (inked | seeds))
    rim = [
        (other, borders.banks[side][int(site < other)])
        for site in sorted(inside)
        for other, side in plate.grid.sides(site).items()
        if other not in not_outside and side in borders.edged
    ]
    shown = plate.inset(plate.places([site for site, _ in rim])) > BANK_SHOWN
    return np.asarray(np.array([bank for _, bank in rim])[shown])


def _on_strokes(plate: Plate, borders: Borders) -> set[Cell]:
    """The sites on a line of one colour. On a bare stretch of page, one colour runs in circles."""
    leads = {
        site: [to for to, side in plate.grid.sides(site).items() if side in borders.inks]
        for site in {site for side in borders.inks for site in side}
    }
    parts = patches(leads, leads.__getitem__)
    lines = (part for part in parts if sum(len(leads[site]) for site in part) < 2 * len(part))
    return {site for side in borders.pipes for site in side}.union(*lines)


def _page(banks: Array, floor: Array) -> Array | None:
    page = commonest(banks)
    is_plain = (contrast(banks, page) <= tolerance(floor, page)).mean() >= PLAIN_PAGE
    return page if is_plain and contrast(page, floor) > NOISE else None


def _gap_as_page(
    plate: Plate, shades: dict[Cell, Array], floor: Array, borders: Borders, plain: list[Cell]
) -> Array | None:
    """A tight crop shows the page only between tiles, and in the holes that those gaps run into."""
    gap = middle(plate.crossings(plain).reshape(-1, 3), 0)
    like_gap = contrast(np.array(list(shades.values())), gap).max(1) < NOISE / 2
    has_hole = any(
        len(borders.lined.intersection(plate.grid.sides(site).values())) <= 1
        and not borders.edged.isdisjoint(plate.grid.sides(site).values())
        for site in compress(shades, like_gap)
    )
    sides = {side for site in plain for side in plate.grid.sides(site).values()}
    tiles_touch = 2 * len(sides & borders.edged) < len(sides)
    return gap if contrast(floor, gap) > NOISE and (has_hole or tiles_touch) else None
