"""A quick guess at joining the pairs: shortest ways that learn to avoid each other."""

from heapq import heappop, heappush
from math import isqrt
from random import Random

from solver.search.graph import Graph, Route
from solver.search.pausing import Pausing

_TOLL = 4  # what a node costs more, in steps, for each round in which it was shared


def shortest_routes(graph: Graph, random: Random) -> Pausing[list[Route]]:
    """Reroute pairs that share a node until none does. May go on for ever.

    Every pair must have some way; see `check_joinable`.
    """
    toll = [1] * len(graph.adjacent)
    users = [0] * len(graph.adjacent)
    routes: list[Route] = [[] for _ in graph.ends]
    stale = list(range(len(routes)))
    while stale:
        random.shuffle(stale)
        for number in stale:
            for node in routes[number]:
                users[node] -= 1
            routes[number] = _cheapest(graph, graph.ends[number], toll, users)
            for node in routes[number]:
                users[node] += 1
            yield
        stale = [n for n, route in enumerate(routes) if any(users[node] > 1 for node in route)]
        toll = [paid + _TOLL * (crowd > 1) for paid, crowd in zip(toll, users, strict=True)]
    return routes


def _cheapest(graph: Graph, ends: tuple[int, int], toll: list[int], users: list[int]) -> Route:
    first, second = ends
    crossing = isqrt(len(users))  # as dear as a detour across the board
    came = {second: second}
    heap = [(0, second)]
    while first not in came:
        cost, node = heappop(heap)
        for other in graph.adjacent[node]:
            if other not in came and (graph.degrees[other] == 2 or other == first):
                came[other] = node
                heappush(heap, (cost + toll[other] * (1 + crossing * users[other]), other))
    route = [first]
    while route[-1] != second:
        route.append(came[route[-1]])
    return route
