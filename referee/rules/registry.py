"""The games, by name."""

from referee.rules import four_alike, speed, vandtia
from referee.rules.errors import unknown
from referee.rules.game import Game, Position
from referee.rules.moves import Move
from referee.rules.rulings import Ruling

GAMES = {game.name: game for game in (speed.GAME, four_alike.GAME, vandtia.GAME)}


def find_game(name: str) -> Game:
    if name not in GAMES:
        raise unknown("game", name, GAMES)
    return GAMES[name]


def judge(position: Position, move: Move) -> tuple[Ruling, Position]:
    """The ruling on a move of the position's game, and the position after it."""
    return GAMES[position.game].judge(position, move)
