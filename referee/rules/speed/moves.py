"""Speed's moves. Piles are numbered from 0 here, and from 1 in records and sentences."""

from dataclasses import dataclass

from referee.rules.cards import Cards, Zone
from referee.rules.moves import Move, Resync, Show
from referee.rules.seats import Seat
from referee.rules.speed.position import FRESH_DEAL, Layout


@dataclass(frozen=True, slots=True)
class Play(Move):
    by: Seat
    cards: Zone
    """One card, unseen if nobody could read it. More than one is a foul."""
    pile: int
    stands: bool = False


@dataclass(frozen=True, slots=True)
class Race(Move):
    """Two cards reach a pile, and nobody can tell which was first."""

    cards: Cards
    """Each player's, in seat order."""
    pile: int


@dataclass(frozen=True, slots=True)
class Flip(Move):
    cards: Cards
    """One for each pile, in order."""


@dataclass(frozen=True, slots=True)
class Draw(Move):
    by: Seat


@dataclass(frozen=True, slots=True)
class Deal(Move):
    layout: Layout = FRESH_DEAL


AnyMove = Play | Race | Flip | Draw | Deal | Show | Resync[Layout]
