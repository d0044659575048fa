"""Finds the arms in a cover grid: where each comes into the picture, and where it ends."""

from itertools import pairwise
from typing import Final

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.sightings import Arm

# In cells. Anything shorter is a hand of cards at the edge.
_SHORTEST: Final = 8
_APART: Final = 5


def find_arms(cover: Mask, size: tuple[int, int]) -> tuple[Arm, ...]:
    rows, columns = cover.shape
    cell, arms = size[0] / columns, []
    for outline in cv2.findContours(cover, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        if len(outline) < 4 * _SHORTEST:
            continue
        left, top, width, height = cv2.boundingRect(outline)
        if left and top and left + width < columns and top + height < rows:
            continue
        x, y = outline[:, 0].T
        points, edge = x + 1j * y, np.flatnonzero((x % (columns - 1) == 0) | (y % (rows - 1) == 0))
        entries = _entries(points[edge])
        # Arms that touch are one shape, and share it out by distance.
        away = np.abs(points - np.array(entries)[:, None])
        for entry, own in zip(entries, away * (away <= away.min(0)), strict=True):
            if own.max() >= _SHORTEST:
                arms.append(Arm(entry * cell, complex(points[own > own.max() - 2].mean()) * cell))
    return tuple(arms)


def _entries(edge: Floats) -> list[complex]:
    """The middle of each stretch of the picture's edge that an outline follows."""
    starts = np.flatnonzero(np.abs(np.diff(edge, prepend=edge[-1])) > _APART).tolist() or [0]
    twice = edge.tolist() * 2  # the last stretch may go on where the outline began
    return [sum(twice[a:b]) / (b - a) for a, b in pairwise([*starts, starts[0] + len(edge)])]
