from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from cardref.simulator import CALM, FILMS, MESSY, FourAlikeFilm, Incident, VandtiaFilm, demo_film
from cardref.simulator.camera import to_pixels
from cardref.simulator.vandtia.house_rules import pick_options
from cardref.simulator.vandtia.script import Act, write_script
from referee.rules import MalformedError, vandtia

GAMES = [
    ("vandtia", "calm", 1, 2),
    ("vandtia", "fast", 3, 3),
    ("vandtia", "messy", 2, 8),
    ("four-alike", "calm", 1, 2),
    ("four-alike", "fast", 4, 3),
    ("four-alike", "messy", 11, 4),
]


def ruled(truth):
    return [move | ruling for move, ruling in zip(truth["moves"], truth["rulings"], strict=True)]


def lying_face_up(film, t):
    return [piece for piece in film.stage.layers(t)[None] if piece.track.pose(t).turn > 0.5]


@pytest.mark.parametrize("which", GAMES, ids=str)
def test_game_is_won_with_only_the_fouls_that_were_meant(game_film, which):
    truth = game_film(*which).truth
    assert (truth["status"], len(truth["players"]), truth["film"]["size"]) == ("won", which[3], [1920, 1080])
    meant = {
        "too-low",
        "out-of-turn",
        "mixed-ranks",
        "banned-finish",
        "centre-count",
        "not-four-alike",
        "two-piles",
    }
    fouls = {move["ruling"] for move in ruled(truth)} - {"ok"}
    assert fouls
    assert fouls <= meant
    assert all(a["t"] <= b["t"] for a, b in pairwise(truth["moves"]))


@pytest.mark.parametrize("which", GAMES, ids=str)
def test_cards_lie_in_the_picture_when_the_truth_says(game_film, which):
    film = game_film(*which)
    for move in film.truth["moves"]:
        t, named = move["t"] + 0.01, set(move.get("cards", "").split()) - {"??"}
        view = film.set.camera.view(t)
        pixels = {
            piece: to_pixels(view.homography, piece.track.pose(t).at) for piece in lying_face_up(film, t)
        }
        assert named <= {
            piece.card for piece, at in pixels.items() if 0 < at.real < 1920 and 0 < at.imag < 1080
        }


@pytest.mark.parametrize("which", GAMES[:3], ids=str)
def test_vandtia_hands_and_pile_end_as_the_judge_has_them(game_film, which):
    film = game_film(*which)
    layers, floor = film.stage.layers(film.duration), film.set.floor
    for seat, left in enumerate(film.truth["left"]):
        on_row = [
            ((p.track.last.at - floor.places[seat].at) / floor.places[seat].right) for p in layers[None]
        ]
        row = sum(abs(at.real) < 1.55 and abs(at.imag) < 0.6 for at in on_row)
        assert row + len(layers[film.stage.hands[seat]]) == left
    pile = [p.card for p in lying_face_up(film, film.duration) if abs(p.track.last.at - floor.middle) < 0.9]
    assert (pile[-1:] or [None]) == film.truth["tops"]


@pytest.mark.parametrize("which", GAMES[3:], ids=str)
def test_four_alike_table_ends_with_the_centre_and_the_finished_piles(game_film, which):
    film = game_film(*which)
    done = [move["cards"] for move in ruled(film.truth) if move["do"] == "done" and move["ruling"] == "ok"]
    expected = " ".join(done).split() + film.truth["tops"]
    assert sorted(piece.card for piece in lying_face_up(film, film.duration)) == sorted(expected)


@pytest.mark.parametrize("which", GAMES, ids=str)
def test_nothing_moves_faster_than_a_hand_can(game_film, which):
    film, step = game_film(*which), 1 / 40
    for thing in (*film.stage.pieces, *film.stage.hands):
        path = thing.track.sample(np.arange(0, film.duration, step)).at
        assert np.abs(np.diff(path)).max() * 0.088 / step < 4


@pytest.mark.parametrize("which", [GAMES[1], GAMES[5]], ids=str)
def test_same_seed_gives_the_same_frames_in_any_order(game_film, art, which):
    first = game_film(*which)
    again = FILMS[which[0]](which[2], first.set.style, art, which[3])
    times = [0, 8, 9, 40, 42, first.duration]
    pictures = [first.picture(t) for t in times]
    assert all(np.array_equal(again.picture(t), p) for t, p in zip(times[::-1], pictures[::-1], strict=True))


@pytest.mark.parametrize("game", ["vandtia", "four-alike"])
def test_demo_is_short_with_a_foul_and_a_win(art, game):
    film = demo_film(game, art)
    assert (film.truth["players"], film.truth["options"]) == (["Ann", "Bo"], {})
    assert sum(move["ruling"] != "ok" for move in ruled(film.truth)) == 1
    assert film.truth["status"] == "won"
    assert 29 < film.duration < 60


def test_every_value_of_every_option_is_picked():
    picked = [vandtia.Options.read(pick_options(5, Random(seed))) for seed in range(150)]
    for name in vandtia.Options.model_fields:
        values = {getattr(options, name) for options in picked}
        assert len(values) >= max(2, len(vandtia.Options.choices(name) or ()) - (name == "decks")), name


def test_bots_make_every_move_and_foul():
    options, seen = vandtia.Options.read({"preset": "west-coast", "play_on": True}), Counter()
    for seed in range(6):
        for act in write_script(4, options, MESSY, Random(seed)).beats:
            if isinstance(act, Act):
                seen.update([type(act.move).__name__, act.ruling.code, *(e.kind for e in act.ruling.events)])
                seen["stands"] += act.ruling.stands
    moves = {"Swap", "Lay", "Play", "Chance", "Blind", "Pickup", "burn", "insert", "out", "loser", "stands"}
    assert moves | {"too-low", "out-of-turn", "mixed-ranks", "banned-finish"} <= set(+seen)


@pytest.mark.parametrize(
    ("incident", "burns", "goes"),
    [
        (Incident.BURN_LEFT, True, False),
        (Incident.BURN_MISSED, True, False),
        (Incident.BURN_TAKEN, True, True),
        (Incident.FALSE_SWEEP, False, True),
    ],
)
def test_slips_with_the_pile_are_filmed_and_listed(art, incident, burns, goes):
    film = VandtiaFilm(1, replace(CALM, incidents={incident: 1}), art, 3, {})
    moves, (slip,) = ruled(film.truth), film.truth["slips"]
    move = moves[slip["after_move"]]
    following = next(later for later in moves[slip["after_move"] + 1 :] if later["do"] != "resync")
    lying = [
        piece.card
        for piece in lying_face_up(film, following["t"] - 0.3)
        if abs(piece.track.pose(following["t"]).at) < 2
    ]
    assert ("burn" in move["events"], move["cards"].split()[0] not in lying) == (burns, goes)
    assert {move["ruling"] for move in moves} == {"ok"}


def test_stand_off_runs_the_clock_out(art):
    moves = ruled(FourAlikeFilm(2, CALM, art, 2, {"forced_swap": 12}).truth)
    timeout = next(move for move in moves if move["do"] == "timeout")
    swaps = [move["t"] for move in moves if move["do"] == "swap" and move["ruling"] == "ok"]
    assert timeout["t"] - max(t for t in swaps if t < timeout["t"]) == pytest.approx(12, abs=0.02)
    assert timeout["events"] == ["forced-swap"]


def test_wrong_number_of_players_is_refused(art):
    with pytest.raises(MalformedError, match="4"):
        FourAlikeFilm(0, CALM, art, players=5)
