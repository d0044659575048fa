"""Finds ghosts: bare table that differs from the table as remembered, because an arm lay there then."""

from typing import Final

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.motion import apart, square

_LEAST_OUTLINE: Final = 16  # cells
_FAINTER: Final = 0.5


def find_ghosts(cover: Mask, still: Mask, colours: Floats, remembered: Floats) -> Mask | None:
    """A thing that is there has its outline in the picture. A ghost has it only in the memory."""
    suspect: Mask = cover & still
    outline = np.flatnonzero(suspect > cv2.erode(cover, square(3)))
    if len(outline) < _LEAST_OUTLINE:
        return None
    count, blobs = cv2.connectedComponents(suspect)
    whose = blobs.take(outline).astype(np.intp)
    now, then = (np.bincount(whose, _edges(grid).take(outline), count) for grid in (colours, remembered))
    ghostly = (now < _FAINTER * then) & (np.bincount(whose, minlength=count) >= _LEAST_OUTLINE)
    return ghostly.view(np.uint8).take(blobs.astype(np.intp)) if ghostly.any() else None


def _edges(grid: Floats) -> Floats:
    return apart(cv2.dilate(grid, square(3)), cv2.erode(grid, square(3)))
