"""Trains one of the reader's networks, or goes on from its last checkpoint."""

from __future__ import annotations

import argparse
import math
from functools import partial
from pathlib import Path

import cv2
import torch

from fixtures.renderer.fonts import installed_fonts
from training.centres import CENTRES
from training.critic import CRITIC, random_guesses
from training.ends import ENDS
from training.loop import CPU, GPU, Run, train
from training.marks import MARKS
from training.screens import SCREEN
from training.sites import FILL, SITES
from training.twins import TWINS

TASKS = {
    "centres": CENTRES,
    "sites": SITES,
    "fill": FILL,
    "marks": MARKS,
    "twins": TWINS,
    "ends": ENDS,
    "screen": SCREEN,
    "critic": CRITIC,
}
CRITIC_NEEDS = "sites.onnx", "fill.onnx", "marks.onnx", "twins.onnx", "ends.onnx"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("network", choices=TASKS)
    parser.add_argument("folder", type=Path, help="for the weights and the checkpoint")
    parser.add_argument("--steps", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start-from", type=Path, metavar="FOLDER", help="of earlier weights")
    parser.add_argument("--gently", action="store_true", help="only touch those weights up")
    parser.add_argument("--minutes", type=float, default=math.inf, help="end in this time at most")
    parser.add_argument("--workers", type=int, default=2, help="processes that render")
    options = parser.parse_args()
    if options.gently and not options.start_from:
        parser.error("--gently needs weights to touch up: add --start-from")
    try:
        fonts = installed_fonts()
    except FileNotFoundError as error:
        parser.error(str(error))
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # with more, sums are added in another order and the weights differ
    torch.set_flush_denormal(True)
    options.folder.mkdir(parents=True, exist_ok=True)
    task, file = TASKS[options.network], f"{options.network}.onnx"
    if task is CRITIC:
        if missing := [name for name in CRITIC_NEEDS if not (options.folder / name).exists()]:
            parser.error(f"the critic learns from {', '.join(missing)}: put them in the folder")
        task = task._replace(render=partial(random_guesses, weights=options.folder))
    run = Run(
        options.folder / file,
        options.steps or task.steps,
        options.seed,
        start_from=options.start_from and options.start_from / file,
        is_gentle=options.gently,
        minutes=options.minutes,
        workers=options.workers,
        machine=GPU if torch.cuda.is_available() else CPU,
    )
    train(task, run, fonts)


if __name__ == "__main__":
    main()
