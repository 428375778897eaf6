"""A quick guess at a covering solution: rearrange saturated links until no loop is left."""

from random import Random

from solver.search.graph import Graph, Route
from solver.search.links import Links, cut, join, joins_the_pairs, loops_of, merge_loops, routes_of
from solver.search.matching import mend
from solver.search.pausing import Search


def weave(graph: Graph, links: Links) -> Search:
    """Starts from saturated links that join the pairs. May go on for ever."""
    random = Random(0)
    while not merge_loops(graph, links, loops_of(graph, links)):
        for loop in loops_of(graph, links):
            trial = links.copy()
            if _open(graph, trial, loop, random) and joins_the_pairs(graph, trial):
                links = trial
            yield None
    yield graph.solution(routes_of(graph, links))


def _open(graph: Graph, links: Links, loop: Route, random: Random) -> bool:
    """Force in an edge that leaves `loop`, and mend the two links that it displaces."""
    inside = set(loop)
    a, b = random.choice([(a, b) for a in loop for b in graph.adjacent[a] if b not in inside])
    if b in links[a]:
        return False
    loose = random.choice(links[a])
    cut(links, a, loose)
    cut(links, b, random.choice(links[b]))
    join(links, a, b)
    return mend(graph.adjacent, graph.degrees, links, loose, keep=(a, b))
