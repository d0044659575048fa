"""Four alike: all swap with the centre at once, to make every pile four of one rank (FK-1 to FK-6)."""

from referee.rules.four_alike.judging import judge
from referee.rules.four_alike.moves import AnyMove, Call, Done, Drop, Lift, Swap, Timeout
from referee.rules.four_alike.options import Options
from referee.rules.four_alike.position import PLAYERS, Layout, Player, Position, start
from referee.rules.game import Game
from referee.rules.moves import Resync, Show

GAME = Game(Position.game, "Four alike", PLAYERS, Options, start, judge)

__all__ = [
    "GAME",
    "AnyMove",
    "Call",
    "Done",
    "Drop",
    "Layout",
    "Lift",
    "Options",
    "Player",
    "Position",
    "Resync",
    "Show",
    "Swap",
    "Timeout",
    "judge",
    "start",
]
