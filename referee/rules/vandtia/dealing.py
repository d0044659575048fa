"""New Vändtia positions: the deal, and a resync."""

from dataclasses import dataclass, replace
from typing import Literal

from referee.rules.cards import DECK, Unseen, Zone, unseen
from referee.rules.errors import MalformedError
from referee.rules.game import check_players
from referee.rules.proof import UnseenRest
from referee.rules.seats import Seat, check_entries
from referee.rules.vandtia.options import HAND, Options
from referee.rules.vandtia.pile import Pile
from referee.rules.vandtia.position import Player, Position
from referee.rules.vandtia.turns import stalemated

PLAYERS = range(2, 9)


@dataclass(frozen=True, slots=True)
class Layout:
    """The cards of a deal or resync. Zones left as None are as in a fresh deal."""

    hands: tuple[Zone, ...] | None = None
    up: tuple[Zone, ...] | None = None
    down: tuple[Zone, ...] | None = None
    stock: Zone | None = None
    pile: Zone = ()
    burned: Zone = ()
    turn: Seat | Literal["kept"] | None = "kept"
    """None is before the opening."""


def start(options: Options, players: int, layout: Layout | None = None) -> Position:
    """The position before the first move: a fresh deal, unless `layout` says otherwise."""
    check_players(players, PLAYERS)
    return _lay_out(options, players, layout or Layout(), turn=None, out=())


def resync(position: Position, layout: Layout) -> Position:
    options = position.options
    fresh = _lay_out(options, len(position.players), layout, position.turn, position.out)
    if position.pile.is_reset(options) and fresh.pile.top == position.pile.top:
        return replace(fresh, pile=fresh.pile.reset())
    return fresh


def _lay_out(
    options: Options, seats: int, layout: Layout, turn: Seat | None, out: tuple[Seat, ...]
) -> Position:
    decks, spare = _decks_and_stock(options, seats)
    stock = unseen(spare) if layout.stock is None else layout.stock
    hands = _zones("hands", layout.hands, HAND, seats, out)
    ups = _zones("up", layout.up, options.table_cards, seats, out)
    downs = _zones("down", layout.down, options.table_cards, seats, out)
    pile = Pile(layout.pile)
    if isinstance(pile.top, Unseen):
        raise MalformedError("pile: the top card, which is written first, must be known")
    rest = UnseenRest.beside([*hands, *ups, *downs, stock, layout.pile, layout.burned], decks)

    players = list(map(Player, hands, ups, downs, strict=True))
    for seat, player in enumerate(players):
        if seat not in out:
            if not player.left:
                raise MalformedError("hands: every player must have a card, in the hand or on the table")
            players[seat], stock = player.refilled(stock)

    if layout.turn != "kept":
        turn = layout.turn
    position = Position(options, tuple(players), stock, pile, layout.burned, rest, turn, out)
    if turn is not None and turn in out:
        position = replace(position, turn=position.next_after(turn))
    return stalemated(position) if position.is_stalemate() else position


def _decks_and_stock(options: Options, seats: int) -> tuple[int, int]:
    """How many decks are used, and how many cards a fresh deal leaves (VT-1)."""
    decks, dealt = options.decks_for(seats), seats * options.dealt_each
    if decks * len(DECK) < dealt:
        raise MalformedError(f"decks: one is too few to deal {dealt} cards to {seats} players")
    return decks, decks * len(DECK) - dealt


def _zones(
    key: str, given: tuple[Zone, ...] | None, size: int, seats: int, out: tuple[Seat, ...]
) -> tuple[Zone, ...]:
    if given is None:
        return tuple(() if seat in out else unseen(size) for seat in range(seats))
    check_entries(key, given, seats)
    return given
