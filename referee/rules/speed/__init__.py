"""Speed: two players race to lay their cards one rank up or down (SP-1 to SP-13)."""

from referee.rules.game import Game
from referee.rules.moves import Resync, Show
from referee.rules.speed.judging import judge
from referee.rules.speed.moves import AnyMove, Deal, Draw, Flip, Play, Race
from referee.rules.speed.options import Options
from referee.rules.speed.position import PLAYERS, Layout, Position, fits, start

GAME = Game(Position.game, "Speed", PLAYERS, Options, start, judge)

__all__ = [
    "GAME",
    "AnyMove",
    "Deal",
    "Draw",
    "Flip",
    "Layout",
    "Options",
    "Play",
    "Position",
    "Race",
    "Resync",
    "Show",
    "fits",
    "judge",
    "start",
]
