"""What can be proven about cards that nobody has seen (G-4, G-6, G-8)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from referee.rules.cards import DECK, Card, Rank, Ranks, Suit, Unseen, Zone, known
from referee.rules.errors import MalformedError

_SUIT_PLACES = {suit: place for place, suit in enumerate(Suit)}
_RANK_PLACES = {rank: place * len(Suit) for place, rank in enumerate(Rank)}


def _place(card: Card) -> int:
    return _RANK_PLACES[card.rank] + _SUIT_PLACES[card.suit]


@dataclass(frozen=True, slots=True)
class UnseenRest:
    """The deck, or both decks, less all known cards."""

    copies: tuple[int, ...]
    """For each card of `DECK`, how many copies are not known."""

    @classmethod
    def beside(cls, zones: Iterable[Zone], decks: int = 1) -> Self:
        copies = [decks] * len(DECK)
        for zone in zones:
            for card in known(zone):
                copies[_place(card)] -= 1
                if copies[_place(card)] < 0:
                    raise MalformedError(f"more copies of {card} than there are decks ({decks})")
        return cls(tuple(copies))

    def __contains__(self, card: Card) -> bool:
        return self.copies[_place(card)] > 0

    def __len__(self) -> int:
        return sum(self.copies)

    def count(self, ranks: Ranks) -> int:
        return sum(sum(self.copies[_RANK_PLACES[rank] : _RANK_PLACES[rank] + 4]) for rank in ranks)

    def without(self, card: Card) -> Self:
        return self._changed(card, -1)

    def rejoined_by(self, card: Card) -> Self:
        return self._changed(card, +1)

    def _changed(self, card: Card, change: int) -> Self:
        copies = list(self.copies)
        copies[_place(card)] += change
        return type(self)(tuple(copies))


def known_of(group: Zone, ranks: Ranks) -> Card | None:
    """The first known card that has one of the ranks."""
    for card in group:
        if isinstance(card, Card) and card.rank in ranks:
            return card
    return None


def count_unseen(group: Zone) -> int:
    return len(group) - len(known(group))


def surely_includes(group: Zone, ranks: Ranks, rest: UnseenRest) -> bool:
    if not ranks:
        return False
    return known_of(group, ranks) is not None or count_unseen(group) > len(rest) - rest.count(ranks)


def possibly_includes(group: Zone, ranks: Ranks, rest: UnseenRest) -> bool:
    return known_of(group, ranks) is not None or (count_unseen(group) > 0 and rest.count(ranks) > 0)


def deny(hand: Zone, ranks: Ranks) -> Zone:
    """The hand after its holder has said "I hold none of these"."""
    return tuple(Unseen(card.denied | ranks) if isinstance(card, Unseen) else card for card in hand)
