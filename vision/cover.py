"""Tells arms from the table: what differs from the table as last seen, and reaches the picture's edge."""

import math
from typing import Final

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.ghosts import find_ghosts
from vision.lighting import Lighting, unevenly_relit
from vision.motion import Motion, apart, relit, square

# How long something must be still to become part of the table: lying free, joined to the edge, and for good.
_LAID_S: Final = 0.2
_RESTING_S: Final = 1.5
_FOR_GOOD_S: Final = 10.0
_HELD_S: Final = 1.0
_GHOSTS_EVERY_S: Final = 0.19
_TOO_MUCH: Final = 0.4
_ARM_CELLS: Final = 38  # longer than a pile of cards
_DARK: Final = 3.8  # as a logarithm: about 30 of 255
_GRAIN: Final = 0.3
_MEAN: Final = np.full((1, 3), 1 / 3, np.float32)


class Cover:
    def __init__(self, motion: Motion) -> None:
        self._table = motion.colours.copy()
        # The table under a resting arm, so that the arm leaves no ghost when it goes.
        self._beneath = motion.colours.copy()
        # Cells of it that a knock has moved, which a grid this coarse cannot follow exactly.
        self._rough: Mask | None = None
        self._as_moved = self._beneath
        self._ghosts_due = 0.0
        self._lighting = Lighting(motion.colours)
        self._free_at = motion.changed_at.copy()
        self._rim = motion.rim
        # Where something has long been held at the rim: a player's cards, which are never still.
        self.held: Mask = np.zeros_like(self._rim)

    def update(self, motion: Motion, t: float) -> Mask:
        colours = motion.colours
        relight = unevenly_relit if self._lighting.is_changing(colours, t) else relit
        self._table, self._beneath = relight(self._table, colours), relight(self._beneath, colours)
        still_for = cv2.erode((t - motion.changed_at).astype(np.float32), square(7))
        as_before = self._as_before(colours, still_for)
        unlike = _unlikeness(colours, self._table) * ~as_before
        clear, faint = (cv2.medianBlur((unlike > level).view(np.uint8), 3) for level in (1, 0.62))
        # A hand can be nearly the colour of a wooden table, between a sleeve and fingers that are not.
        cover: Mask = np.minimum(faint, cv2.dilate(clear, square(11)))
        cover = cv2.morphologyEx(cover, cv2.MORPH_CLOSE, square(5))
        free = _free(cover, self._rim)
        self._free_at[free] = t
        self.held = (self._free_at < t - _HELD_S) & self._rim
        # With a margin, or a faint arm that keeps still would be eaten away from its outline.
        laid = (still_for > _LAID_S) & cv2.erode(free.view(np.uint8), square(7)).view(bool)
        # Arms never cover this much: the scene has changed, or the light has, and unevenly.
        resting_s = _LAID_S if cv2.countNonZero(cover) > _TOO_MUCH * cover.size else _RESTING_S
        cv2.copyTo(colours, (laid | as_before | (still_for > resting_s)).view(np.uint8), self._table)
        settled = (laid & cover.view(bool)) | (still_for > _FOR_GOOD_S)
        cv2.copyTo(colours, settled.view(np.uint8), self._beneath)
        if t >= self._ghosts_due:
            self._ghosts_due = t + _GHOSTS_EVERY_S
            self._forget_ghosts(cover, still_for, colours)
        return cover

    def follow(self, bump: Floats, motion: Motion) -> None:
        """Move the table as a knock to the camera did. What has come into view is taken as it is."""
        self._table, self._beneath = (
            cv2.warpAffine(grid, bump, motion.grid, motion.colours.copy(), borderMode=cv2.BORDER_TRANSPARENT)
            for grid in (self._table, self._beneath)
        )
        self._rough, self._as_moved = np.ones_like(self._rim), self._beneath.copy()

    def _forget_ghosts(self, cover: Mask, still_for: Floats, colours: Floats) -> None:
        """Those of arms that were in the first picture, or rested for long. In busy play they would stay."""
        if (ghosts := find_ghosts(cover, still_for > _LAID_S, colours, self._table)) is not None:
            for grid in (self._table, self._beneath):
                cv2.copyTo(colours, ghosts, grid)

    def _as_before(self, colours: Floats, still_for: Floats) -> Mask:
        same: Mask = apart(colours, self._beneath) < 0.06
        if self._rough is None:
            return same
        moved = relit(self._as_moved, colours)
        lowest, highest = cv2.erode(moved, square(3)), cv2.dilate(moved, square(3))
        alike = self._rough & (apart(colours, np.clip(colours, lowest, highest)) < 0.08)
        seen_again = self._rough & (still_for > np.where(alike, 2 * _LAID_S, _RESTING_S))
        cv2.copyTo(colours, seen_again.view(np.uint8), self._beneath)
        self._rough &= ~seen_again
        if (self._rough & ~self._rim).mean() < 0.005:
            self._rough = None
        either: Mask = same | alike
        return either


def _free(cover: Mask, rim: Mask) -> Mask:
    """The cells that are not part of an arm: something that reaches the edge, or is long and nearly does.

    An arm turns about its shoulder, so there it may have been still for long enough to pass for table.
    """
    framed = cv2.copyMakeBorder(cover, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=1)
    cv2.floodFill(framed, None, (0, 0), 2, flags=8)
    blobs = framed[1:-1, 1:-1]
    outlines, _ = cv2.findContours((blobs == 1).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    for outline in outlines:
        x, y, width, height = cv2.boundingRect(outline)
        if math.hypot(width, height) > _ARM_CELLS and rim[y : y + height, x : x + width].any():
            cv2.floodFill(framed, None, (outline[0, 0] + 1).tolist(), 2, flags=8)
    free: Mask = blobs != 2
    return free


def _unlikeness(colours: Floats, table: Floats) -> Floats:
    """1 or more for clearly another colour or pattern. A shadow is only darker, and smoothly so."""
    difference = colours - table
    blue, green, red = cv2.split(difference)
    light = cv2.transform(difference, _MEAN)
    hue: Floats = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
    pattern = np.abs(light - cv2.blur(light, (5, 5)))
    shade = np.maximum(light / 0.16, light / -0.55)
    # Compression blurs a colour that is nearly black by a few levels, which in logarithms is much.
    blue, green, red = cv2.split(cv2.max(colours, table))
    grain = np.maximum(_DARK - cv2.min(cv2.min(blue, green), red), 0) * _GRAIN
    hue /= 0.08 + 0.12 * np.abs(light) + grain
    unlikeness: Floats = np.maximum(np.maximum(hue, pattern / (0.07 + grain / 2)), shade)
    return unlikeness
