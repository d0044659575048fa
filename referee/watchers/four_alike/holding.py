"""Sees whether a player has cards in hand: backs or faces between their row and the edge of the picture."""

import math
from collections import deque
from collections.abc import Sequence
from typing import Final

import numpy as np

from referee.table.berths import Berths
from referee.watchers.four_alike.rows import Row
from vision.arrays import Mask

# In card heights behind a row.
_CLEAR_OF_PILES: Final = 0.75
_WITHIN: Final = 4.0
_SOME_CARDS: Final = 0.08  # square card heights, more than show there when all piles are down
_MEMORY: Final = 30  # looks


class Holding:
    def __init__(self, berths: Berths, rows: Sequence[Row], middle: complex) -> None:
        self._berths, self._rows, self._middle = berths, rows, middle
        self._zones: list[Mask] = []
        self._zoned_at = -math.inf
        self._empty = [math.inf] * len(rows)
        self._looks: deque[tuple[float, list[float]]] = deque(maxlen=_MEMORY)

    def update(self, t: float) -> None:
        points, cards = self._berths.backs.cards()
        height = self._berths.height
        if (
            t > self._zoned_at + 1 or self._zones[0].shape != cards.shape
        ):  # piles creep, and cameras are knocked
            away = np.array(
                [np.abs(points[..., None] - [b.centre for b in row]).min(2) for row in self._rows]
            )
            self._zoned_at, self._zones = t, []
            for row, own in zip(self._rows, away, strict=True):
                first, along = row[0].centre, row[-1].centre - row[0].centre
                side = math.copysign(abs(along), -((self._middle - first) / along).imag)
                behind = ((points - first) / along).imag * side > _CLEAR_OF_PILES * height
                self._zones.append(behind & (own == away.min(0)) & (own < _WITHIN * height))
        cell = abs((points[0, 1] - points[0, 0]) / height) ** 2
        areas = [float(np.count_nonzero(cards[zone]) * cell) for zone in self._zones]
        self._empty = list(map(min, self._empty, areas, strict=False))
        self._looks.append((t, areas))

    def had_cards(self, row: Row, start: float, end: float) -> bool:
        number = self._rows.index(row)
        return any(
            start <= t <= end and areas[number] > self._empty[number] + _SOME_CARDS
            for t, areas in self._looks
        )
