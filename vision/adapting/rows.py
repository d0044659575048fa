"""Names indices by their place in a deck that is laid out by suit, in order.

Nearly every deck's numbers can be read. Three in a row give the row's suit, direction and pitch, and the
rest are counted from there.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Final

import numpy as np

from vision.adapting.survey import Survey
from vision.arrays import Floats
from vision.errors import VisionError
from vision.lettering import CARDS, RANKS, SUITS

_SURE: Final = 0.7
# In pitches: how much two steps of a row may differ, and how far a card may lie from where the row points.
_UNEVEN: Final = 0.33
_UNTIDY: Final = 0.45
_LONGEST_PITCH: Final = 12  # in index lengths
_ACE, _KING = RANKS.index("A"), RANKS.index("K")


def named_by_order(found: Survey) -> dict[int, str]:
    """The card of each find that is in a row."""
    claims = defaultdict(set)
    for suit in range(len(SUITS)):
        for rank, run in _runs(found, suit):
            for each, find in _row(found, suit, rank, run).items():
                claims[find].add(RANKS[each] + SUITS[suit])
    # Counts disagree where a card is missing from a row.
    names = {find: cards.pop() for find, cards in claims.items() if len(cards) == 1}
    _refuse_swaps(found, names)
    return names


def _runs(found: Survey, suit: int) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Three cards in order, evenly spaced and the same way up, with the rank of the first."""
    sure = [np.flatnonzero(found.cards[:, rank, suit] > _SURE).tolist() for rank in range(len(RANKS))]
    for rank in range(len(RANKS) - 2):
        for run in product(*sure[rank : rank + 3]):
            first, second = np.diff(found.middles[list(run)])
            even = abs(second - first) / _UNEVEN < abs(first) < _LONGEST_PITCH * abs(found.downs[run[0]])
            one_side = np.ptp(found.readings.on_right[list(run)]) < 0.5
            if even and one_side and _unlikeness(found, run[1])[list(run)].max() < 1:
                yield rank, run


def _unlikeness(found: Survey, find: int) -> Floats:
    """Of every find to this one, in size and direction. Under 1, it could be the next card's."""
    unlikeness: Floats = np.abs(np.log(found.downs / found.downs[find])) / 0.45
    return unlikeness


def _row(found: Survey, suit: int, rank: int, run: tuple[int, ...]) -> dict[int, int]:
    """The find of each rank, as far as the row goes both ways. The ace may be at either end."""
    row = dict(zip(range(rank, rank + 3), run, strict=True))
    for way, start in ((-1, rank), (1, rank + 2)):
        last = _ACE if way < 0 else _KING if _ACE in row else _KING + 1
        for wanted in range(start + way, last + way, way):
            behind = [each for each in range(wanted - way, wanted - 6 * way, -way) if each in row]
            if abs(behind[0] - wanted) > 2:  # one card may go unnoticed, but two are the end of the row
                break
            near, far = (found.middles[row[each]] for each in (behind[0], behind[-1]))
            pitch = (near - far) / (behind[0] - behind[-1])
            find = _find_at(found, near + pitch * (wanted - behind[0]), abs(pitch), run[1], suit)
            if find is not None:
                row[wanted] = find
    return {each % len(RANKS): find for each, find in row.items()}


def _find_at(found: Survey, place: complex, pitch: float, like: int, suit: int) -> int | None:
    distance, unlikeness = np.abs(found.middles - place) / (pitch * _UNTIDY), _unlikeness(found, like)
    readings = found.readings
    # The next suit's first card, or a joker, may lie just past the end of the row.
    other = (np.delete(found.cards, suit, 2).sum((1, 2)) > 0.9) | (readings.glyphs[:, -1] > 0.9)
    # With four indices, a neighbour's right-hand one is close to this card's left-hand one.
    cost = distance + unlikeness + np.abs(readings.on_right - readings.on_right[like]) - 2 * found.scores
    possible = (distance < 1) & (unlikeness < 1) & ~other
    return int(np.argmin(np.where(possible, cost, np.inf))) if possible.any() else None


def _refuse_swaps(found: Survey, names: dict[int, str]) -> None:
    """An odd deck may have one rank that looks like another. Two that look like each other are swapped."""
    chances = found.cards.reshape(-1, len(CARDS))
    read = {
        (card, CARDS[chances[find].argmax()]) for find, card in names.items() if chances[find].max() > 0.9
    }
    for card, other in sorted(read):
        if card != other and (other, card) in read:
            raise VisionError(f"{card} and {other} seem to have changed places. Put the cards in order.")
