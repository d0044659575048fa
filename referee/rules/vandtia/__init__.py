"""Vändtia: climb the pile or pick it up, through hand, face-up and blind cards (VT-1 to VT-25)."""

from referee.rules.game import Game
from referee.rules.moves import Resync, Show
from referee.rules.vandtia.dealing import PLAYERS, Layout, start
from referee.rules.vandtia.judging import judge
from referee.rules.vandtia.moves import AnyMove, Blind, Chance, Lay, Pickup, Play, Swap
from referee.rules.vandtia.options import Options
from referee.rules.vandtia.pile import Pile
from referee.rules.vandtia.position import Player, Position

GAME = Game(Position.game, "Vändtia", PLAYERS, Options, start, judge)

__all__ = [
    "GAME",
    "AnyMove",
    "Blind",
    "Chance",
    "Lay",
    "Layout",
    "Options",
    "Pickup",
    "Pile",
    "Play",
    "Player",
    "Position",
    "Resync",
    "Show",
    "Swap",
    "judge",
    "start",
]
