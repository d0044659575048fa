"""Moves judged per second of process CPU time, in short and long games: `python -m benchmarks.judge`."""

import json
import platform
import time
from collections.abc import Callable
from random import Random

from referee.records import judge_record, load_record, write_move, write_output
from referee.records.notation import NOTATIONS
from referee.rules import GAMES, Move, Position, Resync, judge
from tests.rules.honest import honest_move, shuffled

LENGTHS = (100, 10_000)
MOVES = 20_000
RUNS = 5
NAMES = ["Ann", "Bo"]

Game = tuple[Position, list[Move], bytes]


def long_game(name: str, length: int, rng: Random) -> Game:
    """An honest game with all cards known, as moves and as a record.

    A move that would end it is replaced with a resync to the deal, so that it can have any length.
    """
    options = GAMES[name].options()
    layout = shuffled(name, options, len(NAMES), rng)
    start = position = GAMES[name].start(options, len(NAMES), layout)
    moves: list[Move] = []
    while len(moves) < length:
        move = honest_move(position, rng)
        if judge(position, move)[1].status.is_final:
            move = Resync(layout)
        _, position = judge(position, move)
        moves.append(move)
    record = {
        "game": name,
        "players": NAMES,
        "position": NOTATIONS[name].position.write(layout, NAMES),
        "moves": [write_move(name, move, NAMES) for move in moves],
    }
    return start, moves, json.dumps(record).encode()


def fold(game: Game) -> None:
    position, moves, _ = game
    for move in moves:
        _, position = judge(position, move)


def json_to_json(game: Game) -> None:
    json.dumps(write_output(judge_record(load_record(game[2]))))


def rate(task: Callable[[Game], None], games: list[Game]) -> float:
    seconds = []
    for _ in range(RUNS):
        began = time.process_time()
        for game in games:
            task(game)
        seconds.append(time.process_time() - began)
    return MOVES / min(seconds)


def main() -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}; moves a second, best of {RUNS} runs")
    print(f"{'game':<12}{'length':>8}{'rules':>10}{'JSON to JSON':>14}")
    for name in GAMES:
        for length in LENGTHS:
            rng = Random(0)
            games = [long_game(name, length, rng) for _ in range(MOVES // length)]
            print(f"{name:<12}{length:>8}{rate(fold, games):>10.0f}{rate(json_to_json, games):>14.0f}")


if __name__ == "__main__":
    main()
