"""Vändtia's moves."""

from dataclasses import dataclass

from referee.rules.cards import Cards, Zone
from referee.rules.moves import Move, Resync, Show
from referee.rules.seats import Seat
from referee.rules.vandtia.dealing import Layout


@dataclass(frozen=True, slots=True)
class Swap(Move):
    """`cards` go from the hand to the player's face-up cards, and `taken` the other way."""

    by: Seat
    cards: Cards
    taken: Cards


@dataclass(frozen=True, slots=True)
class Lay(Move):
    """Hand cards are laid off on the face-up cards of `to`."""

    by: Seat
    cards: Cards
    to: Seat


@dataclass(frozen=True, slots=True)
class Play(Move):
    by: Seat
    cards: Cards
    stands: bool = False


@dataclass(frozen=True, slots=True)
class Chance(Move):
    """The top card of the stock is tried."""

    by: Seat
    cards: Zone
    """One card, unseen if it was picked up without being shown."""


@dataclass(frozen=True, slots=True)
class Blind(Move):
    """A face-down card is turned."""

    by: Seat
    cards: Cards


@dataclass(frozen=True, slots=True)
class Pickup(Move):
    by: Seat


AnyMove = Swap | Lay | Play | Chance | Blind | Pickup | Show | Resync[Layout]
