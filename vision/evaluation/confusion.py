"""Which ranks and suits are taken for which."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Final

import cv2
import numpy as np

from vision.arrays import Picture
from vision.evaluation.scores import Outcome
from vision.lettering import RANKS, SUITS
from vision.sheets import GREEN, RED, write

_NOTHING: Final = "none"
_CELL: Final = 40
_MARGIN: Final = 80


def pairs(outcome: Outcome) -> Iterator[tuple[str | None, str | None]]:
    """What was there, and what it was read as. Labels need not say where cards lie, so a missed card is
    paired with an extra one of its rank or suit, or with any if there is only one of each."""

    def likeness(pair: tuple[str, str]) -> int:
        true, read = pair
        return 2 * (true[:-1] == read[:-1]) + (true[-1] == read[-1])

    missed, extra = list(outcome.missed), list(outcome.extra)
    alone = len(missed) == len(extra) == 1
    for true, read in sorted(product(missed, extra), key=likeness, reverse=True):
        if true in missed and read in extra and (alone or likeness((true, read))):
            missed.remove(true)
            extra.remove(read)
            yield true, read
    yield from ((card, card) for card in outcome.right)
    yield from ((card, None) for card in missed)
    yield from ((None, card) for card in extra)


def confusion_plot(outcomes: Iterable[Outcome]) -> bytes:
    """A PNG with one matrix for ranks and one for suits."""
    every = [pair for outcome in outcomes for pair in pairs(outcome)]
    plot = np.full((_MARGIN + _CELL * 14 + 20, 2 * _MARGIN + _CELL * 19 + 20, 3), 255, np.uint8)
    for title, names, part, left in (
        ("Ranks", RANKS, slice(-1), 0),
        ("Suits", SUITS, slice(-1, None), _MARGIN + _CELL * 14),
    ):
        counts = Counter(tuple(card[part] if card else _NOTHING for card in pair) for pair in every)
        _matrix(plot[:, left:], title, (*names, _NOTHING), counts)
    return cv2.imencode(".png", plot)[1].tobytes()


def _matrix(plot: Picture, title: str, names: Sequence[str], counts: Counter[tuple[str, ...]]) -> None:
    write(plot, f"{title}: true down, read across", (_MARGIN, 30))
    for n, name in enumerate(names):
        write(plot, name, (_MARGIN + n * _CELL + 5, _MARGIN - 10))
        write(plot, name, (_MARGIN - 42, _MARGIN + n * _CELL + 25))
    most = max(counts.values(), default=1)
    for (row, true), (column, read) in product(enumerate(names), repeat=2):
        x, y, count = _MARGIN + column * _CELL, _MARGIN + row * _CELL, counts[true, read]
        # On a logarithmic scale, or one mistake in a thousand would not show.
        depth = 0.75 * np.log1p(count) / np.log1p(most)
        plot[y : y + _CELL - 1, x : x + _CELL - 1] = (
            245 + (np.array(GREEN if row == column else RED) - 245) * depth
        )
        if count:
            write(plot, str(count), (x + 3, y + 25))
