"""Writes synthetic scenes as a YOLO data set, with a class for each card and a box round each index."""

from collections.abc import Iterator
from pathlib import Path
from typing import Final

import cv2
import numpy as np
import yaml

from vision.labelled.yolo import read_yolo
from vision.lettering import CARDS
from vision.scenes.art import Art
from vision.scenes.generator import Scene, SceneGenerator
from vision.sheets import GREEN, contact_sheet, thumbnail
from vision.workfolder import write_whole

SHEET: Final = "contact-sheet.jpg"
_INDEX_LENGTHS: Final = (16, 64)
# Each scene depends on those before it, back to the start of its batch. That is all that resuming redraws.
_BATCH: Final = 200
_ON_SHEET: Final = 16


def write_dataset(folder: Path, art: Art, count: int, side: int, seed: int) -> Iterator[int]:
    """Yields how many scenes are done. Those that are already in the folder stay."""
    scenes, done = None, 0
    for split, size in (("train", count - count // 10), ("val", count // 10)):
        for first in range(0, size, _BATCH):
            names = [f"{number:06}" for number in range(first, min(first + _BATCH, size))]
            files = [(folder / f"images/{split}/{n}.jpg", folder / f"labels/{split}/{n}.txt") for n in names]
            if all(file.exists() for pair in files for file in pair):
                yield (done := done + len(files))
                continue
            scenes = scenes or SceneGenerator(art, seed)
            scenes.restart(f"{seed} {split} {first}")
            for image, labels in files:
                scene = scenes.scene(side, *_INDEX_LENGTHS)
                # Labels first: a photo without them would count as one without cards.
                for file, content in ((labels, _labels(scene)), (image, _jpeg(scene))):
                    if not file.exists():
                        write_whole(file, content)
                yield (done := done + 1)
    config = {"train": "images/train", "val": "images/val", "nc": len(CARDS), "names": dict(enumerate(CARDS))}
    write_whole(folder / "data.yaml", yaml.safe_dump(config, sort_keys=False).encode())
    write_whole(folder / SHEET, sheet_of(folder))


def _jpeg(scene: Scene) -> bytes:
    return cv2.imencode(".jpg", scene.picture)[1].tobytes()


def _labels(scene: Scene) -> bytes:
    lines = []
    for card, ends, points, legible in zip(scene.cards, scene.ends, scene.points, scene.legible, strict=True):
        if card in CARDS and legible > 0.5:
            margin = np.linalg.norm(ends[1] - ends[0]) * 0.08
            box = np.array([points.min(0) - margin, points.max(0) + margin]) + 0.5
            low, high = (box / len(scene.picture)).clip(0, 1)
            numbers = " ".join(f"{value:.5f}" for value in (*(low + high) / 2, *high - low))
            lines.append(f"{CARDS.index(card)} {numbers}\n")
    return "".join(lines).encode()


def sheet_of(folder: Path) -> bytes:
    """Drawn from the files, so it shows what a reader of the data set gets."""
    thumbnails = []
    for example in read_yolo(folder / "data.yaml", folder.name)[0].examples[:_ON_SHEET]:
        photo = example.photo()
        boxes = [(label.card, label.corners(photo), GREEN) for label in example.labels]
        thumbnails.append(thumbnail(photo, boxes, [example.image.name]))
    return contact_sheet(thumbnails)
