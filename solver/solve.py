"""Verdicts on puzzles."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from pysat.card import CardEnc
from pysat.solvers import Glucose3

from solver.graph import Graph, graph_of
from solver.puzzle import Puzzle, Solution
from solver.rules import broken_rule

DEFAULT_TIMEOUT = 30.0


@dataclass(frozen=True)
class Verdict:
    status: Literal["solved", "unsolvable", "timeout"]
    solution: Solution | None
    message: str


def solve(puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT) -> Verdict:
    if puzzle.game == "link" and (verdict := solve_taut(puzzle, timeout)).solution:
        return verdict
    return next(solve_all(puzzle, timeout))


def solve_taut(puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT) -> Verdict:
    none = Verdict("unsolvable", None, "there is no solution without U-turns")
    return next(_search(puzzle, time.monotonic() + timeout, True, puzzle.game == "link"), none)


def solve_all(puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT) -> Iterator[Verdict]:
    deadline = time.monotonic() + timeout
    cover = "require" if puzzle.game == "fill" else puzzle.cover or "prefer"
    for covering in {"require": [True], "prefer": [True, False], "ignore": [False]}[cover]:
        verdict = None
        for verdict in _search(puzzle, deadline, covering, False):
            yield verdict
        if verdict:
            return
    yield Verdict("unsolvable", None, "there is no solution")


def _encode(graph: Graph, sat: Glucose3, cover: bool, taut: bool) -> list[dict[int, int]]:
    var: list[dict[int, int]] = [{} for _ in graph.adjacent]
    for e, (a, b) in enumerate(graph.edges, 1):
        var[a][b] = var[b][a] = e
    size, top = len(var), len(graph.edges) + 1
    for bit in range((len(graph.ends) - 1).bit_length()):
        for e, (a, b) in enumerate(graph.edges, 1):
            sat.append_formula([[-e, top + a, -top - b], [-e, -top - a, top + b]])
        for i, ends in enumerate(graph.ends):
            sat.append_formula([[(top + n) * (1 if i >> bit & 1 else -1)] for n in ends])
        top += size
    for mine, degree in zip(var, graph.degrees, strict=True):
        es = list(mine.values())
        if len(es) > 8:
            cnf = CardEnc.atmost(es, degree, top_id=top)
            top = cnf.nv
            sat.append_formula(cnf.clauses)
        else:
            sat.append_formula(combinations([-e for e in es], degree + 1))
        if degree == 1 or cover:
            sat.append_formula(combinations(es, max(len(es) - degree + 1, 0)))
        else:
            sat.append_formula([[f if f != e else -e for f in es] for e in es])
    for e, (a, b) in enumerate(graph.edges if taut else [], 1):
        for c in var[a].keys() - {b}:
            for d in var[b].keys() & var[c].keys() - {a}:
                sat.add_clause([-e, -var[a][c], -var[b][d]])
    return var


def _search(puzzle: Puzzle, deadline: float, cover: bool, taut: bool) -> Iterator[Verdict]:
    graph = graph_of(puzzle)
    with Glucose3() as sat:
        var = _encode(graph, sat, cover, taut)
        while time.monotonic() < deadline:
            sat.conf_budget(1000)
            found = sat.solve_limited(expect_interrupt=True)
            if found is None:
                continue
            if not found:
                return
            model = set(sat.get_model())
            links = [[b for b, e in mine.items() if e in model] for mine in var]
            routes = [_walk(links, first) for first, _ in graph.ends]
            rest = set(range(len(var))).difference(*routes)
            if not (cover and rest):
                kept = [[n for n in route if n < len(graph.cells)] for route in routes]
                solution = Solution(tuple(tuple(graph.cells[n] for n in r) for r in kept))
                assert broken_rule(puzzle, solution) is None
                yield Verdict("solved", solution, "some cells are left empty" if rest else "")
                sat.add_clause([-var[r[i]][r[i - 1]] for r in kept for i in range(1, len(r))])
            while cover and rest:
                loop = set(_walk(links, min(rest)))
                rest -= loop
                sat.add_clause([e for a in loop for b, e in var[a].items() if b not in loop])
    yield Verdict("timeout", None, "ran out of time")


def _walk(links: list[list[int]], first: int) -> list[int]:
    route = [first, links[first][0]]
    while len(links[route[-1]]) == 2 and route[-1] != first:
        route.append(sum(links[route[-1]]) - route[-2])
    return route
