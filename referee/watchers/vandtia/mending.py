"""Brings a Vändtia position back in line with the table, when the rules refuse what plainly happened."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from referee.rules import UNSEEN, Card, Move, Resync, Seat, Status, Unseen, Zone, vandtia
from referee.rules.cards import known
from referee.rules.proof import UnseenRest
from referee.rules.seats import put
from referee.rules.vandtia import Blind, Chance, Lay, Pickup, Pile, Play, Player, Position, Swap

_STOCK_ERROR: Final = 6  # cards by which its count may be wrong


def force(position: Position, move: Move) -> Position:
    """The player is given the turn and the cards that the move needs, and no house rule forbids it."""
    if not isinstance(move, Play | Chance | Blind | Pickup | Swap | Lay):
        return position
    if position.status is not Status.PLAYING or move.by in position.out:
        return position
    lenient = {
        "opening": "any",
        "finish_ban": "",
        "must_play": False,
        "chance": "optional",
        "lay_anytime": "any",
    }
    ready = replace(position, options=position.options.model_copy(update=lenient | {"stack_equal": False}))
    if isinstance(move, Play):
        # Cards of mixed ranks are laid one by one.
        for card in move.cards:
            ready = _made(
                _holding(ready, move.by, (card,), table_too=True), Play(move.by, (card,), True), move.by
            )
    elif isinstance(move, Swap):
        ready = _forget(ready, move.cards)
        up = _without(ready.players[move.by].up, move.taken) + move.cards
        ready = _forget(ready, move.taken)
        ready = _seated(ready, move.by, replace(ready.players[move.by], up=up))
    elif isinstance(move, Lay):
        ready = _made(_holding(ready, move.by, move.cards, table_too=False), move, ready.turn)
    else:
        ready = _made(_stuck(ready, move), move, move.by)
    return replace(ready, options=position.options)


def with_unread_card(position: Position, by: Seat) -> Position:
    """After a card that could not be read. Anything fits on it."""
    own = position.players[by]
    zone = "hand" if own.hand else "up" if own.up else "down"
    if own.left > 1 or position.stock:  # nobody goes out on a guess
        own = replace(own, **{zone: (UNSEEN,) * (len(getattr(own, zone)) - 1)})
    own, stock = own.refilled(position.stock)
    pile = Pile((UNSEEN, *position.pile.cards), position.pile.reset_height)
    return _seated(replace(position, stock=stock, pile=pile, turn=position.next_after(by)), by, own)


def with_cards(position: Position, play: Play) -> Position:
    """The player has the cards of a play, wherever they were thought to be."""
    return _holding(position, play.by, play.cards, table_too=True)


def empty_handed(position: Position, seat: Seat) -> Position:
    """A face-up card is played, which shows that the hand and the stock are gone."""
    return _seated(replace(position, stock=()), seat, position.players[seat].holding(()))


def down_to_blind(position: Position, seat: Seat) -> Position:
    """A blind card is turned, which shows that its player has no others, and that the stock is gone."""
    down = position.players[seat].down or (UNSEEN,)
    return _seated(replace(position, stock=()), seat, Player((), (), down))


def with_one_more(position: Position, seat: Seat) -> Position:
    """A player who is about to go out by the count has another card, of the kind that they are playing."""
    own = position.players[seat]
    more = own.holding((*own.hand, UNSEEN)) if own.hand else replace(own, down=(*own.down, UNSEEN))
    return _seated(position, seat, more)


def nearly_burns(position: Position) -> bool:
    """Whether one more card like the top, hidden under it, would have burnt the pile."""
    pile, top = position.pile, position.pile.top
    return isinstance(top, Card) and pile.topped_with((top,)).burns(top.rank, position.options)


def swept(position: Position, turn: Seat) -> Position:
    return replace(position, pile=Pile(), burned=position.pile.cards + position.burned, turn=turn)


def won(position: Position, seat: Seat) -> Position:
    return replace(_seated(position, seat, Player((), (), ())), out=(seat,), turn=None, status=Status.WON)


def with_top(position: Position, top: Card | None) -> Position:
    if top is None:
        return replace(position, pile=Pile(), burned=position.pile.cards + position.burned)
    if top == position.pile.top:
        return position
    position = _forget(position, (top,))
    return _recounted(replace(position, pile=Pile((top, *position.pile.cards))))


def resync(position: Position) -> Resync[vandtia.Layout]:
    """The move that gives this position. A record's pile must have a known top."""
    hands, up, down = zip(*((own.hand, own.up, own.down) for own in position.players), strict=True)
    pile = position.pile.cards
    while pile and isinstance(pile[0], Unseen):
        pile = pile[1:]
    return Resync(vandtia.Layout(hands, up, down, position.stock, pile, position.burned, position.turn))


def possible(zones: Sequence[Zone], decks: int) -> tuple[Zone, ...]:
    """The zones, with any card that has been read more often than it exists made unseen."""
    copies = Counter(card for zone in zones for card in known(zone))
    return tuple(
        tuple(UNSEEN if isinstance(c, Card) and copies[c] > decks else c for c in zone) for zone in zones
    )


def _made(position: Position, move: vandtia.AnyMove, turn: Seat | None) -> Position:
    return vandtia.judge(replace(position, turn=turn, helped=False), move)[1]


def _holding(position: Position, by: Seat, cards: Zone, table_too: bool) -> Position:
    own = position.players[by]
    # While there is much of the stock, it is likelier that a swap was missed.
    late = not own.hand or (position.decks == 1 and len(position.stock) < _STOCK_ERROR)
    if table_too and late and all(card in own.up for card in cards):
        return empty_handed(position, by)
    position = _forget(position, cards)
    own = position.players[by]
    return _seated(position, by, own.holding(_without(own.hand, cards) + cards))


def _stuck(position: Position, move: Chance | Blind | Pickup) -> Position:
    if not isinstance(move, Pickup):
        position = _forget(position, move.cards)
    own = position.players[move.by]
    if isinstance(move, Chance):
        return replace(position, stock=position.stock or (UNSEEN,))
    if isinstance(move, Blind):
        return down_to_blind(position, move.by)
    # With only blind cards left, one was turned that the camera missed.
    return position if own.source else _seated(position, move.by, Player(own.down[:1], (), own.down[1:]))


def _without(zone: Zone, cards: Zone) -> Zone:
    """Less the cards, or as many others: unseen ones first."""
    rest = sorted(zone, key=lambda card: (card not in cards, isinstance(card, Card)))
    return tuple(rest[len(cards) :])


def _forget(position: Position, cards: Zone) -> Position:
    def blank(zone: Zone) -> Zone:
        return tuple(UNSEEN if card in cards else card for card in zone)

    players = tuple(Player(blank(own.hand), blank(own.up), blank(own.down)) for own in position.players)
    pile = Pile(blank(position.pile.cards), position.pile.reset_height)
    return _recounted(replace(position, players=players, pile=pile, burned=blank(position.burned)))


def _seated(position: Position, seat: Seat, player: Player) -> Position:
    return _recounted(replace(position, players=put(position.players, seat, player)))


def _recounted(position: Position) -> Position:
    zones = [zone for own in position.players for zone in (own.hand, own.up, own.down)]
    rest = UnseenRest.beside([*zones, position.stock, position.pile.cards, position.burned], position.decks)
    return replace(position, rest=rest)
