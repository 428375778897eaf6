"""Writes a network as a file for `cv2.dnn`, and reads one back to train it further."""

from __future__ import annotations

import io
import warnings

import numpy as np
import onnx
import torch
from onnx.helper import make_node
from torch import Tensor, nn

from vision.read.grid import Array

LARGE = 100_000  # weights in a layer: among so many, the errors of 8 bits average out
_LEVELS, _SCALES = ".levels", ".scales"


def exported(network: nn.Module, sample: Tensor) -> bytes:
    """An ONNX file for inputs of any size, with its filters in 8 or 16 bits."""
    file, free = io.BytesIO(), {"input": {0: "count", 2: "height", 3: "width"}}
    with warnings.catch_warnings(action="ignore"):  # the newer exporter needs more packages
        torch.onnx.export(
            network.eval(),
            (sample,),
            file,  # type: ignore[arg-type]
            input_names=["input"],
            dynamic_axes=free,
            do_constant_folding=False,  # which would merge the layers that `restore` fills
            opset_version=13,
            dynamo=False,
        )
    model = onnx.load_from_string(file.getvalue())
    originals = list(model.graph.initializer)
    del model.graph.initializer[:]
    for weights in originals:
        _add_compactly(model.graph, weights.name, onnx.numpy_helper.to_array(weights))
    return bytes(model.SerializeToString())


def _add_compactly(graph: onnx.GraphProto, name: str, weights: Array) -> None:
    """A filter is stored as whole numbers and a scale. The few other weights stay as they are."""
    parts = {name: weights}
    if weights.ndim == 4:
        whole = np.int8 if weights.size > LARGE else np.int16
        scales = abs(weights).max((1, 2, 3), keepdims=True).clip(1e-9) / np.iinfo(whole).max
        parts = {name + _LEVELS: (weights / scales).round().astype(whole), name + _SCALES: scales}
        wide = f"{name}.wide"
        graph.node.insert(0, make_node("Cast", [name + _LEVELS], [wide], to=onnx.TensorProto.FLOAT))
        graph.node.insert(1, make_node("Mul", [wide, name + _SCALES], [name]))
    graph.initializer.extend(onnx.numpy_helper.from_array(parts[each], each) for each in parts)


def restore(network: nn.Module, file: bytes) -> None:
    saved = {
        weights.name: torch.tensor(onnx.numpy_helper.to_array(weights))
        for weights in onnx.load_from_string(file).graph.initializer
    }
    for name in [each.removesuffix(_LEVELS) for each in saved if each.endswith(_LEVELS)]:
        saved[name] = saved.pop(name + _LEVELS) * saved.pop(name + _SCALES)
    network.load_state_dict(network.state_dict() | saved)
