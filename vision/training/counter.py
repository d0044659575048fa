"""The counter network, and how it learns to tell a card by its large pips."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Floats, Picture
from vision.counter import COUNTS, NO_FACE, opposite_corners
from vision.finder import Finder
from vision.lettering import CARDS, SUITS
from vision.patches import FACE_HEIGHT, FACE_WIDTH, face_patch, index_axes
from vision.scenes.generator import Scene, SceneSource
from vision.training.layers import convolution, normalised
from vision.training.loop import half_precision, write_onnx
from vision.training.recipe import Course

_HEADS = [NO_FACE + 1, len(SUITS)]
_SAMPLES_KEPT = 25_000


class CounterNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *(convolution(3, 16, 2), convolution(16, 32, 2), convolution(32, 32)),
            *(convolution(32, 48, 2), convolution(48, 48), convolution(48, 64, 2)),
            nn.Flatten(),
            nn.Linear(64 * (FACE_HEIGHT // 16) * (FACE_WIDTH // 16), 96, bias=False),
            nn.BatchNorm1d(96),
            nn.ReLU(),
            nn.Linear(96, sum(_HEADS)),
        )

    def forward(self, faces: Tensor) -> tuple[Tensor, ...]:
        outputs: Tensor = self.layers(normalised(faces, self.training))
        return outputs.float().split_with_sizes(_HEADS, 1)


class _Packaged(nn.Module):
    """The counter as it is run, with probabilities for logits."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, faces: Tensor) -> tuple[Tensor, Tensor]:
        counts, suits = self.network(faces)
        return counts.softmax(1)[:, :NO_FACE], suits.softmax(1)


@dataclass(frozen=True, slots=True)
class _Sample:
    picture: Picture
    pair: Floats
    count: int = NO_FACE
    suit: int = 0


class CounterPupil:
    name = "counter"

    def __init__(self, course: Course, seed: int, finder: Finder) -> None:
        torch.manual_seed(seed)
        self.network: nn.Module = CounterNetwork()
        self._course, self._rng, self._finder = course, np.random.default_rng(seed), finder
        self._seen: list[_Sample] = []

    def loss(self, scenes: SceneSource, device: torch.device) -> Tensor:
        course, rng = self._course, self._rng
        for _ in range(course.new_scenes if self._seen else course.batch * 8):
            self._seen += self._samples(scenes.scene(course.scene_side, *course.index_lengths))
        del self._seen[:-_SAMPLES_KEPT]
        batch = [self._seen[n] for n in rng.integers(len(self._seen), size=course.batch)]
        pairs = self._jittered(np.array([sample.pair for sample in batch]))
        faces = torch.from_numpy(
            np.stack([face_patch(s.picture, p) for s, p in zip(batch, pairs, strict=True)])
        )
        # A face means the same in a mirror, and either way up.
        faces = torch.cat(
            [
                part.flip(axes)
                for part, axes in zip(faces.tensor_split(4), ([], [1], [2], [1, 2]), strict=True)
            ]
        )
        count, suit = torch.tensor([(s.count, s.suit) for s in batch]).to(device).T
        with half_precision(device):
            counts, suits = self.network(faces.to(device))
        suit_loss = functional.cross_entropy(suits, suit, reduction="none", label_smoothing=0.002)
        if_a_face: Tensor = (suit_loss * (count != NO_FACE)).mean()
        return functional.cross_entropy(counts, count, label_smoothing=0.002) + if_a_face

    def _jittered(self, pairs: Floats) -> Floats:
        """Both corners have the same print, so the finder partly makes the same mistake at each."""
        normal, count = self._rng.standard_normal, len(pairs)
        slip = normal((count, 1, 2, 2)) + normal((count, 2, 2, 2))
        jittered: Floats = pairs + (slip * self._rng.uniform(0.01, 0.05, (count, 1, 1, 1))) @ index_axes(
            pairs
        )
        return jittered

    def _samples(self, scene: Scene) -> list[_Sample]:
        rng, ends, cards = self._rng, scene.ends, scene.cards
        if not cards:  # any two spots on the table
            corner = rng.uniform(0.2, 0.3, 2) * len(scene.picture) + [(0, -8), (0, 8)]
            return [_Sample(scene.picture, np.array([corner, len(scene.picture) - corner]))]
        if rng.random() < 0.35:  # ornament comes in opposite pairs too
            finds = self._finder.find(scene.picture, rng.choice([0.5, 1]), threshold=0.03)[0][:10]
            apart = np.linalg.norm(finds[:, None] - ends, axis=3).max(2)
            decoys = finds[(apart > 0.6 * np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1)).all(1)]
            ends, cards = np.concatenate([ends, decoys]), cards + [""] * len(decoys)
        faces, others = [], []
        for one, other in opposite_corners(ends).tolist():
            if cards[one] == cards[other] and cards[one] in CARDS:
                rank, suit = divmod(CARDS.index(cards[one]), len(SUITS))
                faces.append(_Sample(scene.picture, ends[[one, other]], COUNTS[rank], suit))
            else:
                others.append(_Sample(scene.picture, ends[[one, other]]))
        return [
            kind[rng.integers(len(kind))]
            for kind, share in ((faces, 1), (others, 0.6))
            if kind and rng.random() < share
        ]

    def export(self, network: nn.Module, path: Path) -> None:
        example = torch.zeros(2, FACE_HEIGHT, FACE_WIDTH, 3, dtype=torch.uint8)
        axes = {name: {0: "count"} for name in ("faces", "counts", "suits")}
        write_onnx(_Packaged(network), example, axes, path, compact=True)
