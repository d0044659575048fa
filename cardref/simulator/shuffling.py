"""Decks, shuffled well or badly."""

from random import Random

from referee.rules import DECK, Card, Rank


def shuffled(decks: int, thoroughness: float, rng: Random) -> list[Card]:
    """Only this share of the cards is mixed. The others lie rank by rank, as the last game left them."""
    ranks = rng.sample(list(Rank) * decks, len(Rank) * decks)
    cards = [card for rank in ranks for card in DECK if card.rank is rank]
    mixed = rng.sample(range(len(cards)), round(thoroughness * len(cards)))
    for place, card in zip(sorted(mixed), [cards[place] for place in mixed], strict=True):
        cards[place] = card
    return cards
