"""Four alike's table."""

from dataclasses import dataclass
from typing import ClassVar

from referee.rules.cards import UNSEEN, Zone, ranks_in, unseen
from referee.rules.errors import MalformedError
from referee.rules.four_alike.options import Options
from referee.rules.game import check_players
from referee.rules.proof import UnseenRest, count_unseen
from referee.rules.rulings import Status
from referee.rules.seats import Seat, check_entries

PLAYERS = range(2, 5)
PILE = 4
PILES_DEALT = 12


def is_four_alike(cards: Zone) -> bool:
    return len(cards) == PILE and not count_unseen(cards) and len(ranks_in(cards)) == 1


@dataclass(frozen=True, slots=True)
class Layout:
    """The cards of a deal or resync. The defaults are a fresh deal."""

    centre: Zone = (UNSEEN,) * PILE
    piles: tuple[tuple[Zone, ...], ...] | None = None
    """Each player's piles."""


@dataclass(frozen=True, slots=True)
class Player:
    piles: tuple[Zone, ...]
    lifted: int | None = None
    """The number of the pile in hand."""
    aside: frozenset[int] = frozenset()
    """The numbers of the piles that are laid aside."""
    owes_swap: bool = False

    @property
    def left(self) -> int:
        return len(self.piles) - len(self.aside)


@dataclass(frozen=True, slots=True)
class Position:
    game: ClassVar[str] = "four-alike"

    options: Options
    centre: Zone
    players: tuple[Player, ...]
    rest: UnseenRest
    winner: Seat | None = None

    @property
    def status(self) -> Status:
        return Status.PLAYING if self.winner is None else Status.WON

    @property
    def turn(self) -> None:
        """All play at once."""

    @property
    def scores(self) -> None:
        """No score is kept."""

    @property
    def tops(self) -> Zone:
        return self.centre

    @property
    def left(self) -> tuple[int, ...]:
        return tuple(player.left for player in self.players)


def start(options: Options, players: int, layout: Layout | None = None) -> Position:
    """The position before the first move: a fresh deal, unless `layout` says otherwise."""
    check_players(players, PLAYERS)
    layout = layout or Layout()
    dealt = ((unseen(PILE),) * (PILES_DEALT // players),) * players
    piles = dealt if layout.piles is None else layout.piles
    check_entries("piles", piles, players)
    if len(layout.centre) != PILE:
        raise MalformedError(f"centre: there must be {PILE} cards, not {len(layout.centre)}")
    if not all(piles):
        raise MalformedError("piles: every player must have a pile")
    every_pile = [pile for own in piles for pile in own]
    if any(len(pile) != PILE for pile in every_pile):
        raise MalformedError(f"piles: every pile must have {PILE} cards")
    rest = UnseenRest.beside([layout.centre, *every_pile])
    return Position(options, layout.centre, tuple(map(Player, piles)), rest)
