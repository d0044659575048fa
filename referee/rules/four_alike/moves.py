"""Four alike's moves. Piles are numbered from 0 here, and from 1 in records and sentences."""

from dataclasses import dataclass

from referee.rules.cards import Cards
from referee.rules.four_alike.position import Layout
from referee.rules.moves import Move, Resync, Show
from referee.rules.seats import Seat


@dataclass(frozen=True, slots=True)
class Lift(Move):
    by: Seat
    pile: int


@dataclass(frozen=True, slots=True)
class Drop(Move):
    by: Seat


@dataclass(frozen=True, slots=True)
class Swap(Move):
    """`cards` go from the pile in hand to the centre, and `taken` the other way."""

    by: Seat
    cards: Cards
    taken: Cards


@dataclass(frozen=True, slots=True)
class Done(Move):
    """The pile in hand is shown and laid aside."""

    by: Seat
    cards: Cards


@dataclass(frozen=True, slots=True)
class Call(Move):
    by: Seat


@dataclass(frozen=True, slots=True)
class Timeout(Move):
    """`forced_swap` seconds have passed without a swap."""


AnyMove = Lift | Drop | Swap | Done | Call | Timeout | Show | Resync[Layout]
