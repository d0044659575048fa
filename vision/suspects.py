"""Doubts a lone corner that does not square with the other cards in a photo."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from typing import Final

from vision.sightings import Sighting

_SURE: Final = 0.95
# How many times less likely each sign makes a reading.
_ODD_SIZE: Final = 8
_ON_ANOTHER: Final = 15


def with_odds(confidence: float, factor: float) -> float:
    return confidence * factor / (confidence * factor + 1 - confidence)


def weighed(cards: Sequence[Sighting]) -> list[Sighting]:
    return [
        card
        if card.whole
        else replace(card, confidence=with_odds(card.confidence, 1 / _suspicion(card, cards)))
        for card in cards
    ]


def _suspicion(card: Sighting, cards: Sequence[Sighting]) -> float:
    sure = [other for other in cards if other.confidence >= _SURE and other is not card]
    if not sure:
        return 1
    index = card.indices[0]
    size = abs(index.down) / median(abs(other.indices[0].down) for other in sure)
    # On a card that shows its opposite corners, another corner is a pip, ornament or a misreading.
    on_another = any(other.whole and _covers(other, index.middle) for other in sure)
    return (1 if 0.55 < size < 1.8 else _ODD_SIZE) * (_ON_ANOTHER if on_another else 1)


def _covers(card: Sighting, point: complex) -> bool:
    offset = (point - card.centre) / card.down
    return abs(offset.real) < 0.45 and abs(offset.imag) < 0.32
