"""The many ways in which data sets spell a card."""

import re
from typing import Final

from vision.lettering import RANKS, SUITS

ANY_SUIT: Final = "?"
_WORDS = (
    "ace",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
)
_RANKS: Final = {"t": "10"} | {
    spelling: rank for rank, word in zip(RANKS, _WORDS, strict=True) for spelling in (rank.lower(), word)
}
# Only beside a suit: alone, they are more likely class numbers.
_NUMBERS: Final = {f"{n:0{width}}": rank for n, rank in enumerate(RANKS, 1) for width in (1, 2)}
_SUITS: Final = {
    spelling: suit
    for suit, word, symbols in zip(
        SUITS, ("spade", "heart", "diamond", "club"), ("♠♤", "♥♡", "♦♢", "♣♧"), strict=True
    )
    for spelling in (suit.lower(), word, word + "s", *symbols)
}
_CARDS: Final = {
    spelling: rank + suit
    for said_rank, rank in (_RANKS | _NUMBERS).items()
    for said_suit, suit in _SUITS.items()
    for spelling in (said_rank + said_suit, f"{said_rank}of{said_suit}", said_suit + said_rank)
} | {said + mark: rank + ANY_SUIT for said, rank in _RANKS.items() for mark in ("", ANY_SUIT)}


def card_named(name: str) -> str | None:
    """`10H` for 10h, Th, H10 or "ten of hearts"; `10?` for a rank alone; None for anything else."""
    return _CARDS.get(re.sub(r"[\s_\-\ufe0f]", "", name.lower()))


def rank_only(card: str) -> str:
    return card[:-1] + ANY_SUIT
