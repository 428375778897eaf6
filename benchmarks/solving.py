"""Time the solver on sets of levels, beside plain depth-first search and beside a peer.

All times are CPU times of one run, so their ratios hold on a busy machine. Needs Unix.
"""

import json
import resource
import shlex
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from time import process_time
from typing import Any

import click

from benchmarks.baseline import solutions
from solver.parse import from_object
from solver.solve import solve

Level = dict[str, Any]

LEVELS = Path(__file__).resolve().parents[2] / "shared" / "levels"
BASELINE_SAMPLE = 10  # levels of each set
BASELINE_SECONDS = 0.5  # for each level
PEER_SECONDS = 120  # for each set
COLUMNS = (
    "Set",
    "Right",
    "Median ms",
    "Max ms",
    "Total ms",
    "Depth-first ends",
    "Depth-first ÷ ours",
)
PEER_COLUMNS = "Peer solves", "Peer total ms", "Ours ÷ peer"


@click.command(help=__doc__)
@click.argument("sets", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--peer", help="A command that reads 'width height' grids on standard input.")
@click.option("--refusal", default="IMPOSSIBLE", help="What the peer prints for each failure.")
def main(sets: Sequence[Path], peer: str | None, refusal: str) -> None:
    sets = sets or sorted(LEVELS.glob("*.jsonl"))
    if not sets:
        click.echo("Skipped: ../shared/levels is absent, and no set was named.")
        return
    import_module("pysat.solvers")  # start-up has a benchmark of its own
    sys.setrecursionlimit(10_000)  # the baseline recurses once for each cell
    columns = COLUMNS + PEER_COLUMNS if peer else COLUMNS
    _print_row(columns)
    _print_row(["---"] + ["--:"] * (len(columns) - 1))
    for file in sets:
        levels = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
        rights, times = zip(*(_timed(partial(_is_right, level)) for level in levels), strict=True)
        row = [f"`{file.stem}`", f"{sum(rights)}/{len(levels)}", f"{statistics.median(times):.1f}"]
        row += [f"{max(times):.0f}", f"{sum(times):.0f}", *_beside_baseline(levels, times)]
        _print_row(row + _beside_peer(levels, sum(times), peer, refusal) if peer else row)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    click.echo(f"\nPeak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


def _timed(run: Callable[[], bool]) -> tuple[bool, float]:
    start = process_time()
    return run(), 1000 * (process_time() - start)


def _is_right(level: Level) -> bool:
    return solve(from_object(level)).status == ("solved" if level["solvable"] else "unsolvable")


def _baseline_ends(level: Level) -> bool:
    try:
        next(solutions(from_object(level), BASELINE_SECONDS), None)
    except TimeoutError:
        return False
    return True


def _beside_baseline(levels: Sequence[Level], ours: Sequence[float]) -> list[str]:
    sample = range(0, len(levels), -(-len(levels) // BASELINE_SAMPLE))
    ends, times = zip(*(_timed(partial(_baseline_ends, levels[i])) for i in sample), strict=True)
    ratio = sum(times) / sum(ours[i] for i in sample)
    return [f"{sum(ends)}/{len(sample)}", f"{'' if all(ends) else '> '}{ratio:.1f}"]


def _beside_peer(levels: Sequence[Level], ours: float, peer: str, refusal: str) -> list[str]:
    """The peer gets the whole set in one process, if its format can hold every level."""
    if not all(map(_is_plain_link, levels)):
        return ["", "", ""]
    grids = [(f"{len(x['rows'][0])} {len(x['rows'])}", *x["rows"]) for x in levels]
    text = "".join(f"{line}\n" for grid in grids for line in grid)
    start = _children_ms()
    try:
        output = subprocess.check_output(
            shlex.split(peer), input=text, text=True, timeout=PEER_SECONDS
        )
    except subprocess.TimeoutExpired:
        return ["timed out", "", ""]
    total = _children_ms() - start
    solved = len(levels) - output.count(refusal)
    same_job = solved == sum(level["solvable"] for level in levels)
    return [f"{solved}/{len(levels)}", f"{total:.0f}", f"{ours / total:.2f}" if same_job else ""]


def _is_plain_link(level: Level) -> bool:
    marks = "".join(level["rows"])
    shaped = level.keys() & {"lattice", "walls", "warps"} or set(marks) & set("#+")
    return level["game"] == "link" and marks.isascii() and not shaped


def _children_ms() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (usage.ru_utime + usage.ru_stime)


def _print_row(cells: Sequence[str]) -> None:
    click.echo(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
