"""The third stage, for photos: what the large pips between two opposite corners say."""

from dataclasses import dataclass
from pathlib import Path
from typing import Final

import numpy as np

from vision.arrays import Floats, Picture
from vision.lettering import CARDS
from vision.networks import SHIPPED, open_network
from vision.patches import face_patch

# The counter's class for each rank. Courts are one class, since every deck draws its own.
COUNTS: Final = (*range(10), 10, 10, 10)
NO_FACE: Final = 11
# What looks like a court may be a number, since a deck may have any picture on its cards.
_PICTURED: Final = 0.05
# The chance of every other name, however sure it is. Odd light changes colours more than shapes.
_MISCOUNTED: Final = 0.005
_SUITS_MISTAKEN: Final = np.array([[0, 8, 8, 1], [8, 0, 1, 8], [8, 1, 0, 8], [1, 8, 8, 0]]) * 0.002
# The weight of its word on the suit, by rank. Not every court has a large pip.
_SUIT_WEIGHTS: Final = np.array([1.0] * 10 + [0.6] * 3)
# From corner to corner in pixels: where the shapes of pips begin to show, and where they are plain.
_SPANS: Final = (30, 95)


@dataclass(frozen=True, slots=True)
class Faces:
    """Parallel arrays, one row for each pair of indices."""

    whole: Floats  # the chance that they are opposite corners of one card
    cards: Floats  # which card it is, if so
    detail: Floats  # up to 1, for a face that is large enough in the picture


class Counter:
    def __init__(self, folder: Path) -> None:
        # Pips are alike in all decks, so fine-tuning makes no counter of its own.
        own = folder / "counter.onnx"
        self._network = open_network(own if own.exists() else SHIPPED / own.name)

    def read(self, photo: Picture, pairs: Floats) -> Faces:
        """`pairs` has the ends of two indices in each row, and at least one row."""
        whole, ranks, suits = self._run(photo, pairs)
        detail = np.interp(
            np.linalg.norm(pairs[:, 0].mean(1) - pairs[:, 1].mean(1), axis=1), _SPANS, (0.1, 1)
        )
        ranks = ranks + _MISCOUNTED + _PICTURED * ranks[:, -1:]
        suits = (suits + suits @ _SUITS_MISTAKEN)[:, None] ** (detail[:, None] * _SUIT_WEIGHTS)[..., None]
        cards = (ranks[..., None] * suits / suits.sum(2, keepdims=True)).reshape(-1, len(CARDS))
        return Faces(whole, cards / cards.sum(1, keepdims=True), detail)

    def _run(self, photo: Picture, pairs: Floats) -> tuple[Floats, Floats, Floats]:
        counts, suits = self._network.run(None, {"faces": np.stack([face_patch(photo, p) for p in pairs])})
        whole = counts.sum(1) + 1e-9
        return whole, counts[:, COUNTS] / whole[:, None] + 1e-9, suits


def opposite_corners(ends: Floats) -> Floats:
    """The numbers of each two indices that lie as a card's opposite corners might, in any perspective."""
    tops, bottoms = (ends @ (1, 1j)).T
    middles, downs = (tops + bottoms) / 2, bottoms - tops
    one, other = np.nonzero(np.triu(np.abs(downs + downs[:, None]) < 0.33 * np.abs(downs - downs[:, None])))
    offsets = (middles[other] - middles[one]) / (downs[one] - downs[other]) * 2
    along, across = offsets.real, np.abs(offsets.imag)
    fits = (
        (along > 0.6)
        & (np.abs(offsets) < 11)
        & (across > 0.3 * (along + 0.5))
        & (across < 1.8 * (along + 0.5))
    )
    pairs: Floats = np.column_stack([one, other])[fits]
    return pairs
