"""Four alike's rules. Each move tests its fouls in their order of precedence."""

from dataclasses import replace
from typing import assert_never

from referee.rules.cards import ranks_in
from referee.rules.errors import MalformedError, quote, within
from referee.rules.four_alike.moves import AnyMove, Call, Done, Drop, Lift, Swap, Timeout
from referee.rules.four_alike.position import Layout, Player, Position, is_four_alike, start
from referee.rules.hearing import Foul, Hearing, hear
from referee.rules.moves import Resync, Show
from referee.rules.proof import count_unseen
from referee.rules.rulings import Code, Detail, EventKind, Facts, Ruling
from referee.rules.seats import Seat, put


def judge(position: Position, move: AnyMove) -> tuple[Ruling, Position]:
    """The ruling on a move, and the position after it."""
    # What is malformed is so even after the end, so this comes before the hearing.
    if isinstance(move, Lift):
        piles = len(position.players[move.by].piles)
        if not 0 <= move.pile < piles:
            raise MalformedError(f"pile: must be from 1 to {piles}, not {quote(move.pile + 1)}")
    elif isinstance(move, Resync):
        _resync(position, move.layout)
    return hear(position, move, _make)


def _make(position: Position, move: AnyMove, hearing: Hearing) -> Position:
    match move:
        case Resync():
            return _resync(position, move.layout)
        case Timeout():
            return _timeout(position, hearing)
        case Call():
            return _call(position, move.by, hearing)
        case Swap():
            return _swap(position, move, hearing)
        case _:
            player = _handle_pile(position.players[move.by], move, hearing)
            return replace(position, players=put(position.players, move.by, player), rest=hearing.rest)


def _handle_pile(player: Player, move: Lift | Drop | Show | Done, hearing: Hearing) -> Player:
    """The moves that touch only the player's own piles."""
    match move:
        case Lift():
            if player.lifted is not None:
                raise Foul(Code.TWO_PILES, Facts(pile=player.lifted))
            if move.pile in player.aside:
                raise Foul(Code.PILE_DONE)
            return replace(player, lifted=move.pile)
        case Drop():
            _lifted(player)
            return replace(player, lifted=None)
        case Show():
            return _show(player, move, hearing)
        case Done():
            shown = _show(player, move, hearing)
            if not is_four_alike(move.cards):
                raise Foul(Code.NOT_FOUR_ALIKE)
            hearing.announce(EventKind.COMPLETE, move.by)
            return replace(shown, lifted=None, aside=player.aside | {_lifted(player)})
        case _:
            assert_never(move)


def _lifted(player: Player) -> int:
    if player.lifted is None:
        raise Foul(Code.NO_PILE)
    return player.lifted


def _show(player: Player, move: Show | Done, hearing: Hearing) -> Player:
    number = _lifted(player)
    pile = hearing.show(player.piles[number], move.cards, move.by)
    return replace(player, piles=put(player.piles, number, pile))


def _swap(position: Position, move: Swap, hearing: Hearing) -> Position:
    player = position.players[move.by]
    number = _lifted(player)
    if len(move.cards) != len(move.taken):
        raise Foul(Code.CENTRE_COUNT)
    if len(move.cards) != 1:
        raise Foul(Code.ONE_AT_A_TIME)
    pile = hearing.take(player.piles[number], move.cards, move.by) + move.taken
    try:
        place = hearing.find(list(position.centre), move.taken[0])
    except Foul as foul:
        raise Foul(Code.NOT_IN_CENTRE, foul.facts) from None
    player = replace(player, piles=put(player.piles, number, pile), owes_swap=False)
    return replace(
        position,
        centre=put(position.centre, place, move.cards[0]),
        players=put(position.players, move.by, player),
        rest=hearing.rest,
    )


def _call(position: Position, by: Seat, hearing: Hearing) -> Position:
    player = position.players[by]
    for number, pile in enumerate(player.piles):
        if len(ranks_in(pile)) > 1:
            raise Foul(Code.FALSE_CALL, Facts(pile=number))
        if position.options.strict_call and number not in player.aside:
            raise Foul(Code.FALSE_CALL, Facts(pile=number, detail=Detail.NOT_ASIDE))
    if any(count_unseen(pile) for pile in player.piles):
        raise Foul(Code.UNPROVEN_CALL)
    hearing.announce(EventKind.WIN, by)
    return replace(position, winner=by)


def _timeout(position: Position, hearing: Hearing) -> Position:
    if not position.options.forced_swap:
        raise Foul(Code.OPTION_OFF)
    for seat, player in enumerate(position.players):
        if player.owes_swap and player.left:
            hearing.announce(EventKind.SWAP_MISSED, seat)
    hearing.announce(EventKind.FORCED_SWAP)
    players = tuple(replace(player, owes_swap=player.left > 0) for player in position.players)
    return replace(position, players=players)


def _resync(position: Position, layout: Layout) -> Position:
    with within("position"):
        fresh = start(position.options, len(position.players), layout)
    players = tuple(
        replace(now, aside=before.aside & {n for n, pile in enumerate(now.piles) if is_four_alike(pile)})
        for before, now in zip(position.players, fresh.players, strict=True)
    )
    return replace(fresh, players=players)
