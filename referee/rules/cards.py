"""Cards, and how they are spelt."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import lru_cache
from itertools import groupby

from referee.rules.errors import MalformedError, quote

MAX_ZONE = 1000
"""The most cards that one string may name. Far above two decks, it keeps `??*999999999` out of memory."""


class Rank(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    def __str__(self) -> str:
        return str(self.value) if self <= Rank.TEN else self.name[0]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


Ranks = frozenset[Rank]
NO_RANKS: Ranks = frozenset()
ALL_RANKS: Ranks = frozenset(Rank)

_SYMBOLS = dict(zip(Suit, "♠♥♦♣", strict=True))


@dataclass(frozen=True, slots=True)
class Card:
    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def pretty(self) -> str:
        return f"{self.rank}{_SYMBOLS[self.suit]}"


@dataclass(frozen=True, slots=True)
class Unseen:
    """A card that nobody has seen. In a hand it remembers the ranks that its holder has denied (G-8)."""

    denied: Ranks = NO_RANKS

    def __str__(self) -> str:
        return "??"

    @property
    def pretty(self) -> str:
        return str(self)


UNSEEN = Unseen()
DECK = tuple(Card(rank, suit) for rank in Rank for suit in Suit)

Cards = tuple[Card, ...]
Zone = tuple[Card | Unseen, ...]
"""A hand (longest held first), or a pile or stock (top first)."""

_RANKS = {str(rank): rank for rank in Rank} | {
    "T": Rank.TEN,
    "KN": Rank.JACK,
    "D": Rank.QUEEN,
    "E": Rank.ACE,
    "ES": Rank.ACE,
}
_CARDS = {word + card.suit: card for word, rank in _RANKS.items() for card in DECK if card.rank is rank}
# Phones follow a suit symbol with an invisible mark that chooses its text or emoji form.
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")
_UNSEEN_RUN = re.compile(r"\?\?(?:\*([0-9]{1,18}))?")


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _capitals(word: str) -> str:
    # `upper` would make an S of a long s, which is no suit.
    return word.upper() if word.isascii() else word


def parse_card(word: str) -> Card:
    """Read one known card in any accepted spelling: `10H`, `th`, `KnS`, `Q♦`."""
    card = _CARDS.get(word) or _CARDS.get(_capitals(word.translate(_SUIT_LETTERS)))
    if card is None:
        raise MalformedError(f"{quote(word)} is not a card; write a rank and a suit, such as 10H or KS")
    return card


@lru_cache(maxsize=256)
def parse_cards(text: str) -> Zone:
    """Read cards separated by spaces or commas, with `??` for one unseen card and `??*5` for five."""
    cards: list[Card | Unseen] = []
    for word in _words(text):
        run = _UNSEEN_RUN.fullmatch(word)
        count = int(run[1] or 1) if run else 1
        if len(cards) + count > MAX_ZONE:
            raise MalformedError(f"more than {MAX_ZONE} cards")
        cards += [UNSEEN if run else parse_card(word)] * count
    return tuple(cards)


@lru_cache(maxsize=64)
def parse_ranks(text: str) -> Ranks:
    """Read ranks separated by spaces or commas, such as `2 10 A`."""
    for word in _words(text):
        if _capitals(word) not in _RANKS:
            raise MalformedError(f"{quote(word)} is not a rank; write 2-10, J, Q, K or A")
    return frozenset(_RANKS[word] for word in _words(text.upper()))


def write_cards(cards: Iterable[Card | Unseen]) -> str:
    """The standard spelling, which `parse_cards` reads back."""
    words: list[str] = []
    for word, alike in groupby(map(str, cards)):
        run = list(alike)
        words += [f"{word}*{len(run)}"] if word == str(UNSEEN) and len(run) > 1 else run
    return " ".join(words)


def unseen(count: int) -> Zone:
    return (UNSEEN,) * count


def known(zone: Zone) -> list[Card]:
    return [card for card in zone if isinstance(card, Card)]


def ranks_in(zone: Zone) -> Ranks:
    """The ranks of the known cards."""
    return frozenset(card.rank for card in known(zone))
