"""Rebuilds the reader's weights: python -m training"""

from __future__ import annotations

import argparse
import multiprocessing
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import TypeVar

import cv2
import numpy as np
import torch

from fixtures.renderer.fonts import Fonts, installed_fonts
from training.fitting import fit
from training.lessons import Lesson, mark_lessons, plate_lessons
from training.marks import marks
from training.networks import exported, mark_network, site_network
from training.plates import example
from vision.read.network import WEIGHTS

Rendered = TypeVar("Rendered")

ROUNDS = 3  # each on fresh plates, as all of them together would not fit in memory
PLATES_A_ROUND, STEPS_A_ROUND = 20_000, 7_000
TINY_BOARDS, MARK_STEPS = 44_000, 5_000


def train_sites(fonts: Fonts, seed: int, share: float, held_out: frozenset[str]) -> torch.nn.Module:
    make, steps = partial(example, fonts=fonts, held_out=held_out), round(share * STEPS_A_ROUND)

    def lessons_of(part: int) -> Iterator[Lesson]:
        examples = _render(make, seed * ROUNDS + part, share * PLATES_A_ROUND)
        return islice(plate_lessons(examples, Random(seed)), steps)

    torch.manual_seed(seed)
    network, lessons = site_network(), chain.from_iterable(map(lessons_of, range(ROUNDS)))
    fit(network, lessons, ROUNDS * steps, _reporter(ROUNDS * steps))
    return network


def train_marks(fonts: Fonts, seed: int, share: float) -> torch.nn.Module:
    boards = _render(partial(marks, fonts=fonts), seed, share * TINY_BOARDS)
    close_ups, labels = (np.concatenate(column) for column in zip(*boards, strict=True))
    torch.manual_seed(seed)
    network, steps = mark_network(), max(1, round(share * MARK_STEPS))
    fit(network, mark_lessons(close_ups, labels, Random(seed)), steps, _reporter(steps))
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
        "--hold-out", nargs="+", default=(), metavar="PART=STYLE", help="never shown"
    )
    parser.add_argument("--output", type=Path, default=WEIGHTS, metavar="FOLDER")
    options = parser.parse_args()
    try:
        plan = installed_fonts(), options.seed, options.share
    except FileNotFoundError as error:
        parser.error(str(error))
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # with more, sums are added in another order and the weights differ
    options.output.mkdir(parents=True, exist_ok=True)
    if options.only != "sites":
        (options.output / "marks.onnx").write_bytes(exported(train_marks(*plan)))
    if options.only != "marks":
        network = train_sites(*plan, frozenset(options.hold_out))
        (options.output / "sites.onnx").write_bytes(exported(network))


if __name__ == "__main__":
    main()
