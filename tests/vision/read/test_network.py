import numpy as np

from vision.read import network
from vision.read.grid import SIDES
from vision.read.network import SCORE_SIZES, Scores, with_more_looks
from vision.read.plate import TILE, tiles


def flawless(plate):
    """Stands in for a network that sees the same, whichever way up the plate is."""
    red = tiles(plate)[..., 0].astype(float)
    tone = red.mean((2, 3))
    borders = np.dstack([tone * np.roll(tone, np.negative(side), (0, 1)) for side in SIDES])
    offsets = np.dstack([np.diff(red, axis=axis).mean((2, 3)) for axis in (2, 3)])
    plain = Scores(*(np.dstack([tone] * size).squeeze() for size in SCORE_SIZES))
    return plain._replace(walls=borders, lines=-borders, warps=2 * borders, offsets=offsets)


def test_every_look_is_turned_back_onto_the_same_sites_and_borders(monkeypatch):
    plate = np.random.default_rng(0).integers(0, 256, (4 * TILE, 5 * TILE, 3), np.uint8)
    monkeypatch.setattr(network, "score_sites", flawless)
    first, mean = flawless(plate), with_more_looks(flawless(plate), plate)
    for name in set(Scores._fields) - {"kinds"}:
        np.testing.assert_allclose(getattr(mean, name), getattr(first, name), atol=1e-9)
