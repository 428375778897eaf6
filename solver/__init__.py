"""Puzzles as graphs, their text forms, the rules and the two solvers. Knows no pixels."""
