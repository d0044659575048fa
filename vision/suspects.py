"""Weighs each card in a photo against the others."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from typing import Final

from vision.sightings import Index, Sighting

_SURE: Final = 0.95
_CLEAR: Final = 5.0  # the log odds of the mean reading in a very good picture
# How many times less likely each sign makes a lone corner.
_ODD_SIZE: Final = 8
_ON_ANOTHER: Final = 15
_AMONG_WHOLE: Final = 8


def weighed(cards: Sequence[Sighting], accepted: float, clarity: float) -> list[Sighting]:
    """The cards whose confidence is still at least `accepted`. `clarity` is the mean reading's own."""
    odds = [_log_odds(card.confidence) - math.log(_suspicion(card, cards)) for card in cards]
    # Where many readings are shaky the picture is poor, and corners that agree may share their mistake.
    trust, floor = min(1, max(0.2, _log_odds(clarity) / _CLEAR)), _log_odds(accepted)
    return [
        replace(card, confidence=1 / (1 + math.exp(-floor - (each - floor) * trust)))
        for card, each in zip(cards, odds, strict=True)
        if each >= floor
    ]


def _log_odds(confidence: float) -> float:
    return math.log((confidence + 1e-6) / (1 - min(confidence, 1) + 1e-6))


def _suspicion(card: Sighting, cards: Sequence[Sighting]) -> float:
    sure = [other for other in cards if other.confidence >= _SURE and other is not card]
    if card.whole or not sure:
        return 1
    index = card.indices[0]
    size = abs(index.down) / median(abs(other.indices[0].down) for other in sure)
    # On a card that shows its opposite corners, another corner is a pip, ornament or a misreading.
    on_another = any(other.whole and _covers(other, index.middle) for other in sure)
    # So is one that shares its ink with a sure index and points another way: a 6 is a 9 upside down.
    on_another |= any(_crosses(index, each) for other in sure for each in other.indices)
    # Where the cards lie apart, a corner with no card behind it is more often a spot on the table.
    apart = (sum(other.whole for other in sure) / (len(sure) + 1)) ** 3
    return (1 if 0.55 < size < 1.8 else _ODD_SIZE) * (_ON_ANOTHER if on_another else _AMONG_WHOLE**apart)


def _crosses(one: Index, other: Index) -> bool:
    """Their ranks are in one place, and they do not point the same way."""
    apart = abs(one.middle - one.down / 4 - other.middle + other.down / 4)
    return apart < 0.3 * abs(other.down) and (one.down / other.down).real < 0.5


def _covers(card: Sighting, point: complex) -> bool:
    offset = (point - card.centre) / card.down
    return abs(offset.real) < 0.45 and abs(offset.imag) < 0.32
