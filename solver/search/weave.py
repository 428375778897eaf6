"""A quick guess at a covering solution: rearrange saturated links until no loop is left."""

from random import Random

from solver.search.graph import Graph, Route
from solver.search.links import Links, cut, join, loops_of, merge_loops, routes_of
from solver.search.matching import augment
from solver.search.turns import Search


def weave(graph: Graph, links: Links) -> Search:
    """Ends only with a solution."""
    random = Random(0)
    while not merge_loops(graph, links, loops_of(graph, links)):
        for loop in loops_of(graph, links):
            _open(graph, links, loop, random)
            yield None
    yield graph.solution(routes_of(graph, links))


def _open(graph: Graph, links: Links, loop: Route, random: Random) -> None:
    """Force in an edge that leaves `loop`, and mend the two links that it displaces."""
    inside = set(loop)
    a, b = random.choice([(a, b) for a in loop for b in graph.adjacent[a] if b not in inside])
    if b in links[a]:
        return
    displaced = [(node, random.choice(links[node])) for node in (a, b)]
    for edge in displaced:
        cut(links, *edge)
    join(links, a, b)
    if not augment(graph, links, displaced[0][1], keep=(a, b)):
        cut(links, a, b)
        for edge in displaced:
            join(links, *edge)
