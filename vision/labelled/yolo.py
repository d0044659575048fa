"""Reads a YOLO data set, such as a Roboflow export. Ultralytics' own reader would run a `download:` key."""

from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Any, Final

import numpy as np
import yaml

from vision.errors import VisionError
from vision.labelled.examples import Example, Label, LabelledSet, numbered_lines
from vision.labelled.names import card_named
from vision.photos import photos_in

_SPLITS: Final = {"train": "train", "val": "val", "valid": "val", "test": "test"}
# A box may stick out of its photo a little. One that is far out is in pixels.
_SLACK: Final = 0.5


def read_yolo(path: Path, name: str) -> list[LabelledSet]:
    """A set for each split that is there: Roboflow lists all three even if it exports one."""
    try:
        # This loader leaves every value as text, so that the classes `010` and `no` stay as written.
        config = yaml.load(path.read_bytes(), yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise VisionError(f"{path} is not YAML: {' '.join(str(error).split())}") from None
    names = _class_names(path, config)
    cards = {number: card_named(each) for number, each in names.items()}
    ignored = tuple(names[number] for number, card in cards.items() if card is None)
    if len(ignored) > len(names) / 2 or any(map(str.isdigit, ignored)):
        raise VisionError(
            f"{path}: the classes must be named after cards, as in 10H or ten of hearts; "
            f"not {', '.join(ignored[:5])}."
        )
    sets = []
    for key, split in _SPLITS.items():
        entries = config.get(key) or []
        images = [
            image
            for entry in (entries if isinstance(entries, list) else [entries])
            for image in _images(path.parent, str(config.get("path", "")), str(entry))
        ]
        if not images:
            continue
        if not any(_label_file(image).is_file() for image in images):
            raise VisionError(f"{path}: the {key} photos have no labels, such as {_label_file(images[0])}.")
        examples = tuple(_example(image, cards, "kpt_shape" in config) for image in images)
        sets.append(LabelledSet(f"{name}/{split}", examples, split, ignored))
    if not sets:
        raise VisionError(f"{path}: no photos are where its train, val or test say. Nothing is downloaded.")
    return sets


def _class_names(path: Path, config: Any) -> dict[int, str]:
    names = config.get("names") if isinstance(config, dict) else None
    if isinstance(names, list) and names:
        return dict(enumerate(map(str, names)))
    if isinstance(names, dict) and names and all(map(str.isdecimal, names)):
        return {int(number): str(each) for number, each in names.items()}
    raise VisionError(f"{path} needs `names`: a list of the classes, or a name for each class number.")


def _locate(folder: Path, root: str, entry: str) -> Path | None:
    """Exports name their photos from the folder above, or from another machine: try the path's tail first."""
    parts = [part for part in PureWindowsPath(entry).parts if part != ".."]  # which splits at either slash
    tails = [folder.joinpath(*parts[start:]) for start in range(max(1, len(parts) - 1))]
    return next((place for place in (*tails, folder / root / entry) if place.exists()), None)


def _images(folder: Path, root: str, entry: str) -> list[Path]:
    """An entry is a folder of photos, or a text file that lists them."""
    place = _locate(folder, root, entry)
    if place is None or place.is_dir():
        return photos_in(place) if place and any(place.glob("[!.]*")) else []
    images = []
    for where, line in numbered_lines(place):
        image = _locate(place.parent, "", line.strip())
        if image is None:
            raise VisionError(f"{where}: there is no file {line.strip()}.")
        images.append(image)
    return images


def _label_file(image: Path) -> Path:
    """Beside the photo, or under `labels` for the last `images` in its path."""
    beside = image.absolute().with_suffix(".txt")
    images = next((parent for parent in beside.parents if parent.name == "images"), None)
    if images is None or beside.is_file():
        return beside
    return images.with_name("labels") / beside.relative_to(images)


def _example(image: Path, cards: Mapping[int, str | None], keypoints: bool) -> Example:
    file, labels = _label_file(image), []
    for place, line in numbered_lines(file) if file.is_file() else []:
        try:
            number, *values = map(float, line.split())
        except ValueError:
            number, values = 0, []
        values = values[:4] if keypoints else values
        if len(values) < 4 or len(values) % 2 or not all(-_SLACK <= v <= 1 + _SLACK for v in values):
            raise VisionError(
                f"{place}: expected a class number, then x, y, width and height or an outline, "
                f"from 0 to 1 and with spaces between; not {line[:60]!r}."
            )
        if number not in cards:
            raise VisionError(f"{place}: the data set has no class {number:g}.")
        points = np.reshape(values, (-1, 2))
        if len(points) == 2:
            points = points[0] + points[1] * [[-0.5], [0.5]]
        if card := cards[int(number)]:
            labels.append(Label(card, (*points.min(0).tolist(), *points.max(0).tolist())))
    return Example(image, frozenset(label.card for label in labels), tuple(labels))
