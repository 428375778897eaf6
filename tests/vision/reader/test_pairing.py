import numpy as np
import pytest
from skimage.color import rgb2lab

from vision.reader.level import NotALevelError, UnsureError
from vision.reader.nodes import Node
from vision.reader.pairing import _lab, pair_nodes

RED, BLUE, GREEN, GREY = (250, 30, 30), (30, 60, 250), (20, 160, 40), (128, 128, 128)


def pairings(*colours):
    nodes = [Node((0, i), colour, 200, False, False) for i, colour in enumerate(colours)]
    return [[(a.cell[1], b.cell[1]) for a, b in pairing] for pairing in pair_nodes(nodes)]


def test_twins_are_paired_through_noise():
    assert pairings(RED, BLUE, (244, 36, 27), GREY, (33, 55, 246), (131, 126, 130)) == [
        [(0, 2), (1, 4), (3, 5)]
    ]


def test_four_nodes_of_one_colour_give_all_three_rivals():
    found = pairings(RED, RED, RED, RED, BLUE, BLUE, GREEN, GREEN)
    assert sorted(pairing[:2] for pairing in found) == [
        [(0, 1), (2, 3)],
        [(0, 2), (1, 3)],
        [(0, 3), (1, 2)],
    ]


def test_a_node_without_a_twin_is_a_doubt():
    with pytest.raises(UnsureError, match="1 of its 5 nodes"):
        pairings(RED, RED, BLUE, BLUE, GREEN)


@pytest.mark.parametrize("colours", [[RED] * 20, [RED, BLUE, GREEN, GREY], [RED, RED]])
def test_tiles_and_icons_are_not_a_level(colours):
    with pytest.raises(NotALevelError):
        pairings(*colours)


def test_lab_agrees_with_scikit_image():
    colours = np.random.default_rng(0).integers(0, 256, (200, 3))
    assert np.transpose(_lab(colours)) == pytest.approx(rgb2lab(colours / 255), abs=0.5)
