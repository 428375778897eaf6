"""The searches behind `solver.solve`. docs/solver.md tells how they fit together."""
