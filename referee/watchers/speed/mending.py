"""Brings a Speed position back in line with the table."""

from dataclasses import replace

from referee.rules import UNSEEN, Move, Resync, Seat, Status, Zone, speed, unseen
from referee.rules.seats import put
from referee.rules.speed.position import HAND


def in_play(position: speed.Position) -> bool:
    return position.status in (Status.PLAYING, Status.DEADLOCK)


def with_tops(position: speed.Position, tops: Zone) -> Resync[speed.Layout]:
    """The same number of cards everywhere, with only the tops known."""
    if tops[0] == tops[1]:
        tops = (UNSEEN, UNSEEN)
    layout = speed.Layout(
        hands=tuple(unseen(len(hand)) for hand in position.hands),
        stocks=tuple(unseen(len(stock)) for stock in position.stocks),
        piles=tuple((top, *unseen(len(pile[1:]))) for top, pile in zip(tops, position.piles, strict=True)),
        reserve=unseen(len(position.reserve)),
    )
    return Resync(layout)


def adopt(position: speed.Position, tops: Zone) -> speed.Position:
    """Go on from these tops. History has a hole, so nothing may be proven from it any more."""
    return speed.judge(position, with_tops(position, tops))[1] if in_play(position) else position


def recounted(position: speed.Position, seat: Seat, more: int) -> speed.Position:
    """The same deal, had a player been given so many cards more, or fewer."""
    cards = unseen(max(1, position.left[seat] + more))
    hand, stock = cards[:HAND], cards[HAND:]
    return replace(position, hands=put(position.hands, seat, hand), stocks=put(position.stocks, seat, stock))


def force(position: speed.Position, move: Move) -> speed.Position:
    if isinstance(move, speed.Flip):
        return adopt(position, move.cards)
    if not (isinstance(move, speed.Play) and position.started):
        return position
    tops = list(position.open_cards)
    tops[move.pile] = move.cards[-1]
    return adopt(speed.judge(position, replace(move, cards=(UNSEEN,)))[1], tuple(tops))
