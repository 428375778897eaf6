"""Rebuilds the reader's weights: python -m training"""

from __future__ import annotations

import argparse
import multiprocessing
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

import cv2
import torch

from fixtures.renderer.fonts import installed_fonts
from training.fitting import fit
from training.lessons import Lesson, mark_lessons, plate_lessons
from training.marks import marks
from training.networks import exported, mark_network, site_network
from training.plates import example, known_styles
from vision.read.network import WEIGHTS

Rendered = TypeVar("Rendered")


class Course(NamedTuple):
    """Each round has fresh pictures, as all of them together would not fit in memory."""

    network: Callable[[], torch.nn.Module]
    lessons: Callable[[Sequence[Any], Random], Iterator[Lesson]]  # from a round's pictures
    rounds: int
    pictures: int  # in a round
    steps: int  # in a round


MARKS = Course(mark_network, mark_lessons, rounds=16, pictures=10_000, steps=450)
SITES = Course(site_network, plate_lessons, rounds=7, pictures=9_000, steps=2_800)


def train(course: Course, make: Callable[[int], Any], seed: int, share: float) -> torch.nn.Module:
    """`make` renders the picture that has a given seed."""
    steps = max(1, round(share * course.steps))

    def lessons_of(part: int) -> Iterator[Lesson]:
        pictures = _render(make, seed * course.rounds + part, share * course.pictures)
        return islice(course.lessons(pictures, Random(seed)), steps)

    torch.manual_seed(seed)
    network, total = course.network(), course.rounds * steps
    lessons = chain.from_iterable(map(lessons_of, range(course.rounds)))
    fit(network, lessons, total, _reporter(total))
    return network


def _render(make: Callable[[int], Rendered], seed: int, count: float) -> list[Rendered]:
    first = seed * 10**7
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(None, context, cv2.setNumThreads, (1,)) as pool:
        return list(pool.map(make, range(first, first + round(count)), chunksize=100))


def _reporter(steps: int) -> Callable[[int, float], None]:
    def report(step: int, loss: float) -> None:
        print(f"{time.strftime('%X')} step {step} of {steps}: loss {loss:.4f}", flush=True)

    return report


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--only", choices=["sites", "marks"], help="train just this network")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=1, help="of the usual pictures and steps")
    parser.add_argument(
        "--hold-out",
        nargs="+",
        default=(),
        metavar="PART=STYLE",
        help="never shown to the site network",
    )
    parser.add_argument("--output", type=Path, default=WEIGHTS, metavar="FOLDER")
    options = parser.parse_args()
    if (options.share != 1 or options.hold_out) and options.output == WEIGHTS:
        parser.error("a trial would replace the reader's weights; give --output FOLDER")
    if unknown := options.hold_out and set(options.hold_out) - known_styles():
        parser.error(f"no such style: {', '.join(sorted(unknown))}; see fixtures/renderer/looks.py")
    try:
        fonts = installed_fonts()
    except FileNotFoundError as error:
        parser.error(str(error))
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # with more, sums are added in another order and the weights differ
    options.output.mkdir(parents=True, exist_ok=True)
    plates = partial(example, fonts=fonts, held_out=frozenset(options.hold_out))
    courses: dict[str, tuple[Course, Callable[[int], Any]]] = {
        "marks": (MARKS, partial(marks, fonts=fonts)),
        "sites": (SITES, plates),
    }
    for name in [options.only] if options.only else courses:
        network = train(*courses[name], options.seed, options.share)
        (options.output / f"{name}.onnx").write_bytes(exported(network))


if __name__ == "__main__":
    main()
