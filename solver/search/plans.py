"""Which searches run for each question, and in what order."""

from collections.abc import Generator, Iterator
from itertools import chain, count, islice
from random import Random

from solver.puzzle import Puzzle, Solution
from solver.search import obstacles
from solver.search.clauses import no_u_turns
from solver.search.exact import exact
from solver.search.graph import Graph, graph_of
from solver.search.links import no_links
from solver.search.matching import saturate
from solver.search.padded import barred_turns, is_plain_square
from solver.search.parity import balanced, check_saturated, chessboard
from solver.search.pausing import Pausing, Search, take_turns, until_first
from solver.search.sat import Clause
from solver.search.shortest import shortest_routes
from solver.search.spread import spread
from solver.search.sweep import STEPS_A_PAUSE, sweep
from solver.search.weave import weave

_SWEEP_STEPS_A_CELL = 60  # about what SAT would cost instead
_MOST_SWEEP_STEPS = 50_000  # beyond one pass over the board; long sweeps rarely end soon


def taut(puzzle: Puzzle) -> Search:
    """One solution of a link puzzle that covers the board with no U-turn, if there is one."""
    if is_plain_square(puzzle) and (yield from _short_sweep(puzzle)):
        return
    graph = yield from _coverable_graph(puzzle)
    if shades := chessboard(graph):
        balanced(graph, shades)
    extra = chain(_barred_turns(puzzle, graph), no_u_turns(graph))
    yield from until_first(exact(graph, cover=True, extra=extra))


def covering(puzzle: Puzzle) -> Search:
    """Every solution that uses every cell, some perhaps twice."""
    if puzzle.game == "link":
        yield from taut(puzzle)
    elif len(puzzle.cells) == 1 and not puzzle.bridges:  # its two ends are one node
        yield Solution((tuple(puzzle.cells),))
        return
    graph = yield from _coverable_graph(puzzle)
    if shades := chessboard(graph):
        graph, shades = balanced(graph, shades)
    links = no_links(graph)
    short = yield from saturate(graph, links)
    if shades:
        check_saturated(graph, short)
    guess = weave(graph, links) if len(graph.ends) == 1 and short is None else _stretched(graph)
    yield from take_turns(exact(graph, cover=True, merge=True), guess, _share(graph))


def joining(puzzle: Puzzle) -> Search:
    """Every way to join the pairs, some perhaps twice."""
    graph = graph_of(puzzle)
    obstacles.check_rim(puzzle)
    obstacles.check_joinable(graph)
    # Any solution can be pulled tight, so if there is none without U-turns there is none at all.
    tight = exact(graph, cover=False, extra=no_u_turns(graph))
    if (yield from until_first(take_turns(tight, _shortest(graph), _share(graph)))):
        tight.close()
        yield from exact(graph, cover=False)


def _short_sweep(puzzle: Puzzle) -> Generator[Solution | None, None, bool]:
    """Sweep while that is likely to beat SAT. Says whether it settled the question."""
    size = len(puzzle.cells)
    steps = min(_SWEEP_STEPS_A_CELL * size, _MOST_SWEEP_STEPS + size)
    for pauses, found in enumerate(sweep(puzzle), 1):
        yield found
        if not found and pauses * STEPS_A_PAUSE > steps:
            return False
    return True


def _coverable_graph(puzzle: Puzzle) -> Pausing[Graph]:
    obstacles.check_rim(puzzle)
    graph = graph_of(puzzle)
    yield
    if puzzle.game == "link" or puzzle.checkpoints:
        obstacles.check_joinable(graph)
    obstacles.check_coverable(graph)
    yield
    return graph


def _barred_turns(puzzle: Puzzle, graph: Graph) -> Iterator[Clause]:
    """Clauses against turns that no taut solution makes. SAT would be slow to learn them itself."""
    if is_plain_square(puzzle):
        node = {cell: i for i, cell in enumerate(graph.cells)}
        for before, turn, after in barred_turns(puzzle):
            edges = graph.edge_numbers[node[turn]]
            yield -edges[node[before]], -edges[node[after]]


def _shortest(graph: Graph) -> Search:
    yield graph.solution((yield from shortest_routes(graph, Random(0))))


def _stretched(graph: Graph) -> Search:
    """Join the pairs, then stretch them over the board. Some routings cannot be, so try others."""

    def attempt(random: Random) -> Search:
        routes = yield from shortest_routes(graph, random)
        links = yield from spread(graph, routes, random)
        yield from weave(graph, links)

    if not graph.open_ends:
        for number in count(1):
            yield from islice(attempt(Random(number)), number * len(graph.cells) // 2)


def _share(graph: Graph) -> int:
    """How many steps a guess takes for each of SAT's, so that both get about the same time."""
    return min(100, 1 + 200_000 // len(graph.adjacent))
