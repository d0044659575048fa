"""Tiles from each kind of thing that a user may bring."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Final

import cv2
from pydantic import TypeAdapter, ValidationError

from vision.adapting.boxes import named_by_boxes
from vision.adapting.rows import named_by_order
from vision.adapting.survey import survey
from vision.adapting.tiles import Tile, cut_tiles, empty_tiles
from vision.arrays import Picture
from vision.detector import Detector
from vision.errors import VisionError
from vision.frames import Frame
from vision.labelled.examples import Example
from vision.photos import load_photo
from vision.videos import Video

_MOST_FRAMES: Final = 16
_KEPT: Final = "learnt-decks.json"
_TILES: Final = TypeAdapter(list[Tile])


def labelled_tiles(example: Example, detector: Detector) -> list[Tile]:
    found = survey(example.photo(), detector)
    return cut_tiles(found, named_by_boxes(found, example.labels)) if example.cards else empty_tiles(found)


def laid_out_tiles(view: Picture, detector: Detector) -> list[Tile]:
    """From a picture of cards in order. A webcam may have mirrored it."""
    best: list[Tile] = []
    for picture in (view, cv2.flip(view, 1)):
        found = survey(picture, detector)
        best = max(best, cut_tiles(found, named_by_order(found)), key=len)
        if len(best) >= 10:
            break
    return best


def views(path: Path) -> Iterator[Picture]:
    """A photo, or the sharpest frame of each stretch of a video."""
    photo = load_photo(path)
    if photo is not None:
        yield photo
        return
    video = Video(path)
    stretch = max(0.5, (video.duration or 30) / _MOST_FRAMES)
    for _, frames in groupby(video, lambda frame: math.floor(frame.t / stretch)):
        frame = max(frames, key=_sharpness)
        yield frame.resized(*frame.size)


def _sharpness(frame: Frame) -> float:
    return float(cv2.norm(cv2.Laplacian(frame.luma[::2, ::2], cv2.CV_16S)))


def keep_tiles(model: Path, tiles: Iterable[Tile]) -> None:
    """So that learning the next deck can rehearse this one."""
    (model / _KEPT).write_bytes(_TILES.dump_json(list(tiles)))


def kept_tiles(model: Path) -> list[Tile]:
    try:
        return _TILES.validate_json((model / _KEPT).read_bytes()) if (model / _KEPT).exists() else []
    except ValidationError:
        raise VisionError(
            f"{model / _KEPT} is damaged. Delete it; the decks in it may be forgotten."
        ) from None
