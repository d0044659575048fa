"""Says where the table has come to rest looking new, and so deserves one close look.

At the size that is quickest to search, the finder makes one find of indices that lie side by side, as they do
in a fan or on an untidy pile.
"""

from typing import Final

import cv2
import numpy as np

from vision.arrays import Mask
from vision.motion import Motion, apart, relit, square

_EVERY_S: Final = 0.12
_RESTED_S: Final = 0.09
_NEW: Final = 0.2  # in the logarithm of a colour


class SecondLooks:
    def __init__(self, motion: Motion) -> None:
        self._looked = motion.colours.copy()  # each cell, as it was at its last look
        self._unlooked = np.ones(motion.colours.shape[:2], bool)
        self._last = -np.inf

    def is_due(self, t: float) -> bool:
        return t - self._last >= _EVERY_S

    def take(self, motion: Motion, t: float, open_to_play: Mask) -> Mask:
        """The cells to look at now. Those that an arm has merely passed over are not among them."""
        self._last, self._looked = t, relit(self._looked, motion.colours)
        rested = cv2.erode((motion.changed_at < t - _RESTED_S).view(np.uint8), square(3)) & open_to_play
        new: Mask = (self._unlooked | (apart(motion.colours, self._looked) > _NEW)) & rested.view(bool)
        self._unlooked &= ~new
        cv2.copyTo(motion.colours, rested, self._looked)
        return new
