"""Playing cards on the pile: the opening, in turn, and as an insertion (VT-5 to VT-10, VT-16)."""

from dataclasses import replace

from referee.rules.cards import Cards, Rank, ranks_in
from referee.rules.hearing import Foul, Hearing
from referee.rules.proof import deny, known_of
from referee.rules.rulings import Code, EventKind, Facts
from referee.rules.seats import Seat
from referee.rules.vandtia.checks import check_finish, check_not_out, single_rank
from referee.rules.vandtia.moves import Play
from referee.rules.vandtia.pile import Pile
from referee.rules.vandtia.position import Player, Position
from referee.rules.vandtia.turns import settle

OPENING_ORDER = (*(rank for rank in Rank if rank not in (Rank.TWO, Rank.TEN)), Rank.TWO, Rank.TEN)


def play(position: Position, move: Play, hearing: Hearing) -> Position:
    options, pile = position.options, position.pile
    check_not_out(position, move.by)
    rank = single_rank(move.cards)
    opens = position.turn is None
    if position.turn != move.by:
        if not opens and options.insert and rank in ranks_in(pile.cards[:1]):
            hearing.announce(EventKind.INSERT, move.by)
        else:
            if not opens:
                hearing.foul_unless(move.stands, Code.OUT_OF_TURN, Facts(position.turn))
            position = replace(position, turn=move.by, helped=False)

    player = _take_from_source(position.players[move.by], move, hearing)
    if opens and options.opening == "lowest":
        position, player = _open(position, player, rank)
    if not pile.fits(rank, options):
        facts = Facts(top=pile.value(options), fitting=pile.fitting(options))
        hearing.foul_unless(move.stands, Code.TOO_LOW, facts)
    check_finish(position, move.by, move.cards)
    return put_on_pile(position, move.by, player, move.cards, hearing)


def put_on_pile(position: Position, by: Seat, player: Player, cards: Cards, hearing: Hearing) -> Position:
    """Carry out an accepted play, where `player` no longer has the cards."""
    options, rank = position.options, cards[0].rank
    pile, burned = position.pile.topped_with(cards), position.burned
    burns = pile.burns(rank, options)
    if burns:
        hearing.announce(EventKind.BURN)
        pile, burned = Pile(), pile.cards + burned

    turn, helped = position.turn, position.helped
    if turn == by:
        helped = helped or rank in options.banned_ranks
        if not burns and not (rank is Rank.TWO and options.two_again):
            turn = position.next_after(by)
    elif burns and options.insert_burn != "unchanged":
        turn = by if options.insert_burn == "inserter" else position.next_after(by)
    return settle(replace(position, pile=pile, burned=burned, helped=helped), by, player, turn, hearing)


def _take_from_source(player: Player, move: Play, hearing: Hearing) -> Player:
    if not player.source:
        raise Foul(Code.WRONG_SOURCE)
    if not player.hand:
        return replace(player, up=hearing.take(player.up, move.cards, move.by))
    try:
        return player.holding(hearing.take(player.hand, move.cards, move.by))
    except Foul as foul:
        if foul.facts.card in player.up:
            raise Foul(Code.WRONG_SOURCE, foul.facts) from None
        raise


def _open(position: Position, opener: Player, rank: Rank) -> tuple[Position, Player]:
    """By the opening everybody says that they hold nothing that should have come first."""
    earlier = frozenset(OPENING_ORDER[: OPENING_ORDER.index(rank)])
    for seat, player in enumerate(position.players):
        if card := known_of(player.hand, earlier):
            raise Foul(Code.WRONG_OPENER, Facts(seat, card))
    players = tuple(player.holding(deny(player.hand, earlier)) for player in position.players)
    return replace(position, players=players), opener.holding(deny(opener.hand, earlier))
