"""An optimiser for filters that needs far fewer steps than Adam.

PyTorch's own Muon takes no filters, and works in bfloat16, which most CPUs only emulate.
"""

from __future__ import annotations

import torch
from torch import Tensor


@torch.no_grad()
def muon_step(weights: Tensor, momentum: Tensor, rate: float) -> None:
    if weights.grad is None:
        return
    momentum.lerp_(weights.grad, 0.07)
    change = weights.grad.lerp(momentum, 0.93).flatten(1)
    change /= change.norm() + 1e-9
    for _ in range(4):  # brings all its singular values near 1
        square = change @ change.T
        change = 3.4445 * change + (2.0315 * square @ square - 4.775 * square) @ change
    weights.mul_(1 - 0.04 * rate).sub_(change.view(weights.shape), alpha=rate)
