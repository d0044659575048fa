"""Judging a whole record."""

from dataclasses import dataclass

from referee.records.fields import entry, expect
from referee.records.notation import NOTATIONS
from referee.rules import Game, MalformedError, Position, Ruling, find_game
from referee.rules.errors import quote, within
from referee.rules.game import check_players


@dataclass(frozen=True, slots=True)
class JudgedRecord:
    game: Game
    names: tuple[str, ...]
    rulings: tuple[Ruling, ...]
    position: Position
    """After the last move."""


def judge_record(record: object) -> JudgedRecord:
    """Rule on every move of a record, as `json.loads` gives it. A fault anywhere is a `MalformedError`."""
    with within("the record"):
        source = expect(dict, record)
    game = entry(source, "game", lambda name: find_game(expect(str, name)))
    names = entry(source, "players", read_players, game)
    position = _start(game, names, source)
    notation = NOTATIONS[game.name]
    rulings: list[Ruling] = []
    moves = entry(source, "moves", lambda value: expect(list, value))
    try:
        for move in moves:
            ruling, position = game.judge(position, notation.read_move(move, names))
            rulings.append(ruling)
    except MalformedError as error:
        raise MalformedError(f"move {len(rulings) + 1}: {error}") from None
    return JudgedRecord(game, names, tuple(rulings), position)


def read_players(value: object, game: Game) -> tuple[str, ...]:
    """A list of distinct, non-empty names, as many as the game takes."""
    listed = expect(list, value)
    check_players(len(listed), game.players)
    with within("a name"):
        names = tuple(expect(str, name) for name in listed)
    for seat, name in enumerate(names):
        if not name:
            raise MalformedError("a name is empty")
        if name in names[:seat]:
            raise MalformedError(f"two players are called {quote(name)}")
    return names


def _start(game: Game, names: tuple[str, ...], source: dict[str, object]) -> Position:
    with within("options"):
        options = game.options.read(expect(dict, source.get("options", {})))
        # A fresh deal must be possible, whatever the position.
        fresh = game.start(options, len(names))
    if "position" not in source:
        return fresh
    with within("position"):
        return game.start(options, len(names), NOTATIONS[game.name].position.read(source["position"], names))
