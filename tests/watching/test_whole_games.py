"""The three watchers on simulated games, seen without pixels."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from benchmarks.scoring import score
from cardref.simulator import CALM, FAST, FAULTLESS, FILMS, MESSY, Incident
from cardref.simulator.faults import cover_table, inflict
from referee.corrections import Add, Signal
from referee.match import Match
from referee.records import judge_record, write_output
from referee.remarks import Topic
from referee.rules import GAMES


def refereed(film, observations=None, named=True):
    """The match, and the time of every foul that it ever showed."""
    options = GAMES[film.game].options.read(film.truth["options"])
    match, accused = Match(film.game, film.truth["players"] if named else None, options), set()
    shown = None
    for observation in observations or film.observations(FAULTLESS):
        match.observe(observation)
        if match.calls is not shown:
            shown = match.calls
            accused |= {call.t for call in shown if call.verdict == "foul"}
    match.finish()
    return match, accused


@cache
def two_player_game(game):
    film = FILMS[game](2, CALM, None, 2, *([] if game == "speed" else [{}]))
    return film, list(film.observations(FAULTLESS))


def falsely(accused, truth):
    fouls = [m["t"] for m, r in zip(truth["moves"], truth["rulings"], strict=True) if r["ruling"] != "ok"]
    return [t for t in accused if all(abs(t - foul) > 1.5 for foul in fouls)]


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("vandtia", 2, {}),
        ("vandtia", 4, {"preset": "west-coast"}),
        ("vandtia", 3, {"preset": "party"}),
        ("four-alike", 2, {}),
        ("four-alike", 3, {}),
    ],
)
def test_a_game_is_followed_to_its_win_without_being_told_who_plays(game, players, options):
    film = FILMS[game](1, CALM, None, players, options)
    match, accused = refereed(film, named=False)
    record = match.record()
    counts = score(film.truth, record, [])
    assert counts["credited"] >= 0.9 * counts["moves"] > 0
    assert counts["caught"] >= 0.75 * counts["fouls"]
    assert (record["players"], record["winner"]) == (film.truth["players"], film.truth["winner"])
    assert not falsely(accused, film.truth)


@pytest.mark.parametrize("game", FILMS)
def test_a_messy_game_seen_with_the_observers_errors_accuses_nobody_falsely(game):
    film = FILMS[game](7, MESSY)
    match, accused = refereed(film, film.observations())
    assert not falsely(accused, film.truth)
    assert len(accused) > 1
    assert match.record()["winner"] == film.truth["winner"]


def test_a_watched_game_of_four_alike_can_be_judged_again_though_no_lift_was_seen():
    record = refereed(FILMS["four-alike"](1, CALM, None, 2, {}))[0].record()
    judged = write_output(judge_record(record))
    assert [r["ruling"] for r in judged["rulings"]] == [r["ruling"] for r in record["rulings"]]
    assert judged["winner"] == record["winner"] is not None


@pytest.mark.parametrize("fault", ["drop", "cover", "bump", "late-start"])
@pytest.mark.parametrize("game", FILMS)
def test_after_a_mishap_nobody_is_accused_and_the_last_cards_are_read(game, fault):
    film, seen = two_player_game(game)
    observations = inflict(fault, iter(seen), film.truth, Random(0)).stream
    match, accused = refereed(film, observations)
    assert not falsely(accused, film.truth)
    assert sorted(match.record()["tops"], key=str) == sorted(film.truth["tops"], key=str)


@pytest.mark.parametrize(
    ("slip", "topic"),
    [
        (Incident.BURN_LEFT, Topic.NOT_SWEPT),
        (Incident.BURN_TAKEN, Topic.TOOK_BURNT),
        (Incident.FALSE_SWEEP, Topic.SWEPT_UNBURNT),
    ],
)
def test_a_pile_that_is_handled_wrongly_is_called_out(slip, topic):
    film = FILMS["vandtia"](1, replace(CALM, incidents={slip: 1}), None, 3, {})
    match, accused = refereed(film)
    assert topic in [remark.topic for remark in match.remarks]
    assert not falsely(accused, film.truth)


def made(record, kind):
    return [(move["by"], move["cards"]) for move in record["moves"] if move["do"] == kind]


def test_blind_cards_are_known_by_the_hand_though_two_decks_have_spoilt_the_count():
    film = FILMS["vandtia"](45035, FAST)
    assert made(refereed(film, film.observations())[0].record(), "blind") == made(film.truth, "blind") != []


def test_a_blind_card_that_fits_is_shown_before_the_hand_has_left_it():
    film, seen = two_player_game("vandtia")
    match, glimpsed = Match("vandtia", film.truth["players"], GAMES["vandtia"].options()), set()
    for observation in seen:
        match.observe(observation)
        glimpsed |= {str(match.glimpse.ruling.move.cards[0])} if match.glimpse else set()
    assert made(film.truth, "blind")[-1][1] in glimpsed


def test_a_pile_that_was_picked_up_unseen_does_not_cost_the_win():
    film, seen = two_player_game("vandtia")
    *_, pickup = (move for move in film.truth["moves"] if move["do"] == "pickup")
    match, accused = refereed(film, cover_table(seen, pickup["t"] - 1, seconds=3))
    assert (match.record()["winner"], match.record()["left"]) == (film.truth["winner"], film.truth["left"])
    assert not falsely(accused, film.truth)


def test_a_card_that_fits_is_a_chance_card_if_nobody_draws_after_it():
    film = FILMS["vandtia"](45025, CALM)
    assert made(refereed(film, film.observations())[0].record(), "chance") == made(film.truth, "chance")


def test_a_low_card_that_is_taken_back_with_another_under_it_was_mixed_ranks():
    film = FILMS["vandtia"](45025, CALM)
    fouls = [
        [ruling["ruling"] for ruling in record["rulings"] if ruling["ruling"] != "ok"]
        for record in (refereed(film, film.observations())[0].record(), film.truth)
    ]
    assert fouls[0].count("mixed-ranks") == fouls[1].count("mixed-ranks") > 0


def test_after_a_win_in_vandtia_the_others_may_play_on_for_places():
    film = FILMS["vandtia"](1, CALM, None, 3, {"play_on": True})
    match = Match("vandtia", film.truth["players"], GAMES["vandtia"].options())
    for observation in film.observations(FAULTLESS):
        match.observe(observation)
    assert match.prompt.topic is Topic.FOR_PLACES
    match.correct(Signal(do="for-places"))
    assert match.record()["left"] == film.truth["left"]


def test_the_forced_swap_clock_runs_while_nobody_swaps():
    film = FILMS["four-alike"](1, CALM, None, 2, {"forced_swap": 5})
    dealt = next(seen for seen in film.observations(FAULTLESS) if seen.t > 1)
    match, _ = refereed(film, (replace(dealt, t=1 + frame / 10) for frame in range(125)))
    events = [event for ruling in match.record()["rulings"] for event in ruling["events"]]
    assert events == ["forced-swap", "swap-missed:p1", "swap-missed:p2", "forced-swap"]


def test_a_call_of_stress_is_unproven_while_piles_are_face_down():
    film = FILMS["four-alike"](1, CALM, None, 2, {})
    match, _ = refereed(film, (seen for seen in film.observations(FAULTLESS) if seen.t < 10))
    match.correct(Add(move={"do": "call", "by": "p1"}))
    assert (match.record()["rulings"][-1]["ruling"], match.position.winner) == ("unproven-call", None)


def test_the_forced_swap_clock_stands_still_in_a_pause():
    film = FILMS["four-alike"](1, CALM, None, 2, {"forced_swap": 5})
    dealt = next(seen for seen in film.observations(FAULTLESS) if seen.t > 1)
    frames = [*range(30), *range(600, 630)]
    assert not refereed(film, (replace(dealt, t=1 + frame / 10) for frame in frames))[0].calls


def test_a_long_look_at_a_bare_table_does_not_end_a_game_of_vandtia():
    film, seen = two_player_game("vandtia")
    bare = next(n for n, each in enumerate(seen) if each.t > 10)
    middle = complex(*seen[0].size) / 2

    def pile_only(each):
        return tuple(card for card in each.cards if abs(card.centre - middle) < 1.8 * card.height)

    idle = [replace(seen[bare], t=10 + frame / 10, cards=()) for frame in range(1, 120)]
    later = [replace(each, t=each.t + 12, cards=pile_only(each)) for each in seen[bare:] if each.t < 30]
    assert refereed(film, [*seen[:bare], *idle, *later])[0].rematch() is None
