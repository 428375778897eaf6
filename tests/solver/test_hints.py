from dataclasses import replace
from random import Random

import pytest

from benchmarks.baseline import solutions
from fixtures.puzzles import random_fill, random_link, random_zip
from solver import hints
from solver.hints import check_lines, hint
from solver.parse import from_object
from solver.rules import broken_rule
from solver.solve import Verdict, solve

LEVELS = {
    "fill": lambda rng: random_fill(rng, 4, 4)[0],
    "free start": lambda rng: replace(random_fill(rng, 3, 4)[0], start=None),
    "zip": lambda rng: random_zip(rng, 4, 4, numbers=3, walls=1)[0],
    "link": lambda rng: replace(random_link(rng, 4, 4, warps=1)[0], cover="require"),
    "bridge": lambda rng: replace(random_link(rng, 4, 4, bridges=1)[0], cover="require"),
}


def cells(text):
    return tuple((int(r), int(c)) for r, c in text.split())


def so_far(rows, *lines, **keys):
    puzzle = from_object({"rows": rows, **keys})
    return puzzle, check_lines(puzzle, solve(puzzle).solution, [*map(cells, lines)], 30)


def wander(rng, puzzle):
    ends = [end for _, *pair in puzzle.pairs for end in pair]
    line = [puzzle.start or rng.choice(ends or sorted(puzzle.cells))]
    for _ in range(rng.randint(1, 9)):
        if steps := [cell for cell in puzzle.neighbours[line[-1]] if cell not in line]:
            line.append(rng.choice(steps))
    return tuple(line)


@pytest.mark.parametrize("kind", LEVELS)
def test_a_line_is_kept_exactly_as_far_as_brute_force_can_complete_it(kind):
    rng = Random(kind)
    whole = set()
    for _ in range(30):
        puzzle = LEVELS[kind](rng)
        line = wander(rng, puzzle)
        paths = [path for solution in solutions(puzzle) for path in solution.paths]
        paths += [path[::-1] for path in paths if puzzle.game == "link"]
        good = max(n for n in range(len(line) + 1) for path in paths if path[:n] == line[:n])
        found = check_lines(puzzle, solve(puzzle).solution, [line], 30)
        assert broken_rule(puzzle, found.solution) is None
        assert found.kept == ((line[:good],) if good else ()), (puzzle, line)
        assert bool(found.wrong) == bool(found.message) == (good < len(line))
        whole.add(good == len(line))
    assert whole == {True, False}


@pytest.mark.parametrize("line", ["00 01 02", "00 10 20"])
def test_a_stroke_goes_on_from_whichever_way_the_player_took(line):
    puzzle, found = so_far(["S..", "...", "..."], line)
    [shown] = hint(puzzle, found, 2).paths
    assert (shown[:3], len(shown), found.message) == (cells(line), 5, "")


def test_a_wrong_stroke_is_marked_at_its_last_good_cell():
    puzzle, found = so_far(["1..", "...", "2.3"], "00 01 11 10")
    given = hint(puzzle, found, 1)
    assert (given.paths, given.undo_to) == ((cells("00 01 02"),), cells("01"))
    assert found.message.endswith("cannot be completed: undo back to row 1, column 2")


def test_link_hints_finish_begun_paths_first_and_pass_over_finished_ones():
    puzzle, found = so_far(["A..A", "B..B", "C..C"], "03 02 01 00", "20 21")
    shown = [[bool(path) for path in hint(puzzle, found, size).paths] for size in (0, 1, 9)]
    assert shown == [[False, False, False], [False, False, True], [False, True, True]]


def test_a_line_is_not_kept_at_the_price_of_empty_cells():
    _, found = so_far(["A.", "A."], "00 10")
    assert (found.kept, found.wrong) == ((cells("00"),), (cells("00 10"),))


def test_lines_that_a_correction_has_made_impossible():
    _, found = so_far(["A.#", "..A"], "00 01 02", "02 01", "11 10", cover=False)
    assert (found.kept, found.wrong) == ((cells("00 01"),), (cells("01 02"),))


def test_running_out_of_time_is_not_passed_off_as_a_proof(monkeypatch):
    monkeypatch.setattr(hints, "solve", lambda *_: Verdict("timeout", None, ""))
    _, found = so_far(["1..", "...", "2.3"], "00 01 11 10")
    assert "in the time given" in found.message
