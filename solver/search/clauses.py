"""A graph's rules as SAT clauses.

An edge's number is the variable that says it is used. The clauses give each node its degree and
each route one colour. To stay few, they allow loops, and pairs beyond the 64th share colours.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, count
from operator import neg

from solver.search.graph import Graph
from solver.search.sat import Clause

_MOST_EDGES_TO_COMBINE = 8
_MOST_COLOUR_BITS = 6


def route_clauses(graph: Graph, cover: bool) -> Iterator[Clause]:
    size = len(graph.adjacent)
    bits = min((len(graph.ends) - 1).bit_length(), _MOST_COLOUR_BITS)
    first = len(graph.edges) + 1
    fresh = count(first + bits * size)
    for edges, degree in zip(graph.edge_numbers, graph.degrees, strict=True):
        yield from _degree(list(edges.values()), degree, cover, fresh)
    for bit in range(bits):
        yield from _colour_bit(graph, bit, first + bit * size)


def no_u_turns(graph: Graph) -> Iterator[Clause]:
    """No path takes two or three steps between cells that are one step apart."""
    variables = graph.edge_numbers
    for a, b in graph.edges:
        from_a, from_b = variables[a], variables[b]
        for c, ac in from_a.items():
            if c in from_b:
                yield -ac, -from_b[c]
            if c != b:
                for d in variables[c]:
                    if d in from_b and d != a:
                        yield -ac, -from_a[b], -from_b[d]


def _degree(edges: list[int], degree: int, cover: bool, fresh: Iterator[int]) -> Iterator[Clause]:
    at_least: Iterator[Clause]
    if cover or degree == 1:
        at_least = combinations(edges, max(len(edges) - degree + 1, 0))
    else:  # a path that enters must leave
        at_least = ([-e if e == entry else e for e in edges] for entry in edges)
    if len(edges) > _MOST_EDGES_TO_COMBINE:
        return chain(at_least, _at_most(edges, degree, fresh))
    return chain(at_least, combinations(map(neg, edges), degree + 1))


def _at_most(edges: Sequence[int], most: int, fresh: Iterator[int]) -> Iterator[Clause]:
    """A sequential counter. pysat's encoders would take Ctrl-C away from Python."""
    before: list[int] = []  # before[k]: more than k of the earlier edges are used
    for edge in edges:
        after = [next(fresh) for _ in range(most)]
        yield -edge, after[0]
        for k, reached in enumerate(before):
            yield -reached, after[k]
            yield -edge, -reached, *after[k + 1 : k + 2]
        before = after


def _colour_bit(graph: Graph, bit: int, first: int) -> Iterator[Clause]:
    """Each node has one bit of its route's number, and a used edge carries it across."""
    for number, ends in enumerate(graph.ends):
        for node in ends:
            yield (first + node if number >> bit & 1 else -first - node,)
    for edge, (a, b) in enumerate(graph.edges, 1):
        yield -edge, first + a, -first - b
        yield -edge, -first - a, first + b
