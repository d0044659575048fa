"""A labelled photo, whichever format it came in."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.arrays import Floats, Picture
from vision.errors import VisionError
from vision.photos import load_photo


@dataclass(frozen=True, slots=True)
class Label:
    """A box round a whole card, or round one of its indices."""

    card: str
    box: tuple[float, float, float, float]  # left, top, right, bottom
    in_pixels: bool = False  # otherwise in shares of the photo's width and height

    def corners(self, photo: Picture) -> Floats:
        """Top left and bottom right, in pixels."""
        corners: Floats = np.reshape(self.box, (2, 2)) * (1 if self.in_pixels else photo.shape[1::-1])
        return corners


@dataclass(frozen=True, slots=True)
class Example:
    image: Path
    cards: frozenset[str]  # `A?` is an ace of any suit
    labels: tuple[Label, ...] = ()

    def photo(self) -> Picture:
        photo = load_photo(self.image)
        if photo is None:
            raise VisionError(f"{self.image} is not a photo.")
        return photo


@dataclass(frozen=True, slots=True)
class LabelledSet:
    name: str
    examples: tuple[Example, ...]
    split: str | None = None  # train, val or test, in a YOLO data set
    ignored: tuple[str, ...] = ()  # classes that are not cards


def numbered_lines(path: Path) -> list[tuple[str, str]]:
    """The lines that are not blank, each after the words that place it in an error."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise VisionError(f"{path} is not text in UTF-8.") from None
    return [(f"{path}, line {number}", line) for number, line in enumerate(lines, 1) if line.strip()]
