"""Scenes round one whole card, from which the counter learns."""

import math
from collections.abc import Iterator

import numpy as np

from vision.scenes.generator import Pose, Scene, SceneGenerator

# Courts are printed most often, and to the counter they are all one.
_TAKEN = {"A": 0.6, "J": 0.35, "Q": 0.35, "K": 0.35}


class WholeCards(SceneGenerator):
    def scene(self, side: int, shortest: float, longest: float) -> Scene:
        """No larger than the card needs."""
        rng = self._rng
        self._subject = self._face()
        while rng.random() > _TAKEN.get(self._subject.card[:1], 1):
            self._subject = self._face()
        lengths_across = math.hypot(*self._subject.sprite.size) / self._subject.index_length * 1.08
        length = min(shortest * (longest / shortest) ** rng.random(), side / lengths_across)
        return self._draw(round(length * lengths_across), length, length)

    def _deal(self, reach: float) -> Iterator[Pose]:
        """Often on a pile or at the end of a fan, where corners of two cards lie as those of one might."""
        rng, angle = self._rng, self._rng.uniform(0, math.tau)
        if rng.random() < 0.05:  # the bare table
            return
        for _ in range(rng.choice([0, 0, 1, 2, 3])):
            yield self._by_middle(angle + rng.gauss(0, 0.15), rng.uniform(0.2, 1.3) * reach)
        yield Pose(self._subject, angle, self._subject.sprite.size / 2, np.zeros(2))
        if rng.random() < 0.25:
            yield self._by_middle(angle + rng.gauss(0, rng.choice([0.1, 1.5])), rng.uniform(0.4, 1.3) * reach)

    def _by_middle(self, angle: float, reach: float) -> Pose:
        """Of the subject's size, whatever its index."""
        face = self._face()
        zoom = (face.index_length / face.sprite.size[1]) / (
            self._subject.index_length / self._subject.sprite.size[1]
        )
        return Pose(face, angle, face.sprite.size / 2, self._somewhere(reach), zoom)
