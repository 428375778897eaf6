"""The training loop: learn, validate on held-out styles, save, and resume from what was saved."""

from __future__ import annotations

import math
import time
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from itertools import groupby, islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from fixtures.renderer.fonts import Fonts
from training.examples import Recent, rendered
from training.export import exported, restore
from training.muon import muon_step
from training.task import Batch, Example, Task

WARM_UP = 60  # steps
GENTLY = 0.22  # the share of the pace for a gentle run


class Machine(NamedTuple):
    """Its numbers multiply a task's. A GPU learns much faster than its CPUs can render."""

    device: str
    has_bfloat: bool
    batch: int = 1
    fresh: int = 1
    kept: int = 1


CPU = Machine("cpu", bool(torch.cpu.get_capabilities().get("avx512_bf16")))
GPU = Machine("cuda", True, batch=16, fresh=2, kept=24)


class Run(NamedTuple):
    weights: Path  # the ONNX file; the checkpoint lies beside it
    steps: int
    seed: int = 1
    start_from: Path | None = None
    is_gentle: bool = False  # it only touches up the weights that it starts from
    minutes: float = math.inf  # it ends after these or its steps, and slows down towards either
    workers: int = 2  # processes that render
    machine: Machine = CPU
    validation: int = 600  # examples
    save_every: int = 500  # steps


def train(task: Task, run: Run, fonts: Fonts) -> None:
    machine, checkpoint = run.machine, run.weights.with_suffix(".checkpoint")
    network = _first_network(task, run)
    mean = AveragedModel(network, use_buffers=True)
    filters, others = _parameters(network)
    adam = torch.optim.Adam(others, betas=(0.9, 0.99))
    momenta = nn.ParameterList(torch.zeros_like(torch.stack(alike)) for alike in filters)
    parts: dict[str, Any] = {"network": network, "mean": mean, "adam": adam, "momenta": momenta}
    step, seconds = _resume(checkpoint, parts)
    began, each_step = time.monotonic() - seconds, task.fresh * machine.fresh

    def progress(seconds: float) -> float:
        return max(step / run.steps, seconds / (60 * run.minutes))

    done = progress(seconds)
    first = run.seed * 10**8 + step * each_step
    fresh = rendered(task, fonts, range(first, first + 10**7), run.workers, machine.device)
    validation = list(rendered(task, fonts, range(-run.validation, 0), 0, machine.device))
    recent, rng, losses = Recent(task, task.kept * machine.kept), Random(first), []
    recent.add(islice(fresh, min(run.steps - step, WARM_UP) * each_step))
    while done < 1:
        step += 1
        recent.add(islice(fresh, each_step))
        losses.append(_learn(network, task.batch(recent.choose(rng, machine.batch), rng), machine))
        pace = min(step / WARM_UP, 1 - done) * (GENTLY if run.is_gentle else 1)
        adam.param_groups[0]["lr"] = 0.003 * pace
        adam.step()
        with torch.autocast(machine.device, torch.bfloat16, machine.has_bfloat):
            for alike, momentum in zip(filters, momenta, strict=True):
                muon_step(alike, momentum, 0.008 * pace)
        # What is kept: each step's weights lean to the latest examples, and their mean does not.
        recency = 1 if run.is_gentle else 10  # all steps count alike, or about the last tenth
        decay = 1 - recency / (step - 1 + recency)
        mean.multi_avg_fn = get_ema_multi_avg_fn(decay)  # type: ignore[no-untyped-call]
        mean.update_parameters(network)
        done = progress(time.monotonic() - began)
        if done >= 1 or step % run.save_every == 0:
            right, sample = _validate(mean.module, task, validation)
            _save(checkpoint, parts, step, time.monotonic() - began)
            run.weights.write_bytes(exported(deepcopy(mean.module).cpu(), sample.cpu()))
            report = f"loss {sum(losses) / len(losses):.4f}; held-out styles {right:.1%} right"
            print(f"{time.strftime('%X')} step {step}, {done:.0%} done: {report}", flush=True)
            losses.clear()


def _first_network(task: Task, run: Run) -> nn.Module:
    torch.manual_seed(run.seed)
    network = task.network()
    if run.start_from:
        restore(network, run.start_from.read_bytes())
    network.to(run.machine.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    # A small batch's own statistics are noisy, and would undo the finer points of earlier weights.
    return network.train(not run.is_gentle)


def _parameters(network: nn.Module) -> tuple[list[list[Tensor]], list[Tensor]]:
    """The inner layers' filters, grouped by their shape, and the rest."""
    filters: dict[torch.Size, list[Tensor]] = defaultdict(list)
    others: list[Tensor] = []
    for name, weights in network.named_parameters():
        is_filter = weights.dim() == 4 and not name.startswith("answer")
        (filters[weights.shape] if is_filter else others).append(weights)
    return list(filters.values()), others


def _save(checkpoint: Path, parts: dict[str, Any], step: int, seconds: float) -> None:
    state = {name: part.state_dict() for name, part in parts.items()}
    torch.save(state | {"step": step, "seconds": seconds}, checkpoint.with_suffix(".new"))
    checkpoint.with_suffix(".new").replace(checkpoint)


def _resume(checkpoint: Path, parts: dict[str, Any]) -> tuple[int, float]:
    """The steps that were done before, and the seconds that they took."""
    if not checkpoint.exists():
        return 0, 0
    state = torch.load(checkpoint, "cpu")
    for name, part in parts.items():
        part.load_state_dict(state[name])
    return state["step"], state["seconds"]


def _learn(network: nn.Module, batch: Batch, machine: Machine) -> float:
    """Sets the gradients for one batch, and returns its loss."""
    with torch.autocast(machine.device, torch.bfloat16, machine.has_bfloat):
        output = network(batch.inputs)
    loss = batch.judge(output.float())[0].mean()
    network.zero_grad()
    loss.backward()  # type: ignore[no-untyped-call]
    nn.utils.clip_grad_norm_(network.parameters(), 2)
    return loss.item()


@torch.no_grad()
def _validate(network: nn.Module, task: Task, examples: Sequence[Example]) -> tuple[float, Tensor]:
    """The share of examples that are wholly right, and the input for one."""
    network.eval()
    right = []
    for size, group in groupby(sorted(examples, key=task.batch_size), task.batch_size):
        while some := list(islice(group, size)):
            inputs, judge = task.batch(some, Random(0))
            right += judge(network(inputs))[1].tolist()
    return sum(right) / len(right), task.batch(examples[:1], Random(0)).inputs
