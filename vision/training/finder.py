"""Teaches the YOLO finder where indices are and which way up."""

from collections import deque
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any

import cv2
import numpy as np
import torch
import yaml
from torch import Tensor, nn

from vision.arrays import Floats, Picture
from vision.networks import SHIPPED
from vision.patches import levelled
from vision.scenes.generator import SceneSource
from vision.training.loop import half_precision, write_onnx
from vision.training.recipe import Course
from vision.training.restore import restore
from vision.training.yolo import Conv, PoseModel, v8PoseLoss

_SCENES_KEPT = 6000


class _EndsLoss(nn.Module):
    """Distance in index lengths. Unlike OKS it still pulls on an end that is far out, or nearly right."""

    def forward(self, found: Tensor, true: Tensor, _visible: Tensor, area: Tensor) -> Tensor:
        distance = ((found[..., :2] - true[..., :2]).square().sum(-1) / area + 1e-4).sqrt()
        return torch.log1p(distance * 4).mean()


class _Packaged(nn.Module):
    """The finder as it is run: BGR bytes in; a score and the two ends for each cell out."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, picture: Tensor) -> Tensor:
        cells: Tensor = self.model(picture.permute(0, 3, 1, 2).float() / 255)
        return cells[0, 4:]


class FinderPupil:
    name = "finder"

    def __init__(self, course: Course, seed: int, start: Path | None = None) -> None:
        torch.manual_seed(seed)
        model: Any = PoseModel(yaml.safe_load((SHIPPED / "finder.yaml").read_bytes()), verbose=False)
        head = model.model[-1]
        # The stock branches are costly for boxes and scores, and too narrow (8 channels) for the ends.
        for branch, outputs, bias in ((head.cv2, 4, 1.0), (head.cv3, 1, -4.0), (head.cv4, 4, 0.25)):
            last = nn.Conv2d(32, outputs, 1)
            nn.init.constant_(last.get_parameter("bias"), bias)
            branch[0] = nn.Sequential(Conv(branch[0][0].conv.in_channels, 32), last)
        model.args = SimpleNamespace(box=2.0, cls=2.0, dfl=0.3, pose=5.0, kobj=0.0)
        if start:
            restore(model.fuse(verbose=False), start / "finder.onnx")
        self.network: nn.Module = model
        self._course, self._rng = course, Random(seed)
        self._seen: deque[tuple[Picture, Floats]] = deque(maxlen=_SCENES_KEPT)
        self._criterion: Any = None

    def loss(self, scenes: SceneSource, device: torch.device) -> Tensor:
        course = self._course
        if self._criterion is None:  # it takes its device from the network
            self._criterion = v8PoseLoss(self.network, tal_topk=5)
            self._criterion.keypoint_loss = _EndsLoss()
        for _ in range(course.new_scenes if self._seen else course.batch * 10):
            scene = scenes.scene(course.scene_side, *course.index_lengths)
            picture = levelled(scene.picture) if self._rng.random() < 0.75 else scene.picture
            in_range = (
                np.linalg.norm(scene.ends[:, 0] - scene.ends[:, 1], axis=1) < course.index_lengths[1] * 1.3
            )
            self._seen.append((picture, scene.ends[in_range & (scene.legible > 0.4)]))
        batch = [self._turned(*sample) for sample in self._rng.choices(self._seen, k=course.batch)]
        pictures = torch.from_numpy(np.stack([picture for picture, _ in batch])).to(device)
        ends = torch.from_numpy(np.concatenate([ends for _, ends in batch]) + 0.5) / course.scene_side
        side = (ends[:, 0] - ends[:, 1]).norm(dim=1, keepdim=True) * 0.85
        labels = {
            "batch_idx": torch.tensor([float(n) for n, (_, each) in enumerate(batch) for _ in each]),
            "cls": torch.zeros(len(ends), 1),
            "bboxes": torch.cat([ends.mean(1), side, side], 1),
            "keypoints": ends,
        }
        with half_precision(device):
            found = self.network(pictures.permute(0, 3, 1, 2) / 255)
        found |= {key: found[key].float() for key in ("boxes", "scores", "kpts")}
        found["feats"] = [features.detach().float() for features in found["feats"]]
        total: Tensor = self._criterion(found, labels)[0].sum()
        return total / course.batch

    def _turned(self, picture: Picture, ends: Floats) -> tuple[Picture, Floats]:
        for _ in range(self._rng.randrange(4)):
            picture = cv2.rotate(picture, cv2.ROTATE_90_COUNTERCLOCKWISE)
            ends = np.stack([ends[..., 1], len(picture) - 1 - ends[..., 0]], -1)
        return picture, ends

    def export(self, network: Any, path: Path) -> None:
        head = network.fuse(verbose=False).model[-1]
        head.export, head.dynamic, head.format = True, True, "onnx"
        axes = {"picture": {1: "height", 2: "width"}, "cells": {1: "cells"}}
        write_onnx(_Packaged(network), torch.zeros(1, 64, 64, 3, dtype=torch.uint8), axes, path)
