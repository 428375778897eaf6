"""Which searches run for each question, and in what order."""

from itertools import chain

from solver.puzzle import Puzzle, Solution
from solver.search.clauses import edge_variables, no_u_turns
from solver.search.exact import exact
from solver.search.graph import Graph, graph_of
from solver.search.links import Links, loops_of, merge_loops, routes_of
from solver.search.matching import saturate, without_useless_edges
from solver.search.obstacles import check_coverable, check_joinable, check_pockets
from solver.search.parity import balanced, chessboard
from solver.search.sheet import barred_turns, fits_sheet
from solver.search.shortest import shortest_routes
from solver.search.sweep import STEPS_A_PAUSE, sweep
from solver.search.turns import ObstacleError, Search, take_turns, until_first
from solver.search.weave import weave

_SWEEP_STEPS_A_CELL = 60


def taut(puzzle: Puzzle) -> Search:
    """One covering solution of a link puzzle that has no U-turns, if there is one."""
    if fits_sheet(puzzle):
        for pauses, found in enumerate(sweep(puzzle), 1):
            yield found
            if not found and pauses * STEPS_A_PAUSE > _SWEEP_STEPS_A_CELL * len(puzzle.cells):
                break
        else:
            return
    graph = graph_of(puzzle)
    variables = edge_variables(graph)
    extra = no_u_turns(graph, variables)
    if fits_sheet(puzzle):
        node = {cell: i for i, cell in enumerate(graph.cells)}
        barred = (
            (-variables[node[v]][node[a]], -variables[node[v]][node[b]])
            for a, v, b in barred_turns(puzzle)
        )
        extra = chain(barred, extra)
    yield from until_first(exact(graph, variables, cover=True, extra=extra, merge=False))


def covering(puzzle: Puzzle) -> Search:
    """Every solution that uses every cell, some perhaps twice."""
    if puzzle.game == "link":
        yield from taut(puzzle)
    elif len(puzzle.cells) == 1 and not puzzle.bridges:
        yield Solution((tuple(puzzle.cells),))
        return
    graph = graph_of(puzzle)
    if puzzle.game == "link":
        check_joinable(graph)
    check_coverable(graph)
    yield None
    if shades := chessboard(graph):
        graph, shades = balanced(graph, shades)
    links: Links = [[] for _ in graph.adjacent]
    short = yield from saturate(graph, links)
    if shades and short is not None:
        raise ObstacleError("parity")
    if shades:
        graph = without_useless_edges(graph, links, shades)
        yield None
        check_pockets(graph)
    complete = _exact(graph, cover=True)
    if short is None and len(graph.ends) == 1:
        complete = take_turns(complete, weave(graph, links))
    yield from complete


def _exact(graph, cover):
    yield from exact(graph, edge_variables(graph), cover=cover, merge=True)


def joining(puzzle: Puzzle) -> Search:
    """Every way to join the pairs, some perhaps twice."""
    graph = graph_of(puzzle)
    check_joinable(graph)
    variables = edge_variables(graph)
    # Any solution can be pulled tight, so if there is none without U-turns there is none at all.
    tight = exact(graph, variables, cover=False, extra=no_u_turns(graph, variables), merge=False)
    found = None
    for found in until_first(take_turns(tight, _shortest(graph))):
        yield found
    if found:
        yield from exact(graph, variables, cover=False, merge=False)


def _shortest(graph: Graph) -> Search:
    yield graph.solution((yield from shortest_routes(graph)))
