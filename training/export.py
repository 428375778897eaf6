"""Writes a network as a file for `cv2.dnn`, and reads one back to train it further."""

from __future__ import annotations

import io
import warnings

import numpy as np
import onnx
import torch
from torch import Tensor, nn

_HALF = ".half"


def exported(network: nn.Module, sample: Tensor) -> bytes:
    """An ONNX file for inputs of any size, with its weights at half precision."""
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
    for weights in model.graph.initializer:
        name, halves = weights.name, onnx.numpy_helper.to_array(weights).astype(np.float16)
        weights.CopyFrom(onnx.numpy_helper.from_array(halves, name + _HALF))
        widening = onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
        model.graph.node.insert(0, widening)
    return bytes(model.SerializeToString())


def restore(network: nn.Module, file: bytes) -> None:
    saved = {
        weights.name.removesuffix(_HALF): torch.tensor(onnx.numpy_helper.to_array(weights))
        for weights in onnx.load_from_string(file).graph.initializer
    }
    network.load_state_dict(network.state_dict() | saved)
