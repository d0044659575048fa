"""The fouls that several Vändtia moves share."""

from referee.rules.cards import ALL_RANKS, NO_RANKS, Cards, Rank, Ranks
from referee.rules.hearing import Foul
from referee.rules.rulings import Code, Detail, Facts
from referee.rules.seats import Seat
from referee.rules.vandtia.position import Position


def check_not_out(position: Position, by: Seat) -> None:
    if by in position.out:
        raise Foul(Code.PLAYER_OUT, Facts(by))


def single_rank(cards: Cards) -> Rank:
    rank = cards[0].rank
    if any(card.rank is not rank for card in cards):
        raise Foul(Code.MIXED_RANKS)
    return rank


def barred_ranks(position: Position, by: Seat, count: int = 1) -> Ranks:
    """The ranks of which a player may not lay `count` cards, since that is a forbidden finish (VT-18)."""
    if position.stock or position.players[by].left > count:
        return NO_RANKS
    if position.options.ban_helpers and position.helped and position.turn == by:
        return ALL_RANKS
    return position.options.banned_ranks


def check_finish(position: Position, by: Seat, cards: Cards) -> None:
    rank = cards[0].rank
    if rank in barred_ranks(position, by, len(cards)):
        helped = rank not in position.options.banned_ranks
        raise Foul(Code.BANNED_FINISH, Facts(detail=Detail.HELPED if helped else None))
