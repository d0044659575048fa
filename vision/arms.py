"""Finds the arms in a cover grid: where each comes into the picture, and where it ends."""

from typing import Final

import cv2
import numpy as np

from vision.arrays import Mask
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
        x, y = outline[:, 0].T
        points, edge = x + 1j * y, np.flatnonzero((x % (columns - 1) == 0) | (y % (rows - 1) == 0))
        if not len(edge):
            continue
        entries = _entries(points[edge].tolist())
        # Arms that touch are one shape, and share it out by distance.
        away = np.abs(points - np.array(entries)[:, None])
        for entry, own in zip(entries, away * (away <= away.min(0)), strict=True):
            if own.max() >= _SHORTEST:
                arms.append(Arm(entry * cell, complex(points[own > own.max() - 2].mean()) * cell))
    return tuple(arms)


def _entries(edge: list[complex]) -> list[complex]:
    """The middle of each stretch of the picture's edge that an outline follows."""
    runs = [[edge[0]]]
    for point in edge[1:]:
        if abs(point - runs[-1][-1]) > _APART:
            runs.append([])
        runs[-1].append(point)
    if len(runs) > 1 and abs(runs[0][0] - runs[-1][-1]) <= _APART:
        runs[0] += runs.pop()
    return [sum(run) / len(run) for run in runs]
