"""Vändtia's table: where the cards lie, and what follows from that alone."""

from dataclasses import dataclass
from typing import ClassVar

from referee.rules.cards import Card, Unseen, Zone
from referee.rules.proof import UnseenRest, known_of
from referee.rules.rulings import Status
from referee.rules.seats import Seat
from referee.rules.vandtia.options import HAND, Options
from referee.rules.vandtia.pile import Pile


@dataclass(frozen=True, slots=True)
class Player:
    hand: Zone
    up: Zone
    down: Zone

    @property
    def left(self) -> int:
        return len(self.hand) + len(self.up) + len(self.down)

    @property
    def source(self) -> Zone:
        """The hand, or else the face-up cards (VT-14). Empty when only blind cards are left."""
        return self.hand or self.up

    def holding(self, hand: Zone) -> Player:
        return Player(hand, self.up, self.down)

    def refilled(self, stock: Zone) -> tuple[Player, Zone]:
        """The player and the stock once the hand is filled to three (VT-4)."""
        count = max(HAND - len(self.hand), 0)
        return self.holding(self.hand + stock[:count]), stock[count:]


@dataclass(frozen=True, slots=True)
class Position:
    game: ClassVar[str] = "vandtia"

    options: Options
    players: tuple[Player, ...]
    stock: Zone
    pile: Pile
    burned: Zone
    rest: UnseenRest
    turn: Seat | None
    """None before the opening and after the end."""
    out: tuple[Seat, ...] = ()
    """Who has gone out, the winner first."""
    helped: bool = False
    """Whether a banned rank has been played in this turn (VT-18)."""
    status: Status = Status.PLAYING

    @property
    def winner(self) -> Seat | None:
        return self.out[0] if self.out else None

    @property
    def scores(self) -> None:
        """No score is kept."""

    @property
    def decks(self) -> int:
        return self.options.decks_for(len(self.players))

    @property
    def tops(self) -> tuple[Card | Unseen | None]:
        return (self.pile.top,)

    @property
    def left(self) -> tuple[int, ...]:
        return tuple(player.left for player in self.players)

    def next_after(self, seat: Seat) -> Seat:
        """The player to the left, skipping anyone who is out (G-2)."""
        seat = (seat + 1) % len(self.players)
        return self.next_after(seat) if seat in self.out else seat

    def is_stalemate(self) -> bool:
        """Nobody can ever play again (VT-24)."""
        if self.turn is None or self.pile.cards:
            return False
        return all(
            player.left == 1 and known_of(player.source, self.options.banned_ranks)
            for seat, player in enumerate(self.players)
            if seat not in self.out
        )
