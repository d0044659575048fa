"""Moves between a hand and the face-up cards: swapping and laying off (VT-2, VT-3, VT-19, VT-20)."""

from dataclasses import replace

from referee.rules.cards import ranks_in
from referee.rules.hearing import Foul, Hearing
from referee.rules.proof import count_unseen
from referee.rules.rulings import Code
from referee.rules.seats import put
from referee.rules.vandtia.checks import check_finish, check_not_out, single_rank
from referee.rules.vandtia.moves import Lay, Swap
from referee.rules.vandtia.position import Player, Position
from referee.rules.vandtia.turns import settle


def swap(position: Position, move: Swap, hearing: Hearing) -> Position:
    if position.turn is not None:
        raise Foul(Code.WRONG_PHASE)
    check_not_out(position, move.by)
    if len(move.cards) > 1 or len(move.taken) > 1:
        raise Foul(Code.ONE_AT_A_TIME)
    player = position.players[move.by]
    hand = hearing.take(player.hand, move.cards, move.by) + move.taken
    kept = hearing.take(player.up, move.taken, move.by)
    if position.options.stack_equal and move.cards[0].rank in ranks_in(kept):
        raise Foul(Code.MUST_STACK)
    up = kept + move.cards
    if len(ranks_in(up)) > position.options.table_cards:
        raise Foul(Code.NO_PLACE)
    return settle(position, move.by, Player(hand, up, player.down), position.turn, hearing)


def lay(position: Position, move: Lay, hearing: Hearing) -> Position:
    own = move.to == move.by
    allowed = position.options.lay_anytime
    if position.turn is not None and not (allowed == "any" or (allowed == "own" and own)):
        raise Foul(Code.OPTION_OFF)
    check_not_out(position, move.by)
    rank = single_rank(move.cards)
    hand = hearing.take(position.players[move.by].hand, move.cards, move.by)
    receiver = position.players[move.to]
    if rank not in ranks_in(receiver.up) and not count_unseen(receiver.up):
        raise Foul(Code.NO_MATCH)
    if not own:
        check_finish(position, move.by, move.cards)
    players = put(position.players, move.to, replace(receiver, up=receiver.up + move.cards))
    laid = replace(position, players=players)
    return settle(laid, move.by, players[move.by].holding(hand), position.turn, hearing)
