"""The moves that every game has."""

from dataclasses import dataclass

from referee.rules.cards import Cards
from referee.rules.seats import Seat


@dataclass(frozen=True, slots=True)
class Move:
    """Something that happened at the table, legal or not."""


@dataclass(frozen=True, slots=True)
class Show(Move):
    """Cards in hand are shown, and stay there (G-7)."""

    by: Seat
    cards: Cards


@dataclass(frozen=True)
class Resync[LayoutT](Move):
    """The position is replaced with what is on the table (G-11)."""

    layout: LayoutT
