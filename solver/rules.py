"""The rules of both games. Shares no logic with the search, so that it can catch its faults."""

from itertools import pairwise

from solver.puzzle import Cell, Path, Puzzle, Solution, border, touching


def broken_rule(puzzle: Puzzle, solution: Solution) -> str | None:
    """Why drawing `solution` would not win, or None if it would.

    Empty cells break a rule in fill, and in link where the puzzle's cover is "require".
    """
    fault = _wrong_ends(puzzle, solution.paths)
    for path in solution.paths:
        fault = fault or _wrong_step(puzzle, path)
    fault = fault or _crossing(puzzle, solution.paths)
    fault = fault or _wrong_order(puzzle, solution.paths[0])
    if not fault and (puzzle.game == "fill" or puzzle.cover == "require"):
        empty = empty_cells(puzzle, solution)
        if empty:
            return f"{empty} of the cells {'is' if empty == 1 else 'are'} left empty"
    return fault


def empty_cells(puzzle: Puzzle, solution: Solution) -> int:
    """How many cells lawful paths leave unused. A bridge counts once for each way across."""
    return len(puzzle.cells) + len(puzzle.bridges) - sum(map(len, solution.paths))


def _wrong_ends(puzzle: Puzzle, paths: tuple[Path, ...]) -> str | None:
    wanted: list[tuple[Cell | None, Cell | None]] = [(puzzle.start, puzzle.end)]
    if puzzle.game == "link":
        wanted = [(pair.first, pair.second) for pair in puzzle.pairs]
    if len(paths) != len(wanted):
        return f"there are {len(paths)} paths instead of {len(wanted)}"
    for path, ends in zip(paths, wanted, strict=True):
        if not path:
            return "a path is empty"
        for verb, cell, end in zip(("starts", "ends"), (path[0], path[-1]), ends, strict=True):
            if end not in (None, cell):
                return f"a path {verb} at {cell} instead of {end}"
            if cell in puzzle.bridges:
                return f"a path {verb} on the bridge {cell}"
    return None


def _wrong_step(puzzle: Puzzle, path: Path) -> str | None:
    for cell in path:
        if cell not in puzzle.cells:
            return f"{cell} is not a cell of the board"
    for a, b in pairwise(path):
        walled = puzzle.walls and border(a, b) in puzzle.walls
        if (walled or b not in touching(a, puzzle.lattice)) and border(a, b) not in puzzle.warps:
            return f"there is no step from {a} to {b}"
    return None


def _crossing(puzzle: Puzzle, paths: tuple[Path, ...]) -> str | None:
    taken: set[Cell | tuple[Cell, bool]] = set()
    for path in paths:
        for i, cell in enumerate(path):
            lane: Cell | tuple[Cell, bool] = cell
            if cell in puzzle.bridges:
                before, after = path[i - 1], path[i + 1]
                along_row = before[0] == cell[0] == after[0]
                if before == after or not (along_row or before[1] == cell[1] == after[1]):
                    return f"a path turns on the bridge {cell}"
                lane = cell, along_row
            if lane in taken:
                return f"{cell} is used twice"
            taken.add(lane)
    return None


def _wrong_order(puzzle: Puzzle, stroke: Path) -> str | None:
    numbers = {cell: number for number, cell in enumerate(puzzle.checkpoints, 1)}
    passed = (numbers[cell] for cell in stroke if cell in numbers)
    for expected, number in enumerate(passed, 1):
        if number != expected:
            return f"the stroke reaches {number} before {expected}"
    return None
