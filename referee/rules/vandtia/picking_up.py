"""The moves that may end with the pile in hand: chance, blind and pickup (VT-11 to VT-15)."""

from dataclasses import replace

from referee.rules.cards import Card, Zone
from referee.rules.hearing import Foul, Hearing
from referee.rules.proof import deny, known_of, surely_includes
from referee.rules.rulings import Code, Detail, EventKind, Facts
from referee.rules.seats import Seat
from referee.rules.vandtia.checks import barred_ranks, check_not_out
from referee.rules.vandtia.moves import Blind, Chance, Pickup
from referee.rules.vandtia.pile import Pile
from referee.rules.vandtia.playing import put_on_pile
from referee.rules.vandtia.position import Player, Position
from referee.rules.vandtia.turns import settle


def chance(position: Position, move: Chance, hearing: Hearing) -> Position:
    if position.options.chance == "off":
        raise Foul(Code.OPTION_OFF)
    _check_turn(position, move.by, move.cards)
    if not position.stock:
        raise Foul(Code.EMPTY_STOCK)
    named, drawn = move.cards[0], position.stock[0]
    if isinstance(named, Card):
        hearing.take((drawn,), (named,))
        drawn = named
    if not position.pile.cards:
        raise Foul(Code.EMPTY_PILE)
    player = _declare_stuck(position, move.by)
    position = replace(position, stock=position.stock[1:])
    if isinstance(named, Card) and position.pile.fits(named.rank, position.options):
        return put_on_pile(position, move.by, player, (named,), hearing)
    return _take_pile(position, move.by, player, (drawn,), hearing)


def blind(position: Position, move: Blind, hearing: Hearing) -> Position:
    _check_turn(position, move.by, move.cards)
    player, rank = position.players[move.by], move.cards[0].rank
    if player.source:
        raise Foul(Code.WRONG_SOURCE)
    player = replace(player, down=hearing.take(player.down, move.cards, move.by))
    if position.pile.fits(rank, position.options) and rank not in barred_ranks(position, move.by):
        return put_on_pile(position, move.by, player, move.cards, hearing)
    return _take_pile(position, move.by, player, move.cards, hearing)


def pickup(position: Position, move: Pickup, hearing: Hearing) -> Position:
    _check_turn(position, move.by, ())
    player = position.players[move.by]
    if not player.source:
        raise Foul(Code.WRONG_SOURCE)
    passes = not position.pile.cards
    if passes and not (position.options.finish_ban and player.left == 1):
        raise Foul(Code.EMPTY_PILE)
    player = _declare_stuck(position, move.by)
    if position.options.chance == "required" and position.stock:
        raise Foul(Code.MUST_CHANCE)
    if passes:
        hearing.facts = Facts(detail=Detail.PASSED)
        return settle(position, move.by, player, position.next_after(move.by), hearing)
    return _take_pile(position, move.by, player, (), hearing)


def _check_turn(position: Position, by: Seat, turned: Zone) -> None:
    if position.turn is None:
        raise Foul(Code.WRONG_PHASE)
    check_not_out(position, by)
    if len(turned) > 1:
        raise Foul(Code.ONE_AT_A_TIME)
    if position.turn != by:
        raise Foul(Code.OUT_OF_TURN, Facts(position.turn))


def _declare_stuck(position: Position, by: Seat) -> Player:
    """With `must_play`, a player who does not play says that they hold no compulsory rank."""
    options, pile, player = position.options, position.pile, position.players[by]
    value_unseen = bool(pile.cards) and pile.value(options) is None
    if not options.must_play or value_unseen:
        return player
    compulsory = pile.fitting(options) - options.banned_ranks - barred_ranks(position, by)
    if surely_includes(player.source, compulsory, position.rest):
        card = known_of(player.source, compulsory)
        raise Foul(
            Code.CAN_PLAY, Facts(by, card, fitting=compulsory, detail=None if card else Detail.BY_COUNTING)
        )
    return player.holding(deny(player.hand, compulsory))


def _take_pile(position: Position, by: Seat, player: Player, tried: Zone, hearing: Hearing) -> Position:
    hearing.announce(EventKind.PICKUP, by)
    player = player.holding(player.hand + tried + position.pile.cards)
    return settle(replace(position, pile=Pile()), by, player, position.next_after(by), hearing)
