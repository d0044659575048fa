"""How the speller learns: it is a copy of the reader that goes on to study legible indices alone."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Floats, Picture
from vision.lettering import GLYPHS, JOKER
from vision.patches import PATCH_HEIGHT, PATCH_WIDTH, index_axes, upright_patch
from vision.scenes.faces import RANK_POINTS
from vision.scenes.generator import SceneSource
from vision.training.loop import half_precision, write_onnx
from vision.training.reader import ReaderNetwork
from vision.training.recipe import Course
from vision.training.restore import restore

_RANKS = slice(GLYPHS.index(JOKER))
_SAMPLES_KEPT = 30_000


class _Packaged(nn.Module):
    """The speller as it is run, with probabilities for logits."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, patches: Tensor) -> tuple[Tensor, Tensor]:
        glyphs, suits, _, _ = self.network(patches)
        return glyphs[:, _RANKS].softmax(1), suits.softmax(1)


@dataclass(frozen=True, slots=True)
class _Sample:
    picture: Picture
    ends: Floats
    glyph: int
    suit: int
    rank_points: Floats


class SpellerPupil:
    name = "speller"

    def __init__(self, course: Course, seed: int, reader: Path) -> None:
        torch.manual_seed(seed)
        self.network: nn.Module = ReaderNetwork()
        restore(self.network, reader)
        self._course, self._rng = course, np.random.default_rng(seed)
        self._seen: list[_Sample] = []

    def loss(self, scenes: SceneSource, device: torch.device) -> Tensor:
        course, rng = self._course, self._rng
        for _ in range(course.new_scenes if self._seen else course.batch * 3):
            scene = scenes.scene(course.scene_side, *course.index_lengths)
            rows = zip(scene.ends, scene.glyphs, scene.suits, scene.points[:, RANK_POINTS], strict=True)
            self._seen += [_Sample(scene.picture, *row) for row in rows]
        del self._seen[:-_SAMPLES_KEPT]
        batch = [self._seen[n] for n in rng.integers(len(self._seen), size=course.batch)]
        cuts = zip(batch, self._as_found(batch), strict=True)
        patches = torch.from_numpy(np.stack([upright_patch(sample.picture, ends) for sample, ends in cuts]))
        glyph, suit = torch.tensor([(s.glyph, s.suit) for s in batch]).to(device).T
        with half_precision(device):
            glyphs, suits, _, _ = self.network(patches.to(device))
        glyph_loss = functional.cross_entropy(glyphs[:, _RANKS], glyph, label_smoothing=0.002)
        return glyph_loss + functional.cross_entropy(suits, suit, label_smoothing=0.002)

    def _as_found(self, batch: list[_Sample]) -> Floats:
        """The reader centres most indices well, but a wide rank often on its first letter."""
        rng, count = self._rng, len(batch)
        ends, points = np.array([s.ends for s in batch]), np.array([s.rank_points for s in batch])
        axes = index_axes(ends)
        widths = np.ptp((points @ np.linalg.inv(axes))[..., 0], axis=1)
        slip = rng.standard_normal((count, 1, 2)) * 0.6 + rng.standard_normal((count, 2, 2))
        slip *= 0.01 + 0.06 * rng.random((count, 1, 1)) ** 2
        leftwards = widths * rng.uniform(0, 0.35, count) * (rng.random(count) < 0.2)
        slip[..., 0] -= leftwards[:, None] * np.column_stack([np.ones(count), rng.random(count)])
        found: Floats = ends + slip @ axes
        return found

    def export(self, network: nn.Module, path: Path) -> None:
        example = torch.zeros(2, PATCH_HEIGHT, PATCH_WIDTH, 3, dtype=torch.uint8)
        axes = {name: {0: "count"} for name in ("patches", "glyphs", "suits")}
        write_onnx(_Packaged(network), example, axes, path, compact=True)
