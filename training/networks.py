"""The two networks, and their export for `cv2.dnn`."""

from __future__ import annotations

import io
import warnings

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from vision.read.network import MARK_SIZES, SCORE_SIZES
from vision.read.plate import CLOSE_UP

WIDTH = 80  # numbers that describe a site


def _layer(inputs: int, outputs: int, size: int, stride: int = 1, padding: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Neighbours(nn.Module):
    """Lets each site learn from the sites around it."""

    def __init__(self) -> None:
        super().__init__()
        mixing = nn.Conv2d(WIDTH, WIDTH, 1, bias=False)
        self.change = nn.Sequential(_layer(WIDTH, WIDTH, 3), mixing, nn.BatchNorm2d(WIDTH))

    def forward(self, sites: Tensor) -> Tensor:
        return torch.relu(sites + self.change(sites))


class _WholeBoard(nn.Module):
    """Lets each site learn from all: whether a dark square is a hole depends on the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.summary = nn.Sequential(
            nn.Linear(2 * WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH)
        )

    def forward(self, sites: Tensor) -> Tensor:
        summary: Tensor = self.summary(torch.cat([sites.mean((2, 3)), sites.amax((2, 3))], 1))
        return sites + summary[:, :, None, None]


def site_network() -> nn.Module:
    """From a plate of any size, at 24 pixels a site, to `Scores` for each site."""
    return nn.Sequential(
        _layer(4, 24, 5, 3),
        _layer(24, 48, 3, 2),
        _layer(48, 64, 2, 2, 0),
        _layer(64, WIDTH, 4, 2),
        _Neighbours(),
        _WholeBoard(),
        _Neighbours(),
        _Neighbours(),
        _WholeBoard(),
        _Neighbours(),
        _Neighbours(),
        nn.Conv2d(WIDTH, sum(SCORE_SIZES), 1),
    )


def mark_network() -> nn.Module:
    """From one close-up to `MarkScores`, wherever in it the mark is."""
    return nn.Sequential(
        _layer(4, 16, 3, 2),
        _layer(16, 32, 3, 2),
        _layer(32, 32, 3),
        _layer(32, 64, 3, 2),
        _layer(64, 96, 3, 1, 0),
        nn.MaxPool2d(CLOSE_UP // 8 - 2),
        _layer(96, 96, 1, 1, 0),
        nn.Conv2d(96, sum(MARK_SIZES), 1),
    )


def exported(network: nn.Module) -> bytes:
    """An ONNX file for inputs of any size, with its weights at half precision."""
    file, free = io.BytesIO(), {"input": {0: "count", 2: "height", 3: "width"}}
    sample = (torch.zeros(1, 4, CLOSE_UP, CLOSE_UP),)
    with warnings.catch_warnings(action="ignore"):  # the newer exporter needs more packages
        torch.onnx.export(
            network.eval(),
            sample,
            file,  # type: ignore[arg-type]
            input_names=["input"],
            dynamic_axes=free,
            opset_version=13,
            dynamo=False,
        )
    model = onnx.load_from_string(file.getvalue())
    for weights in model.graph.initializer:
        name, halves = weights.name, onnx.numpy_helper.to_array(weights).astype(np.float16)
        weights.CopyFrom(onnx.numpy_helper.from_array(halves, f"{name}.half"))
        widening = onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
        model.graph.node.insert(0, widening)
    return bytes(model.SerializeToString())
