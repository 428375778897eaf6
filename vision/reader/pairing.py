"""Pairs link's nodes by colour, with no palette."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

import numpy as np

from vision.reader.colours import Array
from vision.reader.level import NotALevelError, UnsureError
from vision.reader.nodes import Node

Pairing = list[tuple[Node, Node]]

FEWEST_PAIRS = 2
SAME_COLOUR = 16.0  # ΔE: the most that compression or a glow parts two twins
CLOSE_CALL = 4.0  # ΔE: a partner that is no further off than this beyond the best is a rival
MOST_RIVALS = 16  # pairings: each costs a solve
MOST_ALIKE = 6  # nodes of one colour: more have too many pairings even to count

# sRGB to XYZ, with each row scaled so that white is 1.
_TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


def pair_nodes(nodes: list[Node]) -> list[Pairing]:
    """Every pairing that the colours allow, each in reading order. Nearly always there is one."""
    if len(nodes) < 2 * FEWEST_PAIRS:
        raise NotALevelError
    nodes = sorted(nodes, key=lambda node: node.cell)
    apart = _distances(np.array([node.colour for node in nodes]))
    if 2 * (apart < CLOSE_CALL).sum(1).max() > len(nodes):
        raise NotALevelError  # tiles of one colour
    twin = _twin_distances(apart)
    lone = int(np.isinf(twin).sum())
    if len(nodes) - lone < 2 * max(FEWEST_PAIRS, lone):
        raise NotALevelError
    if lone:
        raise UnsureError(f"{lone} of its {len(nodes)} nodes had no twin of the same colour")

    # Noise shows in how far twins are apart, and a clean picture can part closer colours.
    margin = min(CLOSE_CALL, 1 + 2 * twin.max())
    allowed = apart <= np.maximum(twin[:, None], twin) + margin
    rivals = []
    if allowed.sum(1).max() < MOST_ALIKE:
        order = np.argsort(allowed.sum(1), kind="stable").tolist()
        rivals = list(islice(_matchings(order, allowed), MOST_RIVALS + 1))
    if not 0 < len(rivals) <= MOST_RIVALS:
        raise UnsureError("too many of its nodes look alike")
    return [[(nodes[i], nodes[j]) for i, j in sorted(rival)] for rival in rivals]


def _distances(colours: Array) -> Array:
    """ΔE between all colours. As in CIE94, a given difference counts less in vivid ones."""
    light, a, b = _lab(colours)
    chroma = np.hypot(a, b)
    vivid = (chroma[:, None] + chroma) / 2
    d_light, d_a, d_b, d_chroma = ((v[:, None] - v) ** 2 for v in (light, a, b, chroma))
    d_hue = np.maximum(0, d_a + d_b - d_chroma)
    apart = np.sqrt(d_light + d_chroma / (1 + 0.02 * vivid) ** 2 + d_hue / (1 + 0.007 * vivid) ** 2)
    np.fill_diagonal(apart, np.inf)
    return np.asarray(apart)


def _lab(colours: Array) -> tuple[Array, Array, Array]:
    """CIE Lab. For a few colours, OpenCV's tables and scikit-image's import each cost 0.1 s."""
    shares = colours / 255
    xyz = np.where(shares > 0.04045, ((shares + 0.055) / 1.055) ** 2.4, shares / 12.92) @ _TO_XYZ.T
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def _twin_distances(apart: Array) -> Array:
    """Each node's distance to its twin, pairing the closest first; infinite if it has none."""
    twin = np.full(len(apart), np.inf)
    close = np.argwhere(np.triu(apart <= SAME_COLOUR))
    for i, j in close[np.argsort(apart[tuple(close.T)], kind="stable")].tolist():
        if twin[i] == twin[j] == np.inf:
            twin[i] = twin[j] = apart[i, j]
    return twin


def _matchings(nodes: list[int], allowed: Array) -> Iterator[list[tuple[int, int]]]:
    if not nodes:
        yield []
        return
    if not allowed[np.ix_(nodes, nodes)].any(1).all():
        return
    first, *rest = nodes
    for other in rest:
        if allowed[first, other]:
            for pairs in _matchings([node for node in rest if node != other], allowed):
                yield [(min(first, other), max(first, other)), *pairs]
