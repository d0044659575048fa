"""Sends each Vändtia move to its rules, which test its fouls in their order of precedence."""

from typing import assert_never

from referee.rules.errors import within
from referee.rules.hearing import Foul, Hearing, hear
from referee.rules.moves import Resync, Show
from referee.rules.rulings import Code, Facts, Ruling
from referee.rules.vandtia.checks import check_not_out
from referee.rules.vandtia.dealing import resync
from referee.rules.vandtia.face_up import lay, swap
from referee.rules.vandtia.moves import AnyMove, Blind, Chance, Lay, Pickup, Play, Swap
from referee.rules.vandtia.picking_up import blind, chance, pickup
from referee.rules.vandtia.playing import play
from referee.rules.vandtia.position import Position
from referee.rules.vandtia.turns import settle


def judge(position: Position, move: AnyMove) -> tuple[Ruling, Position]:
    """The ruling on a move, and the position after it."""
    if isinstance(move, Resync):
        # An impossible layout is malformed even after the end, so it is tried before the hearing.
        with within("position"):
            resync(position, move.layout)
    return hear(position, move, _make)


def _make(position: Position, move: AnyMove, hearing: Hearing) -> Position:
    match move:
        case Play():
            return play(position, move, hearing)
        case Pickup():
            return pickup(position, move, hearing)
        case Chance():
            return chance(position, move, hearing)
        case Blind():
            return blind(position, move, hearing)
        case Swap():
            return swap(position, move, hearing)
        case Lay():
            return lay(position, move, hearing)
        case Show():
            check_not_out(position, move.by)
            player = position.players[move.by]
            hand = hearing.show(player.hand, move.cards, move.by)
            return settle(position, move.by, player.holding(hand), position.turn, hearing)
        case Resync():
            after = resync(position, move.layout)
            for seat in after.out:
                if after.players[seat].left:
                    raise Foul(Code.PLAYER_OUT, Facts(seat))
            return after
        case _:
            assert_never(move)
