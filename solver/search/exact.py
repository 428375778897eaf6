"""The complete search: every solution of a graph, by SAT."""

from collections.abc import Iterable
from itertools import chain, pairwise

from solver.search.clauses import route_clauses
from solver.search.graph import Graph
from solver.search.links import join, loops_of, merge_loops, no_links, routes_of
from solver.search.sat import Clause, Sat
from solver.search.turns import Search


def exact(
    graph: Graph, *, cover: bool, extra: Iterable[Clause] = (), merge: bool = False
) -> Search:
    """Each solution that also keeps the `extra` clauses, some perhaps twice.

    `merge` splices loops into paths, which is quicker than forbidding them but ignores `extra`.
    """
    sat, variables = Sat(), graph.edge_numbers
    yield from sat.add(chain(extra, route_clauses(graph, cover)))
    while (model := (yield from sat.model())) is not None:
        links = no_links(graph)
        for (a, b), literal in zip(graph.edges, model, strict=False):
            if literal > 0:
                join(links, a, b)
        loops = loops_of(graph, links) if cover else []
        # A path has to pass through each loop's cells, so it must use an edge that leaves them.
        lessons = [
            [edge for a in loop for b, edge in variables[a].items() if b not in loop]
            for loop in map(set, loops)
        ]
        if not loops or (merge and merge_loops(graph, links, loops)):
            routes = routes_of(graph, links)
            yield graph.solution(routes)
            steps = (step for route in routes for step in pairwise(route))
            lessons.append([-variables[a][b] for a, b in steps if max(a, b) < len(graph.cells)])
        yield from sat.add(lessons)
