import math

import cv2
import numpy as np
import pytest

from fixtures.reader_trials import link
from solver.puzzle import place
from vision.read.grid import fitted
from vision.read.lattice import fit_lattices, propose_lattices

PITCH, ORIGIN = 47.3, np.array([211.0, 140.5])


def planted(kind="square", keep=0.9, seed=0, stretch=1, degrees=0, unevenness=0.4):
    """A share of a 12 x 12 lattice's sites, a little off, and then 15 points that lie anywhere."""
    rng, turn = np.random.default_rng(seed), math.radians(degrees)
    rotation = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
    places = np.array([place((r, c), kind) for r in range(12) for c in range(12)])
    sites = places * (PITCH * stretch, PITCH) @ rotation + ORIGIN
    points = sites[rng.random(len(sites)) < keep]
    points = points + rng.normal(0, unevenness, points.shape)
    return sites, np.concatenate([points, rng.uniform(0, 1500, (15, 2))])


def worst_miss(grid, sites):
    return np.linalg.norm(grid.centres(np.rint(grid.sites_at(sites))) - sites, axis=1).max()


@pytest.mark.parametrize("kind", ["square", "hex-odd-cols-down", "hex-odd-rows-right"])
@pytest.mark.parametrize("keep", [0.9, 0.6])
@pytest.mark.parametrize("seed", range(3))
def test_a_lattice_is_recovered_among_outliers(kind, keep, seed):
    sites, points = planted(kind, keep, seed)
    grid = fit_lattices(points)[0].grid
    assert grid.kind == kind
    assert grid.pitch == pytest.approx(PITCH, abs=0.2)
    assert worst_miss(grid, sites) < 1.5


@pytest.mark.parametrize(
    "fault", [{"stretch": 1.5}, {"degrees": 40}, {"degrees": -5}, {"unevenness": 1.8}], ids=str
)
def test_oblong_turned_and_uneven_lattices_are_recovered_upright(fault):
    sites, points = planted(**fault)
    grid = fit_lattices(points)[0].grid
    assert grid.kind == "square"
    assert grid.pitches == pytest.approx([PITCH * fault.get("stretch", 1), PITCH], abs=0.3)
    assert math.degrees(math.atan2(*grid.steps[::-1, 0])) == pytest.approx(
        fault.get("degrees", 0), abs=1
    )
    assert worst_miss(grid, sites) < 2


def test_boards_with_a_gap_between_them_are_two_lattices_and_the_larger_is_first():
    small, large = np.argwhere(np.ones((3, 4))), np.argwhere(np.ones((5, 5))) + np.array([4, 0])
    found = fit_lattices(PITCH * np.concatenate([small, large]))
    assert [(len(each.seeds), each.centres) for each in found] == [(25, 37), (12, 37)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rows, columns", [(0, 0), (1, 1), (2, 3), (1, 12)])
def test_too_few_points_or_a_single_row_fit_nothing(rows, columns):
    assert not fit_lattices(PITCH * np.argwhere(np.ones((rows, columns))))


def test_a_point_that_comes_twice_is_not_its_own_neighbour():
    points = PITCH * np.argwhere(np.ones((4, 4))).repeat(2, 0)
    assert [each.grid.pitch for each in fit_lattices(points)] == [pytest.approx(PITCH)]


@pytest.mark.parametrize("pitch", [12, 17, 23, 25, 47, 49, 130, 400])
def test_cells_of_any_size_are_found_at_their_centres(pitch):
    shot = link()
    scale = pitch / shot.reading.pitch
    pixels = cv2.resize(shot.pixels, None, None, scale, scale, cv2.INTER_AREA)
    first = next(propose_lattices(pixels))
    centres = np.array(list(shot.reading.centres.values())) * scale - 0.5
    assert first.grid.pitch == pytest.approx(pitch, rel=0.02)
    assert worst_miss(first.grid, centres) < 0.08 * pitch


@pytest.mark.parametrize("shape", [(1, 1), (3, 30_000), (900, 2), (400, 400)])
def test_a_blank_picture_of_any_shape_has_no_lattice(shape):
    assert not list(propose_lattices(np.full((*shape, 3), 200, np.uint8)))


def test_points_that_all_fall_on_one_site_give_a_finite_grid():
    grid = fitted("square", np.zeros((3, 2)), np.array([[10.0, 10], [12, 10], [11, 13]]))
    assert np.allclose(grid.centres([(0, 0)]), [[11, 11]])


@pytest.mark.filterwarnings("error")
def test_sites_on_one_diagonal_give_no_slant():
    sites = np.array([[0, 1], [-1, 2], [1, 0], [1, 0], [-1, 2]])
    points = np.array([[18.0, 0], [40, -20], [1, 18], [4, 19], [41, -17]])
    assert not fitted("square", sites, points).is_slanted
