"""Real screenshots: the whole puzzle that is read must be the label's."""

import json

import numpy as np
import pytest

from linepilot.recognition import read_and_solve
from solver.parse import from_object
from solver.puzzle import place
from solver.rules import broken_rule
from vision.picture import load

# How many of a folder's pictures may be refused.
FOLDERS = dict.fromkeys(["link", "fill", "walls", "bridges", "warps", "hex", "drawn", "glyphs"], 0)
FOLDERS |= {"others": 0, "zip": 0, "odd": 20, "web-link": 1, "web-fill": 0, "web-zip": 0}
# How many may have a wall or the goal wrong, or the start left free, though the solution wins.
INEXACT = {"zip": 1, "web-zip": 1, "odd": 2, "web-fill": 1}


def pictures(shared, folder):
    files = [file for file in (shared / "screenshots" / folder).iterdir() if file.suffix != ".json"]
    assert files
    return sorted(files)


def described(puzzle):
    """Free of how the pairs are named, and of where the rows and columns are counted from."""
    corner = np.min([place(cell, puzzle.lattice) for cell in puzzle.cells], axis=0)

    def at(cell):
        return cell and tuple((place(cell, puzzle.lattice) - corner).round(2).tolist())

    def sets(groups):
        return {frozenset(map(at, group)) for group in groups}

    return {
        "game": puzzle.game,
        "cells": set(map(at, puzzle.cells)),
        "bridges": set(map(at, puzzle.bridges)),
        "pairs": sets(pair[1:] for pair in puzzle.pairs),
        "walls": sets(wall for wall in puzzle.walls if set(wall) <= puzzle.cells),
        "warps": sets(puzzle.warps),
        "stops": list(map(at, [puzzle.start, *puzzle.checkpoints, puzzle.end])),
    }


@pytest.mark.parametrize("folder", FOLDERS)
def test_what_is_solved_is_the_labelled_puzzle(shared, folder):
    refused, inexact = [], []
    for file in pictures(shared, folder):
        seen = read_and_solve(load(file))
        if seen.solution is None:
            refused.append(file.name)
            continue
        label = from_object(json.loads(file.with_suffix(".json").read_text(encoding="utf-8")))
        read, true = described(seen.reading.puzzle), described(label)
        is_free = seen.reading.puzzle.start is None
        loose = [
            (each.pop("walls"), each["stops"].pop(), is_free and each["stops"].pop(0))
            for each in (read, true)
        ]
        if loose[0] != loose[1]:
            inexact.append(file.name)
            assert broken_rule(label, seen.solution) is None, file.name
        assert read == true, file.name
    assert len(inexact) <= INEXACT.get(folder, 0), inexact
    assert len(refused) <= FOLDERS[folder], refused


def test_screens_without_a_level_get_no_answer(shared):
    files = pictures(shared, "none")
    assert [file.name for file in files if read_and_solve(load(file)).solution] == []
