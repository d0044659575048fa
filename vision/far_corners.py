"""Says where to read for the far corner of a card that has shown only one.

The finder makes one find of two indices that lie side by side, as the top card's and a half-covered one do
on an untidy pile, and such a find is read as neither.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from vision.arrays import Floats
from vision.cards import Assembler
from vision.sightings import Index, Sighting

# How long a corner must have lain still for each try. A hand may be over the far one at first.
_TRIES_S: Final = (0.08, 0.3, 0.7, 1.5)
# A lone index's slant is known only to a few degrees, which add up across the card.
_SWINGS: Final = np.exp(1j * np.radians([0, -3, 3, -6, 6]))


@dataclass(slots=True)
class _Sought:
    corners: tuple[Index, ...]
    tries: int = 0

    def has(self, index: Index) -> bool:
        return any(abs(index.middle - old.middle) < 0.5 * abs(old.down) for old in self.corners)


class FarCorners:
    def __init__(self, assembler: Assembler) -> None:
        self._assembler = assembler
        self._sought: dict[str, _Sought] = {}
        self._cards: Sequence[Sighting] = ()
        self._lone: list[tuple[Index, _Sought]] = []

    def due(self, cards: Sequence[Sighting], t: float) -> Iterator[tuple[str, Floats]]:
        """Each card to look for now, and the ends of the index wherever it may be."""
        if cards is not self._cards:
            self._cards, self._lone = cards, self._lone_corners(cards)
        for index, sought in self._lone:
            tries = bisect(_TRIES_S, t - index.still_since)
            if tries > sought.tries and (step := self._assembler.to_far_corner(index)):
                sought.tries = tries
                yield index.card, _ends(index, step)

    def _lone_corners(self, cards: Sequence[Sighting]) -> list[tuple[Index, _Sought]]:
        lone = []
        for card in cards:
            if card.whole:  # it is not looked for again when the next card has covered it
                self._sought[card.card] = _Sought(card.indices, len(_TRIES_S))
            elif len(card.indices) == 1:
                sought = self._sought.get(card.card)
                if sought is None or not sought.has(card.indices[0]):
                    sought = self._sought[card.card] = _Sought(card.indices)
                lone.append((card.indices[0], sought))
        return lone


def _ends(index: Index, step: complex) -> Floats:
    ends = index.middle + _SWINGS[:, None] * (step + np.array([0.5, -0.5]) * index.down)
    return np.stack([ends.real, ends.imag], -1)
