"""Compares two detectors on the same rendered scenes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from vision.detector import Detector
from vision.evaluation.scores import Outcome, Tally, total
from vision.lettering import CARDS
from vision.scenes.generator import Scene, SceneSource

_SIDE: Final = 224
_INDEX_LENGTHS: Final = (17, 44)
# Any retraining moves a few doubtful readings either way, so this much of a fall is not yet "worse",
# and nor is what chance alone would give in an exam so short.
_NOISE: Final = 0.015
_CHANCE: Final = 0.25


@dataclass(frozen=True, slots=True)
class Change:
    before: Tally
    after: Tally

    @property
    def worse(self) -> bool:
        pairs = (self.before.recall, self.after.recall), (self.before.precision, self.after.precision)
        allowed = _NOISE + _CHANCE / math.sqrt(max(1, self.before.right + self.before.missed))
        return any((after or 0) < (before or 0) - allowed for before, after in pairs)


def compare(old: Detector, new: Detector, source: SceneSource, count: int) -> Change:
    scenes = [source.scene(_SIDE, *_INDEX_LENGTHS) for _ in range(count)]
    return Change(_sit(old, scenes), _sit(new, scenes))


def _sit(detector: Detector, scenes: Sequence[Scene]) -> Tally:
    """A card that shows only part of an index may be read or not."""
    outcomes = []
    for scene in scenes:
        plain = {card for card, legible in zip(scene.cards, scene.legible, strict=True) if legible > 0.9}
        found = {each.card for each in detector.cards(scene.picture)} - (set(scene.cards) - plain)
        outcomes.append(Outcome.of(found, frozenset(plain.intersection(CARDS))))
    return total(outcomes)
