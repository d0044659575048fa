"""Which of the 52 cards have been read so far."""

from typing import Final

from vision.detector import ACCEPTED
from vision.sightings import Observation

DECK: Final = tuple(rank + suit for suit in "SHDC" for rank in ("A", *map(str, range(2, 11)), "J", "Q", "K"))
# A card that is misread as it slides by must not tick off another.
_STILL_S: Final = 0.5


class DeckCheck:
    """The cards may be spread all at once, or a few at a time."""

    def __init__(self) -> None:
        self._read: set[str] = set()
        self._since: dict[str, float] = {}

    def update(self, observation: Observation) -> bool:
        """Whether another card has been read."""
        t, before = observation.t, len(self._read)
        self._since = {
            card.card: max(self._since.get(card.card, t), card.still_since)
            for card in observation.cards
            if card.confidence >= ACCEPTED
        }
        self._read.update(card for card, since in self._since.items() if t - since >= _STILL_S)
        return len(self._read) > before

    @property
    def read(self) -> tuple[str, ...]:
        return tuple(card for card in DECK if card in self._read)

    @property
    def missing(self) -> tuple[str, ...]:
        return tuple(card for card in DECK if card not in self._read)
