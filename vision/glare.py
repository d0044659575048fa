"""Brings back print that glare has all but washed out of a photo."""

from typing import Final

import cv2
import numpy as np

from vision.arrays import Picture
from vision.patches import darkest_channel

_CELLS: Final = 48  # along the longer side
_REACH: Final = 5  # in cells: an area that has some of the print, if it is on a card
# Where the darkest thing is lighter than this, the print is washed out, or there is none.
_PALE: Final = 90
_MOST_GAIN: Final = 5
_BURNT_OUT: Final = 0.03  # the share of a photo that is pure white, from which it has glare


def deepened(photo: Picture) -> Picture:
    """Darkens pale print, and leaves alone every part that has something dark."""
    step = max(1, max(photo.shape) // 400)
    grey = darkest_channel(photo[::step, ::step])
    if (grey > 250).mean() < _BURNT_OUT:
        return photo
    cell = max(1, max(grey.shape) // _CELLS)
    darkest = cv2.erode(grey, np.ones((cell * _REACH,) * 2, np.uint8))[::cell, ::cell]
    gain = cv2.blur(np.clip((255 - _PALE) / (256 - darkest.astype(np.float32)), 1, _MOST_GAIN), (3, 3))
    # In bytes, since a phone's photo is large.
    gains = cv2.resize(cv2.cvtColor((gain * 50).astype(np.uint8), cv2.COLOR_GRAY2BGR), photo.shape[1::-1])
    return cv2.bitwise_not(cv2.multiply(cv2.bitwise_not(photo), gains, scale=1 / 50))
