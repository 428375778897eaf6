"""A quick guess at joining the pairs: shortest ways, one pair after another."""

from heapq import heappop, heappush
from math import isqrt
from random import Random

from solver.search.graph import Graph, Route
from solver.search.turns import Work

_FIRST_CROWDING = 4  # what sharing a node costs, in steps
_TOLL = 4  # what a node costs more for each round in which it was shared


def shortest_routes(graph: Graph, random: Random) -> Work[list[Route]]:
    """Reroute pairs that share a node, at a price that rises each round. May go on for ever.

    Every pair must have some way; see `check_joinable`.
    """
    toll = [1] * len(graph.adjacent)
    users = [0] * len(graph.adjacent)
    routes: list[Route] = [[] for _ in graph.ends]
    stale, crowding = list(range(len(routes))), _FIRST_CROWDING
    while stale:
        random.shuffle(stale)
        for number in stale:
            for node in routes[number]:
                users[node] -= 1
            routes[number] = _cheapest(graph, graph.ends[number], toll, users, crowding)
            for node in routes[number]:
                users[node] += 1
            yield
        stale = [n for n, route in enumerate(routes) if any(users[node] > 1 for node in route)]
        toll = [paid + _TOLL * (crowd > 1) for paid, crowd in zip(toll, users, strict=True)]
        crowding = min(crowding * 3 // 2, isqrt(len(users)) + _FIRST_CROWDING)
    return routes


def _cheapest(
    graph: Graph, ends: tuple[int, int], toll: list[int], users: list[int], crowding: int
) -> Route:
    first, second = ends
    came = {second: second}
    heap = [(0, second)]
    while first not in came:
        cost, node = heappop(heap)
        for other in graph.adjacent[node]:
            if other not in came and (graph.degrees[other] == 2 or other == first):
                came[other] = node
                heappush(heap, (cost + toll[other] * (1 + crowding * users[other]), other))
    route = [first]
    while route[-1] != second:
        route.append(came[route[-1]])
    return route
