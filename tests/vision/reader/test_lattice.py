import numpy as np
import pytest

from solver.puzzle import place
from vision.reader.lattice import fit_grids

PITCH, ORIGIN = 47.3, np.array([211.0, 140.5])


def planted(kind, keep, radius, seed):
    """A share of a 12 x 12 lattice's sites, a little off, among 15 spots that lie anywhere."""
    rng = np.random.default_rng(seed)
    sites = np.array([place((r, c), kind) for r in range(12) for c in range(12)]) * PITCH + ORIGIN
    points = sites[rng.random(len(sites)) < keep]
    points = np.concatenate(
        [points + rng.normal(0, 0.4, points.shape), rng.uniform(0, 1500, (15, 2))]
    )
    return sites, np.column_stack([points, np.full(len(points), radius * PITCH)])


@pytest.mark.parametrize("kind", ["square", "hex-odd-cols-down", "hex-odd-rows-right"])
@pytest.mark.parametrize("keep, radius", [(0.9, 0.46), (0.25, 0.33)], ids=["cells", "nodes"])
@pytest.mark.parametrize("seed", range(3))
def test_a_lattice_is_recovered_among_outliers(kind, keep, radius, seed):
    sites, spots = planted(kind, keep, radius, seed)
    grid = fit_grids([spots])[0]
    fitted = np.array([grid.centre((r, c)) for r in range(-20, 20) for c in range(-20, 20)])
    assert grid.kind == kind
    assert grid.pitch == pytest.approx(PITCH, abs=0.2)
    assert np.linalg.norm(sites[:, None] - fitted, axis=2).min(1).max() < 1.5


def test_too_few_spots_fit_nothing():
    assert fit_grids([np.array([[0, 0, 20], [50, 0, 20], [0, 50, 20.0]])]) == []
