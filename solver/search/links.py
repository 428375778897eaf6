"""A drawing in progress: for each node, the nodes that it is linked to.

When every node has its degree, the links form the routes and perhaps some closed loops.
"""

from solver.search.graph import Graph, Route

Links = list[tuple[int, ...]]  # tuples, so that a shallow copy can undo a move


def no_links(graph: Graph) -> Links:
    return [()] * len(graph.adjacent)


def join(links: Links, a: int, b: int) -> None:
    links[a] += (b,)
    links[b] += (a,)


def cut(links: Links, a: int, b: int) -> None:
    links[a] = links[a][1:] if links[a][0] == b else links[a][:1]
    links[b] = links[b][1:] if links[b][0] == a else links[b][:1]


def follow(links: Links, first: int) -> Route:
    """The route that starts at `first`, or the loop through it."""
    route = [first]
    before, node = first, links[first][0]
    while node != first:
        route.append(node)
        if len(links[node]) == 1:
            break
        a, b = links[node]
        before, node = node, b if a == before else a
    return route


def routes_of(graph: Graph, links: Links) -> list[Route]:
    return [follow(links, first) for first, _ in graph.ends]


def joins_the_pairs(graph: Graph, links: Links) -> bool:
    """Whether each route leads to its own other end. A single route has no wrong end to reach."""
    return len(graph.ends) == 1 or all(follow(links, a)[-1] == b for a, b in graph.ends)


def loops_of(graph: Graph, links: Links) -> list[Route]:
    seen = {node for ends in graph.ends for end in ends for node in follow(links, end)}
    loops = []
    for node in range(len(links)):
        if node not in seen:
            loops.append(follow(links, node))
            seen.update(loops[-1])
    return loops


def merge_loops(graph: Graph, links: Links, loops: list[Route]) -> bool:
    """Splice loops into whatever runs beside them. Says whether that leaves none."""
    piece = [-1] * len(links)  # the routes are all one piece, so that no two are spliced
    for number, loop in enumerate(loops):
        for node in loop:
            piece[node] = number
    members = dict(enumerate(map(list, loops)))
    for number in sorted(members, key=lambda number: len(members[number])):
        other = _splice(graph, links, members[number], piece)
        if other is not None:
            nodes = members.pop(number)
            for node in nodes:
                piece[node] = other
            members.get(other, []).extend(nodes)
    return not members


def _splice(graph: Graph, links: Links, loop: list[int], piece: list[int]) -> int | None:
    """Swap a link of `loop` and a parallel one of another piece for the two between them."""
    for a in loop:
        for c in graph.adjacent[a]:
            if piece[c] == piece[a]:
                continue
            for b in links[a]:
                for d in links[c]:
                    if d in graph.adjacent[b]:
                        cut(links, a, b)
                        cut(links, c, d)
                        join(links, a, c)
                        join(links, b, d)
                        return piece[c]
    return None
