"""Puzzles as graphs, their text forms, the rules and the search. Knows no pixels."""
