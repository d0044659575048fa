"""Pictures for people to look through: captioned thumbnails, in a grid."""

from collections.abc import Sequence
from typing import Final

import cv2
import numpy as np

from vision.arrays import Floats, Picture

Colour = tuple[int, int, int]
GREEN: Final = (60, 170, 40)
RED: Final = (40, 40, 230)
BLUE: Final = (230, 120, 20)
INK: Final = (30, 30, 30)
_SIDE: Final = 400
_LINE: Final = 18
_COLUMNS: Final = 4


def write(picture: Picture, text: str, at: Sequence[float], colour: Colour = INK) -> None:
    """`at` is the left end of the baseline."""
    cv2.putText(
        picture, text, (int(at[0]), int(at[1])), cv2.FONT_HERSHEY_SIMPLEX, 0.45, colour, 1, cv2.LINE_AA
    )


def thumbnail(photo: Picture, boxes: Sequence[tuple[str, Floats, Colour]], caption: Sequence[str]) -> Picture:
    """Each box is a name, its two corners in the photo's pixels, and a colour."""
    zoom = (_SIDE - 4) / max(photo.shape[:2])
    width, height = (max(1, round(extent * zoom)) for extent in photo.shape[1::-1])
    tile = np.full((_SIDE + _LINE * len(caption) + 6, _SIDE, 3), 255, np.uint8)
    tile[:height, :width] = cv2.resize(photo, (width, height), interpolation=cv2.INTER_AREA)
    for name, corners, colour in boxes:
        (left, top), (right, bottom) = (corners * zoom).round().astype(int).tolist()
        cv2.rectangle(tile, (left, top), (right, bottom), colour, 2)
        x, y = min(max(left, 0), _SIDE - 32), max(top, 14)
        cv2.rectangle(tile, (x, y - 14), (x + 10 * len(name), y), colour, -1)
        write(tile, name, (x + 1, y - 2), (255, 255, 255))
    for row, line in enumerate(caption, 1):
        write(tile, line, (2, _SIDE + row * _LINE - 6))
    return tile


def contact_sheet(thumbnails: Sequence[Picture]) -> bytes:
    """A JPEG of at least one thumbnail. All have equally many lines of caption."""
    columns = min(_COLUMNS, len(thumbnails))
    tiles = [*thumbnails, *[np.full_like(thumbnails[0], 255)] * (-len(thumbnails) % columns)]
    sheet = np.vstack([np.hstack(tiles[n : n + columns]) for n in range(0, len(tiles), columns)])
    return cv2.imencode(".jpg", sheet)[1].tobytes()
