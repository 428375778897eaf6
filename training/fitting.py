"""The training loop."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import torch
from torch import Tensor, nn

from training.lessons import Lesson

_REPORTS = 20


def fit(
    network: nn.Module,
    lessons: Iterator[Lesson],
    steps: int,
    report: Callable[[int, float], None],
) -> None:
    """Inner filters move by Muon's rule, which needs far fewer steps; the rest by Adam's."""
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    filters = [weights for weights in network.parameters() if weights.dim() == 4][:-1]
    others = [weights for weights in network.parameters() if all(weights is not f for f in filters)]
    adam = torch.optim.Adam(others, betas=(0.9, 0.99))
    momenta = [torch.zeros_like(weights) for weights in filters]
    losses = []
    for step, lesson in zip(range(1, steps + 1), lessons, strict=False):
        pace = min(step / 60, 1, 1.4 * (1 - step / (steps + 1)))
        loss = lesson.loss(network(lesson.inputs.contiguous(memory_format=torch.channels_last)))
        network.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        adam.param_groups[0]["lr"] = 0.004 * pace
        adam.step()
        for weights, momentum in zip(filters, momenta, strict=True):
            _muon_step(weights, momentum, 0.012 * pace)
        losses.append(loss.item())
        if step % max(1, steps // _REPORTS) == 0:
            report(step, sum(losses) / len(losses))
            losses.clear()
    network.eval()


@torch.no_grad()
def _muon_step(weights: Tensor, momentum: Tensor, rate: float) -> None:
    """PyTorch's own Muon takes no filters, and works in bfloat16, which most CPUs only emulate."""
    assert weights.grad is not None
    momentum.lerp_(weights.grad, 0.07)
    change = weights.grad.lerp(momentum, 0.93).flatten(1)
    change /= change.norm() + 1e-9
    for _ in range(5):  # brings all its singular values near 1
        square = change @ change.T
        change = 3.4445 * change + (2.0315 * square @ square - 4.775 * square) @ change
    weights.mul_(1 - 0.04 * rate).sub_(change.view(weights.shape), alpha=rate)
