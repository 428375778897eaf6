"""A SAT solver that works in short slices."""

from collections.abc import Iterable, Sequence
from itertools import islice

from solver.search.pausing import Pausing

Clause = Sequence[int]

_CLAUSES_A_PAUSE = 20_000
_PROPAGATIONS_A_PAUSE = 200_000


class Sat:
    def __init__(self) -> None:
        # Imported late: it takes far longer than most levels, which the sweep solves without it.
        from pysat.solvers import Glucose3

        self._solver = Glucose3()

    def add(self, clauses: Iterable[Clause]) -> Pausing[None]:
        stream = iter(clauses)
        for clause in stream:
            self._solver.add_clause(clause)
            self._solver.append_formula(islice(stream, _CLAUSES_A_PAUSE))
            yield

    def model(self) -> Pausing[list[int] | None]:
        """A literal for each variable, in order, or None if the clauses cannot all hold."""
        while True:
            self._solver.prop_budget(_PROPAGATIONS_A_PAUSE)
            # `expect_interrupt` frees the GIL and leaves Ctrl-C to Python, which raises it here.
            satisfied = self._solver.solve_limited(expect_interrupt=True)
            if satisfied is not None:
                return self._solver.get_model() if satisfied else None
            yield
