"""What the networks are fed. Training and play both prepare their pixels here."""

from typing import Final

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Picture

PATCH_WIDTH: Final = 40
PATCH_HEIGHT: Final = 48
_INDEX_HEIGHT: Final = 36
FACE_WIDTH: Final = 64
FACE_HEIGHT: Final = 80
# How far apart a card's opposite indices are in its face's patch, across and down.
_FACE_SPAN: Final = (50, 56)


def darkest_channel(picture: Picture) -> Mask:
    """In which ink of any colour is dark. This is many times quicker than `picture.min(2)`."""
    darkest: Mask = np.minimum(np.minimum(picture[..., 0], picture[..., 1]), picture[..., 2])
    return darkest


def levelled(picture: Picture) -> Picture:
    """Make the brightest thing white, which undoes dim or coloured light: the brightest thing is paper."""
    height, width = picture.shape[:2]
    step = max(1, min(height, width) // 48)
    white = cv2.blur(picture[::step, ::step], (2, 2)).max(0).max(0)
    return cv2.transform(picture, np.diag(240 / np.maximum(white, 30)))


def upright_patch(picture: Picture, ends: Floats) -> Picture:
    """The index that runs from ends[0] (top of the rank) to ends[1] (bottom of the suit), stood upright."""
    (x0, y0), (x1, y1) = ends.tolist()
    down = complex(x1 - x0, y1 - y0) / _INDEX_HEIGHT
    return _cut(picture, complex(x0 + x1, y0 + y1) / 2, down * -1j, down, PATCH_WIDTH, PATCH_HEIGHT)


def face_patch(picture: Picture, pair: Floats) -> Picture:
    """The card that has these two indices in opposite corners, stood upright."""
    (top, bottom), (other_top, other_bottom) = (pair @ (1, 1j)).tolist()
    one, other = (top + bottom) / 2, (other_top + other_bottom) / 2
    down = bottom - top + other_top - other_bottom
    span = (other - one) / down
    right, down = down * -1j * abs(span.imag) / _FACE_SPAN[0], down * span.real / _FACE_SPAN[1]
    return _cut(picture, (one + other) / 2, right, down, FACE_WIDTH, FACE_HEIGHT)


def _cut(
    picture: Picture, middle: complex, right: complex, down: complex, width: int, height: int
) -> Picture:
    """`right` and `down` are the steps in the picture from one pixel of the patch to the next."""
    # Sample a large thing finely and then average, or thin strokes fall between the samples.
    fine = min(4, max(1, round(abs(down) + 0.1)))
    right, down, size = right / fine, down / fine, (width * fine, height * fine)
    corner = middle - right * (size[0] - 1) / 2 - down * (size[1] - 1) / 2
    to_picture = np.array([[right.real, down.real, corner.real], [right.imag, down.imag, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(picture, to_picture, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return patch if fine == 1 else cv2.resize(patch, (width, height), interpolation=cv2.INTER_AREA)


def surroundings(ends: Floats, on_right: Floats) -> Floats:
    """Ends for a wider patch, with the card's nearest large pip, which outlasts the index's own in a blur."""
    right, down = np.moveaxis(index_axes(ends), -2, 0)
    middle = ends.mean(-2) + right * np.where(on_right > 0.5, -0.9, 0.9)[..., None] + down * 0.7
    return np.stack([middle - down * 1.2, middle + down * 1.2], -2)


def index_axes(ends: Floats) -> Floats:
    """For each index, the rows "right" and "down" in the picture, each as long as the index."""
    down = ends[..., 1, :] - ends[..., 0, :]
    return np.stack([down[..., ::-1] * (1, -1), down], -2)
