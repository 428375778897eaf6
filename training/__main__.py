"""Trains one of the reader's networks, or goes on from its last checkpoint."""

from __future__ import annotations

import argparse
from functools import partial
from pathlib import Path

import cv2
import torch

from fixtures.renderer.fonts import installed_fonts
from training.centres import CENTRES
from training.critic import CRITIC, random_guesses
from training.loop import Run, train
from training.marks import MARKS
from training.screens import SCREEN
from training.sites import FILL, SITES

TASKS = {
    "centres": CENTRES,
    "sites": SITES,
    "fill": FILL,
    "marks": MARKS,
    "screen": SCREEN,
    "critic": CRITIC,
}
LEARNS_FROM = {"fill": ["sites.onnx"], "critic": ["sites.onnx", "fill.onnx", "marks.onnx"]}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("network", choices=TASKS)
    parser.add_argument("folder", type=Path, help="for the weights and the checkpoint")
    parser.add_argument("--steps", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start-from", type=Path, metavar="FOLDER", help="of earlier weights")
    options = parser.parse_args()
    try:
        fonts = installed_fonts()
    except FileNotFoundError as error:
        parser.error(str(error))
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # with more, sums are added in another order and the weights differ
    torch.set_flush_denormal(True)
    options.folder.mkdir(parents=True, exist_ok=True)
    task, file = TASKS[options.network], f"{options.network}.onnx"
    for name in LEARNS_FROM.get(options.network, ()):
        if not (options.folder / name).exists():
            parser.error(f"{options.network} learns from {name}: put it in the folder")
    if task is CRITIC:
        task = task._replace(render=partial(random_guesses, weights=options.folder))
    earlier = options.start_from and options.start_from / file
    if task is FILL:
        earlier = earlier or options.folder / "sites.onnx"
    train(
        task, Run(options.folder / file, options.steps or task.steps, options.seed, earlier), fonts
    )


if __name__ == "__main__":
    main()
