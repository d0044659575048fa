from random import Random

import numpy as np
import pytest

from cardref.simulator import FAULTLESS, Noise, faults
from cardref.simulator.fast.noise import Reading
from referee.table.backs import Backs
from vision.detector import Detector
from vision.frames import Frame
from vision.observer import Observer


@pytest.fixture(scope="module")
def game(game_film):
    return game_film("vandtia", "calm", 1, 2)


@pytest.fixture(scope="module")
def stream(game):
    return list(game.observations(FAULTLESS))


def names(observation):
    return {card.card for card in observation.cards}


def test_it_sees_what_the_real_observer_sees_in_the_picture(game_film):
    film = game_film("four-alike", "demo", 0)
    *_, last = film.observations(FAULTLESS)
    real = Observer(Detector(None)).observe(Frame.of(last.t, film.picture(last.t)))
    both = [(ours, card) for ours in last.cards for card in real.cards if card.card == ours.card]
    assert len(both) >= 0.9 * max(len(last.cards), len(real.cards)) > 20
    assert all(ours.whole == card.whole for ours, card in both)
    assert np.median([abs(ours.centre - card.centre) / card.height for ours, card in both]) < 0.08


def test_the_twelve_piles_are_found_where_they_are_found_in_the_picture(game_film):
    film, observer = game_film("four-alike", "demo", 0), Observer(Detector(None))
    real = [observer.observe(Frame.of(t, film.picture(t))) for t in (0, 0.2)][-1]
    ours = next(seen for seen in film.observations(FAULTLESS) if seen.t > 0.19)
    height, found = real.cards[0].height, []
    for seen in (real, ours):
        backs = Backs(height)
        backs.look(seen, [])
        backs.learn()
        found.append(np.array(backs.piles()))
    assert [len(piles) for piles in found] == [12, 12]
    assert np.abs(found[0][:, None] - found[1]).min(1).max() < 0.4 * height


def test_a_card_is_seen_once_it_is_played_and_an_arm_brings_it(game, stream):
    for move in game.truth["moves"]:
        if move["do"] == "play":
            after = [seen for seen in stream if move["t"] <= seen.t <= move["t_visible"] + 0.3]
            assert set(move["cards"].split()) <= set().union(*map(names, after))
            assert after[0].arms


def test_face_down_cards_are_not_seen(game, stream):
    assert names(stream[0]) >= set(" ".join(game.truth["position"]["up"]).split())
    blind = {move["cards"] for move in game.truth["moves"] if move["do"] == "blind"}
    assert blind
    assert not blind & names(stream[0])


def test_errors_last_as_long_as_the_card_lies(game, stream):
    noisy = list(game.observations(Noise(clear=Reading(missed=0.3, misread=0.3))))
    assert names(noisy[0]) != names(stream[0])
    assert all(names(seen) == names(noisy[0]) for seen in noisy[:20])


def test_measured_noise_is_seeded(game):
    first, again, other = ([seen.cards for seen in game.observations(seed=seed, fps=3)] for seed in (1, 1, 2))
    assert first == again != other


def test_a_knock_takes_the_cards_where_they_are_next_seen(game_film):
    film = game_film("vandtia", "fast", 3, 3)
    stream = list(film.observations(FAULTLESS))
    knocked = [number for number, seen in enumerate(stream) if seen.bump is not None]
    before, after = (
        {c.card: c.centre for c in stream[n].cards if c.whole} for n in (knocked[0] - 1, knocked[-1] + 1)
    )
    card = next(card for card in film.truth["position"]["up"][0].split() if card in before and card in after)
    point = np.array([before[card].real, before[card].imag])
    for number in knocked:
        point = stream[number].bump @ (*point, 1)
    assert abs(complex(*point) - after[card]) < 1 < abs(before[card] - after[card])


def test_a_card_is_dropped_or_misread_for_the_time_given(stream):
    card = stream[0].cards[0].card
    dropped = list(faults.drop_card(stream[:20], card, 0, 1))
    assert (names(dropped[0]), names(dropped[-1])) == (names(stream[0]) - {card}, names(stream[19]))
    misread = next(faults.misread_card(stream, card, "KS")).cards[0]
    assert {misread.card, *(index.card for index in misread.indices)} == {"KS"}


def test_nothing_is_known_of_the_time_under_cover_or_before_the_start(stream):
    covered = list(faults.cover_table(stream[:120], 1))
    assert all(not seen.cards and seen.cover.all() for seen in covered if 1 <= seen.t < 6)
    assert min(card.still_since for card in covered[-1].cards) == 6
    first = next(faults.start_late(stream, 30))
    assert (first.t, {card.still_since for card in first.cards}) == (30, {30})


def test_a_bump_is_reported_once_and_moves_everything(stream):
    bumped = list(faults.bump_camera(stream[:20], 1, 24 + 12j, degrees=1))
    (knock,) = [seen.bump for seen in bumped if seen.bump is not None]
    was, now = stream[19].cards[0].centre, bumped[19].cards[0].centre
    assert knock @ (was.real, was.imag, 1) == pytest.approx((now.real, now.imag))
    assert bumped[19].paper[int(now.imag / 12), int(now.real / 12)]


@pytest.mark.parametrize("fault", faults.FAULTS)
def test_each_fault_changes_the_game_seen(game, stream, fault):
    mishap = faults.inflict(fault, stream, game.truth, Random(0))
    assert any(ours.cards != seen.cards for ours, seen in zip(mishap.stream, stream, strict=False))
