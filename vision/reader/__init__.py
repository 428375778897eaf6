"""The board reader, a module a stage: spots, lattice, borders, cells, then link or fill.

Lengths are shares of the pitch and contrasts are levels of 0-255, unless a name says otherwise.
"""
