"""An optimiser for filters that needs far fewer steps than Adam.

PyTorch's own Muon takes no filters, and always works in bfloat16, which most CPUs only emulate.
"""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor


@torch.no_grad()
def muon_step(filters: Sequence[Tensor], momenta: Tensor, rate: float) -> None:
    """For filters of one shape, all at once. It works at the precision of `torch.autocast`."""
    gradients = torch.stack([each.grad for each in filters if each.grad is not None])
    momenta.lerp_(gradients, 0.07)
    change = gradients.lerp(momenta, 0.93).flatten(2)
    change = change / (change.norm(dim=(1, 2), keepdim=True) + 1e-9)
    for _ in range(4):  # brings all its singular values near 1
        square = change @ change.mT
        change = 3.4445 * change + (2.0315 * square @ square - 4.775 * square) @ change
    for weights, step in zip(filters, change.view(momenta.shape), strict=True):
        weights.mul_(1 - 0.04 * rate).sub_(step, alpha=rate)
