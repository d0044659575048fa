"""Where and when the picture changed, on a coarse grid. Everything costly is done only there."""

import copy
from functools import cache
from typing import Final

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Picture
from vision.frames import Frame

_GRID_CELLS: Final = 160  # along the longer side
_FINE: Final = 4
# In logarithms a change of light is a constant. The offset keeps noise in the dark from counting.
FLOOR: Final = 16
_LOG: Final = np.log(np.arange(256, dtype=np.float32) + FLOOR)
_CHANGED: Final = 0.07
_MOVING: Final = 0.16


@cache
def square(side: int) -> Mask:
    return np.ones((side, side), np.uint8)


def apart(one: Floats, other: Floats) -> Floats:
    """Of each cell's three colours, the largest difference either way."""
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cv2.max(cv2.max(blue, green), red)


def common_change(earlier: Floats, colours: Floats) -> Floats:
    """In each of the three colours, what most of the table says has happened to the light."""
    change = (colours[::6, ::6] - earlier[::6, ::6]).reshape(-1, 3)
    median: Floats = np.sort(change, 0)[len(change) // 2]
    return median


def relit(earlier: Floats, colours: Floats) -> Floats:
    """An earlier grid as it would look in the present light, if that has changed evenly."""
    return cv2.add(earlier, (*common_change(earlier, colours).tolist(), 0))


class Motion:
    def __init__(self, frame: Frame) -> None:
        width, height = frame.size
        self.grid = tuple(max(2, round(side * _GRID_CELLS / max(width, height))) for side in frame.size)
        self.cell = np.array(frame.size) / self.grid
        self.colours = self._anchor = self._shrink(frame)
        self.changed_at = np.full(self.grid[::-1], frame.t, np.float64)
        self.moving: Mask = np.zeros(self.grid[::-1], np.uint8)
        # Where the players hold their cards.
        self.rim: Mask = np.ones(self.grid[::-1], bool)
        depth = min(self.grid) // 4
        self.rim[depth:-depth, depth:-depth] = False

    def after(self, frame: Frame) -> Motion:
        """With the next frame. This one stays as it is, for whoever is still reading it."""
        later = copy.copy(self)
        later.changed_at = self.changed_at.copy()
        later._update(frame)
        return later

    def _update(self, frame: Frame) -> None:
        self.colours = self._shrink(frame)
        # Each cell is compared with how it was when it last changed, so that slow changes add up.
        self._anchor = relit(self._anchor, self.colours)
        difference = apart(self.colours, self._anchor)
        # One cell alone must change by much, or the grain of a dim picture would never let it rest.
        moving = difference > _MOVING
        changed = moving | ((difference > _CHANGED) & (cv2.blur(difference, (3, 3)) > _CHANGED * 0.8))
        cv2.copyTo(self.colours, changed.view(np.uint8), self._anchor)
        self.changed_at[changed] = frame.t
        self.moving = moving.view(np.uint8)

    def _shrink(self, frame: Frame) -> Floats:
        self.fine: Picture = cv2.resize(frame.luma, (self.grid[0] * _FINE, self.grid[1] * _FINE))
        # Halving is OpenCV's fastest way to average.
        double = self.grid[0] * 2, self.grid[1] * 2
        planes = [
            cv2.resize(cv2.resize(plane, double), self.grid) for plane in (self.fine, *frame.chroma[::-1])
        ]
        return cv2.LUT(cv2.cvtColor(cv2.merge(planes), cv2.COLOR_YCrCb2BGR), _LOG)

    def white(self, paper: Floats, darker: float) -> Mask:
        """The cells that are no more than so much darker, in any colour, than the paper of a card."""
        return cv2.inRange(self.colours, paper - darker, paper + 10)

    def paper_at(self, point: complex) -> Floats:
        """The lightest colour near an index."""
        x, y = (
            max(0, int(at / side) - 2) for at, side in zip((point.real, point.imag), self.cell, strict=True)
        )
        lightest: Floats = self.colours[y : y + 5, x : x + 5].max((0, 1), initial=0)
        return lightest

    def inked(self) -> Mask:
        """The cells with sharp dark marks on something light: not bare table, and not a blurred hand."""
        paper = cv2.morphologyEx(self.fine, cv2.MORPH_CLOSE, square(7))
        marks = cv2.compare(self.fine, cv2.convertScaleAbs(paper, alpha=0.84, beta=-2), cv2.CMP_LT)
        double = self.grid[0] * 2, self.grid[1] * 2
        marked: Mask = cv2.resize(cv2.resize(marks, double), self.grid) > 20
        return marked
