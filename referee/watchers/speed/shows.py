"""Hands that are held up to the camera when the referee has asked for it (G-7)."""

from dataclasses import dataclass
from typing import Final

from referee.rules import Cards, parse_card
from referee.table.arms import Reach
from referee.watchers.speed.flips import Piles
from vision.sightings import Observation, Sighting

_STEADY_S: Final = 0.4


@dataclass(frozen=True, slots=True)
class Hand:
    t: float
    cards: Cards
    reach: Reach


class Shown:
    def __init__(self) -> None:
        self.hands: list[Hand] = []
        self._since: dict[frozenset[str], float] = {}

    def update(self, observation: Observation, piles: Piles, asked_at: float) -> None:
        """Cards that merely show their faces where they are always held are nobody's business."""
        t, height, since = observation.t, piles[0].height, {}
        held = [card for card in observation.cards if _held_up(card, piles, asked_at)]
        for arm in observation.arms if held else ():
            nearest = (c for c in held if min(observation.arms, key=lambda a: abs(a.tip - c.centre)) is arm)
            fan = frozenset(card.card for card in nearest if abs(card.centre - arm.tip) < 1.6 * height)
            if fan and abs(arm.tip - arm.entry) > 1.2 * height:
                since[fan] = self._since.get(fan, t)
                cards = tuple(parse_card(name) for name in sorted(fan))
                if t - since[fan] > _STEADY_S and not any(
                    h.cards == cards and h.t > asked_at for h in self.hands
                ):
                    self.hands.append(Hand(t, cards, Reach(arm.entry, 1)))
        self._since = since


def _held_up(card: Sighting, piles: Piles, asked_at: float) -> bool:
    apart = min(abs(card.centre - pile.centre) / pile.height for pile in piles)
    return card.confidence > 0.95 and card.still_since > asked_at and 0.7 < apart < 2.5
