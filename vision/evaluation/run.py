"""Runs a detector over labelled photos, and keeps what the reports need."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

import numpy as np

from vision.arrays import Floats, Picture
from vision.detector import Detector
from vision.evaluation.scores import Outcome, as_labelled
from vision.labelled.examples import Example
from vision.sheets import BLUE, RED, thumbnail
from vision.sightings import Index, Sighting

IN_GALLERY: Final = 80


@dataclass(frozen=True, slots=True)
class Result:
    set_name: str
    image: Path
    outcome: Outcome

    @property
    def failed(self) -> bool:
        return bool(self.outcome.extra or self.outcome.missed)


@dataclass(frozen=True)
class Evaluation:
    detector: Detector
    results: list[Result] = field(default_factory=list)
    gallery: list[Picture] = field(default_factory=list)

    def add(self, set_name: str, example: Example) -> None:
        photo = example.photo()
        found = self.detector.cards(photo)
        result = Result(set_name, example.image, Outcome.of((each.card for each in found), example.cards))
        self.results.append(result)
        if result.failed and len(self.gallery) < IN_GALLERY:
            self.gallery.append(_failure(result, example, photo, found))


def _around(index: Index) -> Floats:
    corners: Floats = (index.middle.real, index.middle.imag) + abs(index.down) * np.array([[-0.7], [0.7]])
    return corners


def _failure(result: Result, example: Example, photo: Picture, found: list[Sighting]) -> Picture:
    extra, missed = result.outcome.extra, result.outcome.missed
    boxes = [(label.card, label.corners(photo), BLUE) for label in example.labels if label.card in missed]
    boxes += [
        (each.card, _around(each.indices[0]), RED)
        for each in found
        if as_labelled(each.card, example.cards) in extra
    ]
    caption = [
        f"{result.set_name}: {result.image.name}",
        f"missed (blue): {' '.join(missed) or '-'}",
        f"extra (red): {' '.join(extra) or '-'}",
    ]
    return thumbnail(photo, boxes, caption)
