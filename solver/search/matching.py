"""Links that give every node its degree, loops allowed: a matching problem, so a quick one."""

from dataclasses import replace

from solver.search.graph import Edge, Graph
from solver.search.links import Links, cut, join
from solver.search.parity import Shades
from solver.search.pausing import Pausing


def saturate(graph: Graph, links: Links) -> Pausing[int | None]:
    """Fill the empty `links`, or return a node left short. On a chessboard, that is a proof."""
    degrees, size = graph.degrees, len(graph.cells)
    for a, b in graph.edges:
        if b < size and len(links[a]) < degrees[a] and len(links[b]) < degrees[b]:
            join(links, a, b)
    for node in range(len(links)):
        if len(links[node]) < degrees[node]:
            if not mend(graph.adjacent, degrees, links, node):
                return node
            yield
    return None


def mend(
    adjacent: list[list[int]], degrees: list[int], links: Links, node: int, keep: Edge = (-1, -1)
) -> bool:
    """Bring `node` up to its degree without cutting `keep` or leaving another node worse off."""
    while len(links[node]) < degrees[node]:
        if not _augment(adjacent, degrees, links, node, keep):
            return False
    return True


def _augment(
    adjacent: list[list[int]], degrees: list[int], links: Links, source: int, keep: Edge
) -> bool:
    """Find the shortest trail that joins and cuts in turn up to another node that is short."""
    came: dict[int, tuple[int, int] | None] = {source: None}
    queue = [source]
    for a in queue:
        for b in adjacent[a]:
            if b in links[a]:
                continue
            if len(links[b]) + (b == source) < degrees[b] and _flip(links, came, a, b):
                return True
            for c in links[b]:
                if c not in came and not (b in keep and c in keep):
                    came[c] = a, b
                    queue.append(c)
    return False


def _flip(links: Links, came: dict[int, tuple[int, int] | None], a: int, b: int) -> bool:
    joins, cuts = [(a, b)], []
    while step := came[a]:
        cuts.append((step[1], a))
        joins.append(step)
        a = step[0]
    if len(set(map(frozenset, joins + cuts))) < len(joins + cuts):
        return False  # round an odd cycle, a trail can come back over its own edge
    for edge in cuts:
        cut(links, *edge)
    for edge in joins:
        join(links, *edge)
    return True


def without_useless_edges(graph: Graph, links: Links, shades: Shades) -> Graph:
    """Drop each edge that no saturated links can use, given one set of them.

    Any other set differs from `links` by cycles that join and cut in turn. Point the links from
    one shade and the other edges from the other, and those are the directed cycles.
    """
    forward, backward = (
        [
            [b for b in others if (b in links[a]) == (shades[a] == shade)]
            for a, others in enumerate(graph.adjacent)
        ]
        for shade in (1, -1)
    )
    component = _strong_components(forward, backward)
    adjacent = [
        [b for b in others if component[a] == component[b] or b in links[a]]
        for a, others in enumerate(graph.adjacent)
    ]
    return replace(graph, adjacent=adjacent)


def _strong_components(forward: list[list[int]], backward: list[list[int]]) -> list[int]:
    """Kosaraju's algorithm. Importing a graph library would take longer than the whole solve."""
    finished: list[int] = []
    seen = [False] * len(forward)
    stack = [(-1, iter(range(len(forward))))]
    while stack:
        for other in stack[-1][1]:
            if not seen[other]:
                seen[other] = True
                stack.append((other, iter(forward[other])))
                break
        else:
            finished.append(stack.pop()[0])
    component = [-1] * len(forward)
    for root in reversed(finished[:-1]):
        if component[root] < 0:
            component[root] = root
            queue = [root]
            for node in queue:
                for other in backward[node]:
                    if component[other] < 0:
                        component[other] = root
                        queue.append(other)
    return component
