"""Random levels, written in every form that is read, come back as they were."""

import json
import random
from dataclasses import replace

import pytest

from fixtures.puzzles import random_fill, random_link, random_zip, scattered_link
from solver.parse import PuzzleError, parse
from solver.write import as_address, to_object

SEEDS = range(40)


def table(puzzle, blank=".", numbered=False):
    marks = dict.fromkeys(puzzle.cells, blank) | dict.fromkeys(puzzle.bridges, "+")
    marks |= {cell: mark for cell, mark in ((puzzle.start, "S"), (puzzle.end, "E")) if cell}
    marks |= {cell: str(number) for number, cell in enumerate(puzzle.checkpoints, 1)}
    for number, (mark, *ends) in enumerate(puzzle.pairs, 1):
        marks |= dict.fromkeys(ends, str(number) if numbered else mark)
    return [[marks.get((r, c), "#") for c in range(puzzle.width)] for r in range(puzzle.height)]


def grid(between, **marks):
    return lambda puzzle: "\n".join(map(between.join, table(puzzle, **marks)))


def coordinates(puzzle):
    pairs = [" ".join(f"{c + 1} {r + 1}" for r, c in pair[1:]) for pair in puzzle.pairs]
    return "\n".join([f"{puzzle.width} {puzzle.height} {len(pairs)}", *pairs])


def pzprv3(puzzle):
    no_lines = ["0 " * (puzzle.width - 1)] * puzzle.height + ["0 " * puzzle.width]
    size = f"{puzzle.height}\n{puzzle.width}"
    return "\n".join(["pzprv3", "numlin", size, grid(" ", numbered=True)(puzzle), *no_lines])


def pack(puzzle, solution, kind=""):
    def number(cell):
        return str(cell[0] * puzzle.width + cell[1])

    edges = [((r, 0), (r, puzzle.width - 1)) for r in range(puzzle.height)]
    edges += [((0, c), (puzzle.height - 1, c)) for c in range(puzzle.width)]
    closed = puzzle.walls | (set(edges) - puzzle.warps if kind == "W_" else set())
    walls = ":".join("|".join(map(number, wall)) for wall in sorted(closed))
    header = f"{kind}{puzzle.width}:{puzzle.height},0,1,{len(puzzle.pairs)},,,{walls}"
    return ";".join([header, *(",".join(map(number, path)) for path in solution.paths)])


ANY_GAME = {
    "spaced": grid(" "),
    "csv": grid(",", blank=""),
    "tsv": grid("\t", blank=""),
    "excel": lambda puzzle: (
        "sep=;\r\n" + grid(";", blank="")(puzzle).replace("\n", "\r\n") + "\r\n"
    ),
    "json": lambda puzzle: json.dumps(to_object(puzzle)),
}
LINK = {
    "bare": grid(""),
    "sized": lambda puzzle: f"{puzzle.width} {puzzle.height}\n{grid('')(puzzle)}",
    "numbered csv": grid(",", blank="", numbered=True),
    "coordinates": coordinates,
    "address": as_address,
    "pzv.jp": lambda puzzle: as_address(puzzle).replace("puzz.link/p", "pzv.jp/p.html"),
    "pzprv3": pzprv3,
}
FILL = {
    "bare": grid(""),
    "digits": lambda puzzle: grid(",", blank="1")(puzzle).replace("#", "0").replace("S", "2"),
}
ZIP = {
    "zeros": grid(" ", blank="0"),
    "matrix": lambda puzzle: str([list(map(int, row)) for row in table(puzzle, "0")]),
    "minus one": lambda puzzle: str([list(map(int, row)) for row in table(puzzle, "-1")]),
}


def unnamed(puzzle):
    assert not isinstance(puzzle, PuzzleError), puzzle
    return replace(puzzle, pairs=frozenset(frozenset(p[1:]) for p in puzzle.pairs), cover=None)


def comes_back(puzzle, text):
    (entry,) = parse(text).entries
    assert unnamed(entry) == unnamed(puzzle), text


@pytest.mark.parametrize("form", ANY_GAME | LINK)
def test_link(form):
    for rng in map(random.Random, SEEDS):
        side = rng.randint(4, 12)
        puzzle = scattered_link(rng, side, rng.randint(2, side * side // 5))
        comes_back(puzzle, (ANY_GAME | LINK)[form](puzzle))


@pytest.mark.parametrize("form", ANY_GAME | FILL)
def test_fill(form):
    for rng in map(random.Random, SEEDS):
        puzzle, _ = random_fill(rng, rng.randint(3, 7), rng.randint(3, 7))
        comes_back(puzzle, (ANY_GAME | FILL)[form](puzzle))


@pytest.mark.parametrize("form", ANY_GAME | ZIP)
def test_zip(form):
    for rng in map(random.Random, SEEDS):
        side = rng.randint(3, 6)
        puzzle, _ = random_zip(rng, side, side, numbers=rng.randint(2, 2 * side))
        comes_back(puzzle, (ANY_GAME | ZIP)[form](puzzle))


def test_spaces_as_empty_cells_are_read_or_the_doubt_is_named():
    read = 0
    for rng in map(random.Random, SEEDS):
        puzzle = scattered_link(rng, 6, rng.randint(3, 8))
        text = grid("", blank=" ")(puzzle)
        if "write each empty cell as '.'" not in str(parse(text).entries[0]):
            comes_back(puzzle, text)
            read += 1
    assert read > 0.8 * len(SEEDS)


@pytest.mark.parametrize(
    ("kind", "variant"),
    [
        ("", {"holes": 3, "walls": 4}),
        ("", {"bridges": 1}),
        ("W_", {"warps": 4, "walls": 2}),
        ("X_", {"lattice": "hex-odd-cols-up"}),
        ("X_", {"lattice": "hex-odd-cols-down"}),
    ],
    ids=str,
)
def test_level_packs(kind, variant):
    levels = [random_link(random.Random(seed), 7, 6, **variant) for seed in range(6)]
    entries = parse("\n".join(pack(*level, kind) for level in levels)).entries
    assert list(map(unnamed, entries)) == [unnamed(puzzle) for puzzle, _ in levels]


def test_an_address_with_more_than_255_pairs():
    puzzle = scattered_link(random.Random(0), 40, 300)
    comes_back(puzzle, as_address(puzzle))
