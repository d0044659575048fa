"""What follows every Vändtia move: the refill, going out, the next turn and the end."""

from dataclasses import replace

from referee.rules.hearing import Hearing
from referee.rules.rulings import EventKind, Status
from referee.rules.seats import Seat, put
from referee.rules.vandtia.position import Player, Position


def settle(position: Position, by: Seat, player: Player, turn: Seat | None, hearing: Hearing) -> Position:
    """Finish a move that leaves its player as `player`, and would give `turn` the turn."""
    player, stock = player.refilled(position.stock)
    if not player.left:
        position = _go_out(position, by, hearing)
        if position.options.play_on and position.options.reset_on_out:
            position, turn = replace(position, pile=position.pile.reset()), by
        if turn == by:
            turn = position.next_after(by)
    position = replace(
        position,
        players=put(position.players, by, player),
        stock=stock,
        turn=turn if position.status is Status.PLAYING else None,
        helped=position.helped and turn == position.turn,
        rest=hearing.rest,
    )
    if position.is_stalemate():
        hearing.announce(EventKind.STALEMATE)
        return stalemated(position)
    return position


def stalemated(position: Position) -> Position:
    return replace(position, turn=None, status=Status.WON if position.out else Status.DRAWN)


def _go_out(position: Position, by: Seat, hearing: Hearing) -> Position:
    hearing.announce(EventKind.OUT if position.out else EventKind.WIN, by)
    position = replace(position, out=(*position.out, by))
    if position.options.play_on:
        if len(position.players) - len(position.out) > 1:
            return position
        hearing.announce(EventKind.LOSER, position.next_after(by))
    return replace(position, status=Status.WON)
