import math

import numpy as np
import pytest

from solver.puzzle import place
from vision.read.grid import fitted
from vision.read.lattice import fit_lattices

PITCH, ORIGIN = 47.3, np.array([211.0, 140.5])


def planted(kind="square", keep=0.9, seed=0, stretch=1, degrees=0, unevenness=0.4):
    """A share of a 12 x 12 lattice's sites, a little off, among 15 spots that lie anywhere."""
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
@pytest.mark.parametrize("keep, radius", [(0.9, 0.46), (0.25, 0.33)], ids=["cells", "nodes"])
@pytest.mark.parametrize("seed", range(3))
def test_a_lattice_is_recovered_among_outliers(kind, keep, radius, seed):
    sites, spots = planted(kind, keep, seed)
    grid = next(fit_lattices(spots, radius * PITCH))[0]
    assert grid.kind == kind
    assert grid.pitch == pytest.approx(PITCH, abs=0.2)
    assert worst_miss(grid, sites) < 1.5


@pytest.mark.parametrize(
    "fault", [{"stretch": 1.5}, {"degrees": 5}, {"degrees": -5}, {"unevenness": 1.8}], ids=str
)
def test_oblong_turned_and_uneven_lattices_are_recovered(fault):
    sites, spots = planted(**fault)
    grid = next(g for g, _ in fit_lattices(spots, 0.45 * PITCH) if g.kind == "square")
    assert grid.pitch == pytest.approx(PITCH * (1 + fault.get("stretch", 1)) / 2, abs=0.3)
    assert worst_miss(grid, sites) < 2


def test_too_few_spots_fit_nothing():
    assert not list(fit_lattices(np.array([[0, 0], [50, 0], [0, 50.0]]), 20))


def test_points_that_all_fall_on_one_site_give_a_finite_grid():
    grid = fitted("square", np.zeros((3, 2)), np.array([[10.0, 10], [12, 10], [11, 13]]))
    assert np.allclose(grid.centres([(0, 0)]), [[11, 11]])
