"""A thumbnail of whatever lies still, in which face-down cards can be told from bare table."""

import math
from typing import Final

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.motion import FLOOR

LOOK_EVERY_S: Final = 0.13
# A level is 1/90 in the logarithm of the light, so about one per cent of it.
LEVELS_PER_LOG: Final = 90
BLACK: Final = math.log(FLOOR)
# A cell is left as it is until it is this far out, so that a log of the thumbnails does not fill with grain.
_KEPT: Final = 4
_MOVING: Final = 9


class Colours:
    def __init__(self) -> None:
        self._due = -math.inf
        self._last: Mask | None = None
        self._kept: Mask | None = None

    def is_due(self, t: float) -> bool:
        return t >= self._due

    def look(self, logs: Floats, t: float) -> Mask:
        """`Observation.colours`, from the logarithms of the colours on the motion grid."""
        if self._kept is not None and not self.is_due(t):
            return self._kept
        half = cv2.resize(logs, (max(1, logs.shape[1] // 2), max(1, logs.shape[0] // 2)))
        levels = cv2.convertScaleAbs(half, alpha=LEVELS_PER_LOG, beta=-LEVELS_PER_LOG * BLACK)
        if self._kept is None or self._last is None:
            colours, still = levels.copy(), np.zeros(levels.shape[:2], np.uint8)
        else:
            colours, still = cv2.cvtColor(self._kept, cv2.COLOR_BGRA2BGR), _alike(levels, self._last, _MOVING)
            cv2.copyTo(levels, cv2.subtract(still, _alike(levels, colours, _KEPT)), colours)
        self._due, self._last, self._kept = t + LOOK_EVERY_S, levels, cv2.merge([colours, still])
        return self._kept


def _alike(one: Mask, other: Mask, levels: int) -> Mask:
    return cv2.inRange(cv2.absdiff(one, other), np.zeros(3), np.full(3, float(levels)))
