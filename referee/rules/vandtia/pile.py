"""Vändtia's pile: its value, what fits on it and when it burns."""

from dataclasses import dataclass
from itertools import islice

from referee.rules.cards import Card, Cards, Rank, Ranks, Unseen, Zone, known
from referee.rules.vandtia.options import Options

_ALIKE = 4


@dataclass(frozen=True, slots=True)
class Pile:
    cards: Zone = ()
    """Top first."""
    reset_height: int | None = None
    """The height of the card that a reset gave the value 2 (VT-22). Of several, only the highest matters."""

    @property
    def top(self) -> Card | Unseen | None:
        return self.cards[0] if self.cards else None

    def topped_with(self, cards: Cards) -> Pile:
        """The pile with the cards laid on it in order."""
        return Pile(cards[::-1] + self.cards, self.reset_height)

    def reset(self) -> Pile:
        return Pile(self.cards, len(self.cards) or None)

    def is_reset(self, options: Options) -> bool:
        """Whether the pile's value comes from a reset."""
        return self._deciding_height(options) == self.reset_height

    def value(self, options: Options) -> Rank | None:
        """The rank to beat. None if the pile is empty, or its value would come from an unseen card."""
        if not self.cards:
            return None
        height = self._deciding_height(options)
        if height == self.reset_height:
            return Rank.TWO
        card = self.cards[-height]
        return card.rank if isinstance(card, Card) else None

    def fits(self, rank: Rank, options: Options) -> bool:
        value = self.value(options)
        return (
            value is None
            or rank >= value
            or rank in (Rank.TWO, Rank.TEN, options.transparent_rank)
            or (options.fourth == "anywhere" and self._count(rank) >= _ALIKE - 1)
        )

    def fitting(self, options: Options) -> Ranks:
        return frozenset(rank for rank in Rank if self.fits(rank, options))

    def burns(self, rank: Rank, options: Options) -> bool:
        """Whether the cards of this rank that were just laid burn the pile (VT-8 to VT-10)."""
        if rank is Rank.TEN:
            return True
        if options.fourth == "anywhere":
            return self._count(rank) >= _ALIKE
        skipped = options.transparent_rank if options.run_through else None
        run = (card for card in self.cards if not (_has(card, skipped) and rank is not skipped))
        return sum(_has(card, rank) for card in islice(run, _ALIKE)) == _ALIKE

    def _count(self, rank: Rank) -> int:
        return [card.rank for card in known(self.cards)].count(rank)

    def _deciding_height(self, options: Options) -> int:
        """The height of the card that gives the value: the highest that cannot be seen through (VT-17)."""
        height = len(self.cards)
        transparent = options.transparent_rank
        while height > 1 and height != self.reset_height and _has(self.cards[-height], transparent):
            height -= 1
        return height


def _has(card: Card | Unseen, rank: Rank | None) -> bool:
    return isinstance(card, Card) and card.rank is rank
