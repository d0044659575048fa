"""What every game offers to the rest of the program."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from referee.rules.cards import Card, Unseen
from referee.rules.errors import MalformedError
from referee.rules.options import GameOptions
from referee.rules.proof import UnseenRest
from referee.rules.rulings import Ruling, Status
from referee.rules.seats import Seat


class Position(Protocol):
    """The public face of any game's position."""

    game: ClassVar[str]

    @property
    def options(self) -> GameOptions: ...

    @property
    def rest(self) -> UnseenRest: ...

    @property
    def status(self) -> Status: ...

    @property
    def winner(self) -> Seat | None: ...

    @property
    def turn(self) -> Seat | None: ...

    @property
    def tops(self) -> tuple[Card | Unseen | None, ...]:
        """The cards in the middle of the table. An empty pile gives None."""

    @property
    def left(self) -> tuple[int, ...]:
        """How much each player still has to get rid of."""

    @property
    def scores(self) -> tuple[int, ...] | None:
        """None in a game that keeps no score."""


@dataclass(frozen=True, slots=True)
class Game:
    """One entry of the registry. Each game's own package has the same functions with exact types."""

    name: str
    title: str
    players: range
    options: type[GameOptions]
    start: Callable[..., Position]
    """`start(options, players, layout=None)`, where `players` is their number."""
    judge: Callable[[Any, Any], tuple[Ruling, Position]]


def check_players(players: int, allowed: range) -> None:
    if players not in allowed:
        wanted = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else f"exactly {allowed[0]}"
        raise MalformedError(f"this game is for {wanted} players, not {players}")
