"""What the two networks are fed. Training and play both prepare their pixels here."""

import math
from typing import Final

import cv2
import numpy as np

from vision.arrays import Floats, Picture

PATCH_WIDTH: Final = 40
PATCH_HEIGHT: Final = 48
_INDEX_HEIGHT: Final = 36


def levelled(picture: Picture) -> Picture:
    """Make the brightest thing white, which undoes dim or coloured light: the brightest thing is paper."""
    height, width = picture.shape[:2]
    step = max(1, min(height, width) // 48)
    white = cv2.blur(picture[::step, ::step], (2, 2)).max(0).max(0)
    return cv2.transform(picture, np.diag(240 / np.maximum(white, 30)))


def upright_patch(picture: Picture, ends: Floats) -> Picture:
    """The index that runs from ends[0] (top of the rank) to ends[1] (bottom of the suit), stood upright."""
    (x0, y0), (x1, y1) = ends.tolist()
    down_x, down_y = (x1 - x0) / _INDEX_HEIGHT, (y1 - y0) / _INDEX_HEIGHT
    # Sample a large index finely and then average, or thin strokes fall between the samples.
    fine = min(4, max(1, round(math.hypot(down_x, down_y) + 0.1)))
    down_x, down_y = down_x / fine, down_y / fine
    width, height = PATCH_WIDTH * fine, PATCH_HEIGHT * fine
    half_width, half_height = (width - 1) / 2, (height - 1) / 2
    to_picture = np.array(
        [
            [down_y, down_x, (x0 + x1) / 2 - down_y * half_width - down_x * half_height],
            [-down_x, down_y, (y0 + y1) / 2 + down_x * half_width - down_y * half_height],
        ]
    )
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(picture, to_picture, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return (
        patch if fine == 1 else cv2.resize(patch, (PATCH_WIDTH, PATCH_HEIGHT), interpolation=cv2.INTER_AREA)
    )


def surroundings(ends: Floats, on_right: Floats) -> Floats:
    """Ends for a wider patch, with the card's nearest large pip, which outlasts the index's own in a blur."""
    right, down = np.moveaxis(index_axes(ends), -2, 0)
    middle = ends.mean(-2) + right * np.where(on_right > 0.5, -0.9, 0.9)[..., None] + down * 0.7
    return np.stack([middle - down * 1.2, middle + down * 1.2], -2)


def index_axes(ends: Floats) -> Floats:
    """For each index, the rows "right" and "down" in the picture, each as long as the index."""
    down = ends[..., 1, :] - ends[..., 0, :]
    return np.stack([down[..., ::-1] * (1, -1), down], -2)
