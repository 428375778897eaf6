"""Stage 6 of link: pair the nodes by colour, with no palette."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

import numpy as np

from vision.reader.colours import Array, lab

Pairing = list[tuple[int, int]]

SAME_COLOUR = 16.0  # ΔE: the most that compression or a glow parts two twins
CLOSE_CALL = 4.0  # ΔE: a pairing that is worse by less than this for each pair is a rival
MOST_RIVALS = 16


def distances(colours: Array) -> Array:
    """ΔE between all colours. As in CIE94, a given difference counts less in vivid ones."""
    light, a, b = lab(colours).T
    chroma = np.hypot(a, b)
    mean = (chroma[:, None] + chroma) / 2
    d_chroma = (chroma[:, None] - chroma) ** 2
    d_hue = np.maximum(0, (a[:, None] - a) ** 2 + (b[:, None] - b) ** 2 - d_chroma)
    squared = (light[:, None] - light) ** 2 + d_chroma / (1 + 0.02 * mean) ** 2 + d_hue / (1 + 0.007 * mean) ** 2
    apart = np.sqrt(squared)
    np.fill_diagonal(apart, np.inf)
    return np.asarray(apart)


def nearest_pairs(apart: Array) -> Pairing:
    """Pair the closest two, then the closest of the rest, while they are the same colour."""
    pairs: Pairing = []
    taken: set[int] = set()
    close = np.argwhere(np.triu(apart <= SAME_COLOUR))
    for i, j in close[np.argsort(apart[tuple(close.T)], kind="stable")].tolist():
        if i not in taken and j not in taken:
            pairs.append((i, j))
            taken |= {i, j}
    return pairs


def rival_pairings(apart: Array, pairs: Pairing) -> list[Pairing] | None:
    """`pairs` and every pairing that the colours allow nearly as well; None if they are many."""
    nearest = apart.min(1)
    # Noise shows in how far twins are apart, and a clean picture can part closer colours.
    margin = min(CLOSE_CALL, 1 + 2 * max(float(apart[pair]) for pair in pairs))
    partner = np.zeros(len(apart))
    for i, j in pairs:
        partner[[i, j]] = apart[i, j]
    allowed = apart <= np.maximum(partner[:, None], partner) + margin
    nodes = sorted((node for pair in pairs for node in pair), key=lambda i: allowed[i].sum())
    rivals = list(islice(_matchings(nodes, allowed), MOST_RIVALS + 1))
    return rivals if len(rivals) <= MOST_RIVALS else None


def _matchings(nodes: list[int], allowed: Array) -> Iterator[Pairing]:
    if not nodes:
        yield []
        return
    first, *rest = nodes
    for other in rest:
        if allowed[first, other]:
            for pairs in _matchings([node for node in rest if node != other], allowed):
                yield [(first, other), *pairs]
