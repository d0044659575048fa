"""What the reader and the counter are both built of."""

import torch
from torch import Tensor, nn


def convolution(inputs: int, outputs: int, stride: int = 1) -> nn.Module:
    weights = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
    return nn.Sequential(weights, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def normalised(patches: Tensor, training: bool) -> Tensor:
    """BGR bytes as planes in which paper is white and ink dark, whatever the light."""
    planes = patches.permute(0, 3, 1, 2).contiguous().float()
    planes = planes / (planes[:, :, 6:-6, 8:-8].amax((2, 3), keepdim=True) + 8)
    planes = planes - planes.mean((1, 2, 3), keepdim=True)
    planes = planes / (planes.square().mean((1, 2, 3), keepdim=True).sqrt() + 0.03)
    return planes.contiguous(memory_format=torch.channels_last) if training else planes
