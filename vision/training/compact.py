"""Stores a network in a quarter of the room. Fine-tuning cannot start from such a file."""

import numpy as np
import onnx
from onnx import helper, numpy_helper

_SMALL = 4000  # weights: the first and last layers, which rounding would hurt most


def store_as_bytes(model: onnx.ModelProto) -> None:
    """Each weight becomes a byte, with a scale for each row. They are floats again once the file is open."""
    graph = model.graph
    for tensor in list(graph.initializer):
        weights, name = numpy_helper.to_array(tensor), tensor.name
        if weights.size < _SMALL:
            continue
        # A fully connected layer is stored with its inputs first, and a convolution with its outputs.
        inputs = (0,) if weights.ndim == 2 else (1, 2, 3)
        scales = np.maximum(np.abs(weights).max(inputs, keepdims=True) / 127, 1e-12)
        tensor.CopyFrom(numpy_helper.from_array((weights / scales).round().astype(np.int8), f"{name}.bytes"))
        graph.initializer.append(numpy_helper.from_array(scales, f"{name}.scales"))
        cast = helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.steps"], to=onnx.TensorProto.FLOAT)
        graph.node.insert(0, helper.make_node("Mul", [f"{name}.steps", f"{name}.scales"], [name]))
        graph.node.insert(0, cast)
