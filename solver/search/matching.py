"""Links that give every node its degree, loops allowed: a matching problem, so a quick one."""

from solver.search.graph import Edge, Graph
from solver.search.links import Links, cut, join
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
