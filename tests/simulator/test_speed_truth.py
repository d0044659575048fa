from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from cardref.errors import InputError
from cardref.simulator import CALM, DEMO_SEED, Seating, SpeedFilm
from referee.records import judge_record, write_output

GAMES = [(name, seed) for name in ("calm", "fast", "messy") for seed in (0, 1)]


def ruled(truth):
    return [move | ruling for move, ruling in zip(truth["moves"], truth["rulings"], strict=True)]


@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_truth_is_what_the_judge_says_and_what_the_players_did(film, name, seed):
    game = film(name, seed)
    truth = game.truth
    assert write_output(judge_record(truth)).items() <= truth.items()
    assert truth["status"] == "won"
    sent_back = [move["ruling"] != "ok" and not move.get("stands") for move in ruled(truth)]
    assert sent_back == [landing.taken_back for landing in game.landings]
    assert all(a["t"] <= b["t"] for a, b in pairwise(truth["moves"]))
    assert all(move["t"] <= move["t_visible"] < game.duration for move in truth["moves"])


@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_the_table_ends_as_the_truth_says(film, name, seed):
    game = film(name, seed)
    layers = game.stage.layers(game.duration)
    face_up = [piece for piece in layers[None] if piece.track.last.turn > 0.5]
    along = 1j if game.seating is Seating.LEFT_AND_RIGHT else 1
    piles = [[p.card for p in face_up if side * (p.track.last.at / along).real > 0] for side in (-1, 1)]
    assert [pile[-1] for pile in piles] == game.truth["tops"]
    winner = game.truth["players"].index(game.truth["winner"])
    assert not layers[game.stage.hands[winner]]


def test_demo_has_an_early_foul_a_long_deadlock_and_a_win(film):
    demo = film("demo", DEMO_SEED)
    moves = ruled(demo.truth)
    (foul,) = [move for move in moves if move["ruling"] != "ok"]
    assert (foul["ruling"], foul.get("stands")) == ("not-adjacent", None)
    assert foul["t"] < 15
    (pause,) = [flip["t"] - before["t"] for before, flip in pairwise(moves) if flip["do"] == "flip"]
    assert pause > 6
    assert moves[-1]["events"] == [f"win:{demo.truth['winner']}"]
    assert 45 <= demo.duration <= 60
    assert 150 <= demo.set.camera.home.card_px <= 170


def test_messy_game_has_each_kind_of_foul_and_a_card_never_seen(film):
    moves = ruled(film("messy", 0).truth)
    fouls = Counter((move["ruling"], move.get("stands", False)) for move in moves if move["ruling"] != "ok")
    assert fouls == {("not-adjacent", False): 2, ("not-adjacent", True): 2, ("too-late", False): 1}
    assert sum(move["cards"] == "??" for move in moves) == 1
    assert any(move["t_visible"] > move["t"] + 0.2 for move in moves)


def test_fast_game_has_runs_cards_at_once_and_a_rebuild(film):
    moves = ruled(film("fast", 1).truth)
    gaps = [(a.get("by") == b.get("by"), b["t"] - a["t"]) for a, b in pairwise(moves)]
    assert 0.32 < min(gap for same, gap in gaps if same) < 0.4
    assert min(gap for same, gap in gaps if not same) < 0.13
    assert sum("rebuild" in move["events"] for move in moves) == 1


def test_unknown_deck_is_refused_with_the_choices(art):
    with pytest.raises(InputError, match=r"no deck called tarot.*english-poker"):
        SpeedFilm(0, replace(CALM, deck="tarot"), art)
