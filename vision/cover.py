"""Tells arms from the table: what differs from the table as last seen, and reaches the picture's edge."""

from typing import Final

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.motion import Motion, largest, relit, square

# How long something must be still to become part of the table: lying free, joined to the edge, and for good.
_LAID_S: Final = 0.2
_RESTING_S: Final = 1.5
_FOR_GOOD_S: Final = 10.0
_HELD_S: Final = 1.0
_MEAN: Final = np.full((1, 3), 1 / 3, np.float32)


class Cover:
    def __init__(self, motion: Motion) -> None:
        self._table = motion.colours.copy()
        # The table under a resting arm, so that the arm leaves no ghost when it goes.
        self._beneath = motion.colours.copy()
        self._cover: Mask = np.zeros_like(motion.moving)
        self._free_at = motion.changed_at.copy()
        self._rim = np.ones_like(motion.moving, bool)
        depth = min(motion.grid) // 4
        self._rim[depth:-depth, depth:-depth] = False
        # Where something has long been held at the rim: a player's cards, which are never still.
        self.held: Mask = np.zeros_like(self._rim)

    def update(self, motion: Motion, t: float) -> Mask:
        colours = motion.colours
        self._table, self._beneath = relit(self._table, colours), relit(self._beneath, colours)
        as_before = largest(colours - self._beneath) < 0.06
        cover = cv2.medianBlur((_differs(colours - self._table) & ~as_before).view(np.uint8), 3)
        cover = cv2.morphologyEx(cover, cv2.MORPH_CLOSE, square(5))
        count, blobs = cv2.connectedComponents(cover)
        at_edge = np.zeros(count, bool)
        at_edge[np.concatenate([blobs[0], blobs[-1], blobs[:, 0], blobs[:, -1]])] = True
        at_edge[0] = False
        still_for = cv2.erode((t - motion.changed_at).astype(np.float32), square(7))
        free = ~at_edge.take(blobs.astype(np.intp))
        self._free_at[free] = t
        self.held = (self._free_at < t - _HELD_S) & self._rim
        laid = (still_for > _LAID_S) & free
        cv2.copyTo(colours, (laid | as_before | (still_for > _RESTING_S)).view(np.uint8), self._table)
        settled = (laid & cover.view(bool)) | (still_for > _FOR_GOOD_S)
        cv2.copyTo(colours, settled.view(np.uint8), self._beneath)
        self._cover = cover
        return cover

    def follow(self, bump: Floats, motion: Motion) -> None:
        """Move the table as a knock to the camera did. What has come into view is taken as it is."""
        free = cv2.dilate(self._cover, square(3)) == 0
        self._table, self._beneath = (
            _moved(grid, bump, motion, free) for grid in (self._table, self._beneath)
        )


def _moved(grid: Floats, bump: Floats, motion: Motion, free: Mask) -> Floats:
    colours = motion.colours
    moved = cv2.warpAffine(grid, bump, motion.grid, colours.copy(), borderMode=cv2.BORDER_TRANSPARENT)
    # A grid this coarse cannot be moved exactly, so any free cell that is like its neighbours is table.
    nearest = np.clip(colours, cv2.erode(moved, square(3)), cv2.dilate(moved, square(3)))
    cv2.copyTo(colours, (free & (largest(colours - nearest) < 0.08)).view(np.uint8), moved)
    return moved


def _differs(difference: Floats) -> Mask:
    """Another colour or another pattern. A shadow is only darker, and smoothly so."""
    blue, green, red = cv2.split(difference)
    light = cv2.transform(difference, _MEAN)
    hue = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
    pattern = np.abs(light - cv2.blur(light, (5, 5)))
    differs: Mask = (hue > 0.08 + 0.12 * np.abs(light)) | (light > 0.16) | (light < -0.55) | (pattern > 0.07)
    return differs
