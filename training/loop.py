"""The training loop: learn, validate on held-out styles, save, and resume from what was saved."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import cv2
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel
from torch.utils.data import DataLoader

from fixtures.renderer.fonts import Fonts
from training.export import exported, restore
from training.muon import NATIVE_BFLOAT, muon_step
from training.replay import Entry, choose
from training.task import Task

WARM_UP = 60  # steps
GENTLY = 0.22  # the share of the pace for a run from earlier weights


class Run(NamedTuple):
    weights: Path  # the ONNX file; the checkpoint lies beside it
    steps: int
    seed: int = 1
    start_from: Path | None = None
    validation: int = 600  # examples
    save_every: int = 500  # steps


def train(task: Task, run: Run, fonts: Fonts) -> None:
    torch.manual_seed(run.seed)
    network = task.network().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    if run.start_from:
        restore(network, run.start_from.read_bytes())
        network.eval()  # one batch's own statistics are noisy, and would undo its finer points
    averaging = partial(_averaged, 1 if run.start_from else 10)
    mean = AveragedModel(network, avg_fn=averaging, use_buffers=True)
    named = dict(network.named_parameters())
    filters = {n: w for n, w in named.items() if w.dim() == 4 and not n.startswith("answer")}
    adam = torch.optim.Adam([w for n, w in named.items() if n not in filters], betas=(0.9, 0.99))
    momenta = nn.ParameterList(torch.zeros_like(weights) for weights in filters.values())
    parts: dict[str, Any] = {"network": network, "mean": mean, "adam": adam, "momenta": momenta}
    checkpoint = run.weights.with_suffix(".checkpoint")
    done = _resume(checkpoint, parts)

    validation = [task.render(-seed, fonts, True) for seed in range(1, run.validation + 1)]
    first = run.seed * 10**8 + done * task.fresh
    fresh = _rendered(task, fonts, range(first, first + 10**7))
    entries, rng, losses = deque[Entry](maxlen=task.replay.kept), Random(first), []
    entries.extend(islice(fresh, min(run.steps - done, WARM_UP) * task.fresh))
    for step in range(done + 1, run.steps + 1):
        entries.extend(islice(fresh, task.fresh))
        for weights in islice(named.values(), 3):
            weights.requires_grad_(step < task.settled * run.steps)
        chosen = choose(entries, task.replay.least_interest, rng)
        losses.append(_learn(network, task, chosen, rng))
        pace = min(step / WARM_UP, 1 - step / (run.steps + 1)) * (GENTLY if run.start_from else 1)
        adam.param_groups[0]["lr"] = 0.003 * pace
        adam.step()
        for weights, momentum in zip(filters.values(), momenta, strict=True):
            muon_step(weights, momentum, 0.008 * pace)
        mean.update_parameters(network)
        if step % run.save_every == 0 or step == run.steps:
            right, sample = _validate(mean.module, task, validation)
            state = {name: part.state_dict() for name, part in parts.items()}
            torch.save(state | {"step": step}, checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
            run.weights.write_bytes(exported(mean.module, sample))
            report = f"loss {sum(losses) / len(losses):.4f}; held-out styles {right:.1%} right"
            print(f"{time.strftime('%X')} step {step} of {run.steps}: {report}", flush=True)
            losses.clear()


def _averaged(recency: int, mean: Tensor, weights: Tensor, count: Tensor | int) -> Tensor:
    """What is kept: each step's weights lean to the latest examples, and their mean does not.

    With a `recency` of 1 all steps count alike, and with 10 about the last tenth does.
    """
    return mean + (weights - mean) * recency / (count + recency)


def _resume(checkpoint: Path, parts: dict[str, Any]) -> int:
    """The steps that were done before."""
    if not checkpoint.exists():
        return 0
    state = torch.load(checkpoint)
    for name, part in parts.items():
        part.load_state_dict(state[name])
    return int(state["step"])


def _rendered(task: Task, fonts: Fonts, seeds: range) -> Iterator[Entry]:
    """In processes of their own, and in the seeds' order."""
    loader: DataLoader[int] = DataLoader(
        seeds,  # type: ignore[arg-type]
        batch_size=16,
        num_workers=2,
        collate_fn=partial(_render, task, fonts),
        prefetch_factor=8,
        multiprocessing_context="spawn",
    )
    return (entry for entries in loader for entry in entries)


def _render(task: Task, fonts: Fonts, seeds: Sequence[int]) -> list[Entry]:
    cv2.setNumThreads(1)
    examples = (task.render(seed, fonts, False) for seed in seeds)
    return [Entry(example, task.batch_size(example)) for example in examples]


def _learn(network: nn.Module, task: Task, chosen: list[Entry], rng: Random) -> float:
    """Sets the gradients for one batch, and returns its loss."""
    inputs, judge = task.batch([entry.example for entry in chosen], rng)
    with torch.autocast("cpu", enabled=NATIVE_BFLOAT):
        output = network(inputs)
    losses, _ = judge(output.float())
    for entry, loss in zip(chosen, losses.tolist(), strict=True):
        entry.loss = loss
    network.zero_grad()
    losses.mean().backward()  # type: ignore[no-untyped-call]
    nn.utils.clip_grad_norm_(network.parameters(), 2)
    return losses.mean().item()


@torch.no_grad()
def _validate(network: nn.Module, task: Task, examples: Sequence[Any]) -> tuple[float, Tensor]:
    """The share of examples that are wholly right, and one input."""
    network.eval()
    right = []
    for size, group in groupby(sorted(examples, key=task.batch_size), task.batch_size):
        while some := list(islice(group, size)):
            inputs, judge = task.batch(some, Random(0))
            right += judge(network(inputs))[1].tolist()
    return sum(right) / len(right), inputs[:1]
