"""An optimiser for filters that needs far fewer steps than Adam.

PyTorch's own Muon takes no filters, and always works in bfloat16, which most CPUs only emulate.
"""

from __future__ import annotations

import torch
from torch import Tensor

NATIVE_BFLOAT = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # it saves a third


@torch.no_grad()
def muon_step(weights: Tensor, momentum: Tensor, rate: float) -> None:
    if weights.grad is None:
        return
    momentum.lerp_(weights.grad, 0.07)
    change = weights.grad.lerp(momentum, 0.93).flatten(1)
    change = (change / (change.norm() + 1e-9)).to(torch.bfloat16 if NATIVE_BFLOAT else torch.float)
    for _ in range(4):  # brings all its singular values near 1
        square = change @ change.T
        change = 3.4445 * change + (2.0315 * square @ square - 4.775 * square) @ change
    weights.mul_(1 - 0.04 * rate).sub_(change.view(weights.shape), alpha=rate)
