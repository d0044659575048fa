"""What must hold in any game, tried on seeded random games under random options."""

import json
from dataclasses import fields, replace
from functools import cache
from random import Random

import pytest

from referee.records import read_move, write_move
from referee.records.notation import NOTATIONS
from referee.rules import DECK, GAMES, EventKind, Resync, Status, explain, judge, speed
from referee.rules.proof import UnseenRest
from tests.rules.honest import as_seen, deal, honest_game, honest_move, speed_layout

pytestmark = pytest.mark.parametrize("game", GAMES)

NAMES = ["Åsa", "Bo", "Cia", "Dag", "Eva", "Finn", "Gro", "Hjørdis"]


def zones(position):
    if position.game == "speed":
        return [*position.hands, *position.stocks, *position.piles, position.reserve]
    if position.game == "four-alike":
        return [position.centre, *(pile for player in position.players for pile in player.piles)]
    held = [zone for player in position.players for zone in (player.hand, player.up, player.down)]
    return [*held, position.stock, position.pile.cards, position.burned]


def wild_move(truth, rng):
    """Any move of the game, most often with cards that its player really has."""
    kind = rng.choice([form.type for form in NOTATIONS[truth.game].moves.values() if form.type is not Resync])
    seats = len(truth.left)
    pool = rng.choice([zone for zone in zones(truth) if zone] + [DECK])
    count = 2 if kind in (speed.Flip, speed.Race) else rng.choice([1, 1, 1, 1, 2])
    values = {
        "by": rng.randrange(seats),
        "to": rng.randrange(seats),
        "cards": tuple(rng.choices(pool, k=count)),
        "taken": (rng.choice(rng.choice([zone for zone in zones(truth) if zone])),),
        "pile": rng.randrange(2),
        "layout": speed_layout(rng),
        "stands": rng.random() < 0.5,
    }
    return kind(**{field.name: values[field.name] for field in fields(kind) if field.name in values})


@cache
def unruly_games(game):
    """Each step of games with many fouls, as (position, ruling, position after), cards known and hidden."""
    steps = []
    for seed in range(30):
        rng = Random(seed)
        truth, seen = deal(game, rng)
        for _ in range(150):
            honest = rng.random() < 0.6 and not truth.status.is_final
            move = honest_move(truth, rng) if honest else wild_move(truth, rng)
            steps += [(position, *judge(position, move)) for position in (truth, seen)]
            truth, seen = (after for _, _, after in steps[-2:])
    return steps


def test_cards_are_conserved(game):
    for before, ruling, after in unruly_games(game):
        total = sum(map(len, zones(after)))
        assert total == sum(map(len, zones(before))), ruling
        assert after.rest == UnseenRest.beside(zones(after), decks=total // len(DECK)), ruling


def test_a_foul_changes_nothing_and_announces_nothing(game):
    fouls = [step for step in unruly_games(game) if not step[1].accepted]
    assert len({ruling.code for _, ruling, _ in fouls}) > 5
    for before, ruling, after in fouls:
        assert after is before
        assert ruling.events == ()


def test_standing_never_changes_the_ruling(game):
    for before, ruling, _ in unruly_games(game):
        assert ruling.stands <= getattr(ruling.move, "stands", False)
        if getattr(ruling.move, "stands", False):
            assert judge(before, replace(ruling.move, stands=False))[0].code is ruling.code


def test_every_ruling_has_words_and_every_foul_advice(game):
    for _, ruling, _ in unruly_games(game):
        said = explain(ruling, NAMES)
        assert said.sentence.endswith(".")
        assert bool(said.advice) == (ruling.code != "ok")
        assert len(said.announcements) == len(set(ruling.events))


def test_moves_are_read_back_as_written(game):
    for _, ruling, _ in unruly_games(game):
        written = json.dumps(write_move(game, ruling.move, NAMES))
        assert read_move(game, json.loads(written), NAMES) == ruling.move


def test_honest_play_is_never_accused(game):
    """`honest_game` itself asserts this for the known cards; the same moves are judged here unseen."""
    won = 0
    for seed in range(100):
        rng = Random(seed)
        start, seen = deal(game, rng)
        for true_ruling, truth in honest_game(start, rng, length=500):
            ruling, seen = judge(seen, as_seen(true_ruling, rng))
            kinds = [event.kind for event in ruling.events]
            assert ruling.code == "ok", (seed, ruling)
            assert EventKind.HINDSIGHT not in kinds, (seed, ruling)
            assert (seen.left, seen.winner, seen.scores) == (truth.left, truth.winner, truth.scores), seed
            if seen.status is not Status.PLAYING:
                assert truth.status is not Status.PLAYING, seed
            if any(event.kind is EventKind.STALEMATE for event in true_ruling.events):
                break  # Unseen cards may leave it unproven, and then the two games part.
            assert seen.turn == truth.turn, seed
        won += seen.status is Status.WON
    assert won > 30
