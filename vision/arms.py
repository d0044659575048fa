"""Finds the arms in a cover grid: where each comes into the picture, and where it ends."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, Final

import cv2
import numpy as np

from vision.arrays import Mask
from vision.sightings import Arm

# In cells. Anything shorter is a hand of cards at the edge.
_SHORTEST: Final = 8
_APART: Final = 5


class Arms(Sequence[Arm]):
    """Those in a cover grid, found only if somebody asks: in Speed hardly anybody does."""

    def __init__(self, cover: Mask, size: tuple[int, int]) -> None:
        self._cover, self._size = cover, size

    @cached_property
    def _found(self) -> tuple[Arm, ...]:
        return find_arms(self._cover, self._size)

    def __len__(self) -> int:
        return len(self._found)

    def __getitem__(self, which: Any) -> Any:
        return self._found[which]

    def __iter__(self) -> Iterator[Arm]:
        return iter(self._found)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._found == tuple(other)

    def __repr__(self) -> str:
        return repr(self._found)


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
        points = x + 1j * y
        entries = _entries(points[(x % (columns - 1) == 0) | (y % (rows - 1) == 0)].tolist())
        # Arms that touch are one shape, and share it out by distance.
        away = np.abs(points - np.array(entries)[:, None])
        for entry, own in zip(entries, away * (away <= away.min(0)), strict=True):
            if (length := own.max()) >= _SHORTEST:
                tip = points[own > length - 2].tolist()
                arms.append(Arm(entry * cell, sum(tip) / len(tip) * cell))
    return tuple(arms)


def _entries(edge: list[complex]) -> list[complex]:
    """The middle of each stretch of the picture's edge that an outline follows."""
    starts = [n for n, point in enumerate(edge) if abs(point - edge[n - 1]) > _APART] or [0]
    twice = edge * 2  # the last stretch may go on where the outline began
    return [sum(twice[a:b]) / (b - a) for a, b in pairwise([*starts, starts[0] + len(edge)])]
