"""The reader network, and how it learns to name an index or to refuse it."""

import math
from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Floats, Picture
from vision.finder import Finder
from vision.lettering import GLYPHS, JOKER, SUITS
from vision.patches import PATCH_HEIGHT, PATCH_WIDTH, index_axes, surroundings, upright_patch
from vision.scenes.generator import Scene, SceneSource
from vision.training.layers import convolution, normalised
from vision.training.loop import half_precision, write_onnx
from vision.training.recipe import Course
from vision.training.restore import restore

_NO_INDEX = len(GLYPHS)
# Glyph or "no index", suit, whether it is a right-hand corner, and where the two ends really are.
_HEADS = [len(GLYPHS) + 1, len(SUITS), 1, 4]
_SAMPLES_KEPT = 50_000
_NUDGE_SCALE = 10
# What was lately taken for an index, and was none, gets this share of each batch.
_PHANTOM_SHARE = 0.05
_PHANTOMS_KEPT = 3000
_SYMMETRICAL = ("A", "8", "H", "V", "1", "11", "E")  # an E backwards is a 3


class ReaderNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            *(convolution(3, 32, 2), convolution(32, 32)),
            *(convolution(32, 64, 2), convolution(64, 64)),
            *(convolution(64, 96, 2), convolution(96, 96)),
            nn.Flatten(),
            nn.Linear(96 * (PATCH_HEIGHT // 8) * (PATCH_WIDTH // 8), 128, bias=False),
            nn.BatchNorm1d(128),
            nn.ReLU(),
        )
        self.heads = nn.Linear(128, sum(_HEADS))

    def forward(self, patches: Tensor) -> tuple[Tensor, ...]:
        outputs: Tensor = self.heads(self.features(normalised(patches, self.training)))
        return outputs.float().split_with_sizes(_HEADS, 1)


class _Packaged(nn.Module):
    """The reader as it is run, with probabilities for logits."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, patches: Tensor) -> tuple[Tensor, ...]:
        glyphs, suits, on_right, nudge = self.network(patches)
        nudge = nudge.reshape(-1, 2, 2) / _NUDGE_SCALE
        return glyphs.softmax(1)[:, :_NO_INDEX], suits.softmax(1), on_right[:, 0].sigmoid(), nudge


@dataclass(frozen=True, slots=True)
class _Sample:
    picture: Picture
    ends: Floats
    glyph: int = _NO_INDEX
    suit: int = 0
    on_right: int = 0
    legible: float = 0.0
    mirrored: bool = False
    wide: bool = False  # the surroundings of an index, which are no index but tell its suit
    found: Floats | None = None  # where the finder put the ends


def _nearest(finds: Floats, ends: Floats) -> Floats | None:
    errors = np.linalg.norm(finds - ends, axis=2).max(1) / np.linalg.norm(ends[0] - ends[1])
    return finds[errors.argmin()] if errors.min(initial=1) < 0.3 else None


class ReaderPupil:
    name = "reader"

    def __init__(self, course: Course, seed: int, finder: Finder, start: Path | None = None) -> None:
        torch.manual_seed(seed)
        self.network: nn.Module = ReaderNetwork()
        if start:
            restore(self.network, start / "reader.onnx")
        self._course, self._rng, self._finder = course, np.random.default_rng(seed), finder
        self._seen: list[_Sample] = []
        self._phantoms: deque[_Sample] = deque(maxlen=_PHANTOMS_KEPT)

    def loss(self, scenes: SceneSource, device: torch.device) -> Tensor:
        course, rng = self._course, self._rng
        for _ in range(course.new_scenes if self._seen else course.batch * 3):
            self._seen += self._samples(scenes.scene(course.scene_side, *course.index_lengths))
        del self._seen[:-_SAMPLES_KEPT]
        again = min(int(course.batch * _PHANTOM_SHARE), len(self._phantoms) // 20)
        fresh = [self._seen[n] for n in rng.integers(len(self._seen), size=course.batch - again)]
        batch = fresh + [self._phantoms[rng.integers(len(self._phantoms))] for _ in range(again)]
        true = np.array([sample.ends for sample in batch])
        cut = self._jittered(true)
        # The finder's errors are not all chance: it centres a Kn on its K, and tilts a 1 towards its flag.
        for row, sample in enumerate(batch):
            if sample.found is not None and rng.random() < 0.3:
                cut[row] = sample.found + (cut[row] - true[row]) / 2
        patches = np.stack(
            [upright_patch(sample.picture, ends) for sample, ends in zip(batch, cut, strict=True)]
        )
        mirrored = [sample.mirrored for sample in batch]
        patches[mirrored] = patches[mirrored, :, ::-1]
        nudge = (true - cut) @ np.linalg.inv(index_axes(cut)) * _NUDGE_SCALE
        labels = torch.tensor([(s.glyph, s.suit, s.on_right, s.legible, s.wide) for s in batch])
        glyph, suit, on_right, legible, wide = labels.to(device).T
        with half_precision(device):
            glyphs, suits, sides, nudges = self.network(torch.from_numpy(patches).to(device))
        fooled = ((glyphs.softmax(1)[:, _NO_INDEX] < 0.7) & (legible == 0)).tolist()
        self._phantoms.extend(sample for sample, bad in zip(fresh, fooled, strict=False) if bad)
        target = functional.one_hot(glyph.long(), _NO_INDEX + 1) * legible[:, None]
        target[:, _NO_INDEX] = 1 - legible
        true_nudges = torch.from_numpy(nudge).float().flatten(1).to(device)
        suit_loss = functional.cross_entropy(suits, suit.long(), reduction="none", label_smoothing=0.004)
        if_legible = (
            suit_loss * (glyph != GLYPHS.index(JOKER))
            + 0.2 * functional.binary_cross_entropy_with_logits(sides[:, 0], on_right, reduction="none")
            + 0.5 * functional.smooth_l1_loss(nudges, true_nudges, reduction="none", beta=0.2).mean(1)
        )
        rest: Tensor = (if_legible * legible + suit_loss * wide).mean()
        return functional.cross_entropy(glyphs, target, label_smoothing=0.004) + rest

    def _jittered(self, ends: Floats) -> Floats:
        """As far out as the finder is."""
        normal, count = self._rng.standard_normal, len(ends)
        slip = normal((count, 1, 2)) * 0.6 + normal((count, 2, 2))
        jittered: Floats = ends + (slip * self._rng.uniform(0.01, 0.065, (count, 1, 1))) @ index_axes(ends)
        return jittered

    def _samples(self, scene: Scene) -> list[_Sample]:
        rng, picture = self._rng, scene.picture
        rows = zip(scene.ends, scene.glyphs, scene.suits, scene.on_right, scene.legible, strict=True)
        samples = [_Sample(picture, *row) for row in rows if row[-1] > 0 or rng.random() < 0.5]
        finds = self._finder.find(picture, threshold=0.025)[0][:12]
        samples = [replace(sample, found=_nearest(finds, sample.ends)) for sample in samples]
        # Refusing mirror writing is how a mirrored picture is noticed.
        samples += [
            _Sample(picture, sample.ends, mirrored=True)
            for sample in samples
            if GLYPHS[sample.glyph] not in _SYMMETRICAL and rng.random() < 0.04
        ]
        samples += [
            _Sample(picture, surroundings(s.ends, np.array(s.on_right)), suit=s.suit, wide=True)
            for s in samples
            if s.legible > 0.9 and GLYPHS[s.glyph] != JOKER and rng.random() < 0.27
        ]
        # The finder's own mistakes are the patches that the reader will have to refuse. They include half an
        # index, which the finder centres as if it were a whole one.
        decoys = list(finds) if rng.random() < 0.8 else []
        if len(scene.ends) and rng.random() < 0.4:
            ends = scene.ends[rng.integers(len(scene.ends))]
            (right, down), turn = index_axes(ends), rng.choice([math.pi, rng.uniform(0.9, math.tau - 0.9)])
            half = (right * math.sin(turn) + down * math.cos(turn)) / 2
            decoys.append(ends.mean(0) + np.array([-half, half]))
        true = scene.ends[scene.legible > 0]
        lengths = np.linalg.norm(true[:, 0] - true[:, 1], axis=1)
        return samples + [
            _Sample(picture, ends)
            for ends in decoys
            if (np.linalg.norm(true - ends, axis=2).max(1) > 0.42 * lengths).all()
        ]

    def export(self, network: nn.Module, path: Path) -> None:
        example = torch.zeros(2, PATCH_HEIGHT, PATCH_WIDTH, 3, dtype=torch.uint8)
        axes = {name: {0: "count"} for name in ("patches", "glyphs", "suits", "on_right", "nudge")}
        write_onnx(_Packaged(network), example, axes, path)
