"""Loads an exported network back into torch, so that only the ONNX files need to ship."""

from pathlib import Path

import numpy as np
import onnx
import torch
from torch import nn

from vision.arrays import Floats
from vision.errors import VisionError


def restore(network: nn.Module, path: Path) -> None:
    """Export folds each batch norm into the layer before it. Here too, the layers take over their work."""
    layers = [module for module in network.modules() if isinstance(module, nn.Conv2d | nn.Linear)]
    saved = _folded_layers(onnx.load_model_from_string(path.read_bytes()).graph)
    if [layer.weight.shape for layer in layers] != [weight.shape for weight, _ in saved]:
        raise VisionError(f"{path} has other layers than this version of cardref trains.")
    for layer, (weight, bias) in zip(layers, saved, strict=True):
        layer.weight, layer.bias = (nn.Parameter(torch.tensor(each).contiguous()) for each in (weight, bias))
    for name, module in list(network.named_modules()):
        if isinstance(module, nn.BatchNorm1d | nn.BatchNorm2d):
            network.set_submodule(name, nn.Identity())


def _folded_layers(graph: onnx.GraphProto) -> list[tuple[Floats, Floats]]:
    """The weight and bias of each layer, in the order in which they run."""
    values = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    layers: list[tuple[Floats, Floats]] = []
    for node in graph.node:
        match node.op_type, [values[name] for name in node.input if name in values]:
            case "Identity", [value]:  # equal tensors are stored once
                values[node.output[0]] = value
            case "Conv" | "Gemm", [weight, bias]:
                layers.append((weight, bias))
            case "MatMul", [weight]:
                layers.append((weight.T, np.zeros(weight.shape[1], np.float32)))
            case "BatchNormalization", [scale, shift, mean, variance] if layers:
                epsilon = next((each.f for each in node.attribute if each.name == "epsilon"), 1e-5)
                (weight, bias), gain = layers.pop(), scale / np.sqrt(variance + epsilon)
                layers.append(((weight.T * gain).T, (bias - mean) * gain + shift))
    return layers
