"""A quick guess at stretching joined pairs over the nodes that they leave empty."""

from itertools import pairwise
from random import Random

from solver.search.graph import Graph, Route
from solver.search.links import Links, cut, join, joins_the_pairs, no_links
from solver.search.matching import mend
from solver.search.pausing import Pausing

# A gap is a node that no route uses yet. It moves by an even number of steps, which keeps it on
# the same colour of the chessboard.
_REACHES = 2, 2, 4, 6
# The chance of trying to fill two near gaps at once. Otherwise one moves, in case they cannot be.
_EAGERNESS = 0.7


def spread(graph: Graph, routes: list[Route], random: Random) -> Pausing[Links]:
    """Saturated links that join the pairs, loops allowed. May go on for ever."""
    links = no_links(graph)
    steps = [step for route in routes for step in pairwise(route)]
    for step in steps:
        join(links, *step)
    _bulge(graph, links, steps)
    # Scattered gaps are left. Each move fills two of them, or takes one nearer to another.
    adjacent = [random.sample(others, len(others)) for others in graph.adjacent]
    degrees = list(map(len, links))
    gaps = [node for node, degree in enumerate(degrees) if not degree]
    while gaps:
        yield
        gap = random.choice(gaps)
        other = _partner(graph, degrees, gap, random)
        if graph.degrees[other] == 1:
            continue
        random.shuffle(adjacent[gap])
        trial, wanted = links.copy(), degrees.copy()
        wanted[other], wanted[gap] = 2 - degrees[other], 2
        for node in links[other]:
            cut(trial, other, node)
        short = gap, other, *links[other]
        if all(mend(adjacent, wanted, trial, n) for n in short) and joins_the_pairs(graph, trial):
            links, degrees = trial, wanted
            gaps = [node for node in sorted({*gaps, other}) if not degrees[node]]
    return links


def _bulge(graph: Graph, links: Links, steps: list[tuple[int, int]]) -> None:
    """Send each step on a detour through two empty nodes beside it, and those steps likewise."""
    for a, b in steps:
        beside = (
            (c, d)
            for c in graph.adjacent[a]
            for d in graph.adjacent[b]
            if not links[c] and not links[d] and d in graph.adjacent[c]
        )
        if detour := next(beside, None):
            cut(links, a, b)
            for step in pairwise((a, *detour, b)):
                join(links, *step)
                steps.append(step)


def _partner(graph: Graph, degrees: list[int], gap: int, random: Random) -> int:
    """A near gap to fill together with `gap`, or else a node to empty in its place."""
    way = _way_to_gap(graph, degrees, gap)
    reach = random.choice(_REACHES)
    if 1 < len(way) <= reach + 2 and random.random() < _EAGERNESS:
        return way[-1]
    along = min(random.randint(0, reach), len(way) - 1)
    node = way[along]
    for _ in range(reach - along):
        node = random.choice(graph.adjacent[node])
    return node


def _way_to_gap(graph: Graph, degrees: list[int], gap: int) -> Route:
    """The shortest way to a gap an odd number of steps away: on a chessboard, no other helps."""
    came = {gap: gap}
    queue = [(gap, False)]
    for node, odd in queue:
        if odd and not degrees[node]:
            way = [node]
            while way[-1] != gap:
                way.append(came[way[-1]])
            return way[::-1]
        for other in graph.adjacent[node]:
            if other not in came:
                came[other] = node
                queue.append((other, not odd))
    return [gap]
