"""The corners of Speed that the worked cases leave out."""

import pytest

from referee.rules import parse_cards, speed
from tests.rules.scripts import judged, resync

OPEN = {"piles": ["4C", "QH"], "reserve": "??*10"}
STUCK = OPEN | {"hands": ["9D", "9C"], "stocks": ["", ""]}


def rulings(position, *moves, **options):
    return judged("speed", position, moves, options)["rulings"]


@pytest.mark.parametrize(
    ("card", "top", "expected"),
    [
        pytest.param("AH", "KS", True, id="ace-on-king"),
        pytest.param("AH", "2S", True, id="ace-on-two"),
        pytest.param("2H", "KS", False, id="two-on-king"),
        pytest.param("7H", "7S", False, id="equal"),
        pytest.param("9C", "??", True, id="unread-top"),
        pytest.param("??", "9C", True, id="unread-card"),
    ],
)
def test_fits(card, top, expected):
    assert speed.fits(*parse_cards(f"{card} {top}")) is expected


def test_counting_proves_that_the_two_hands_can_play():
    others = " ".join(rank + suit for rank in ["2", "6", "7", "8", "9", "10", "A"] for suit in "SHDC")
    position = {"hands": ["??*4", "??*3"], "stocks": ["", ""], "piles": ["4C", "QH"], "reserve": others}
    assert rulings(position, "flip 2S 2H") == ["can-play"]
    assert rulings(position | {"hands": ["??*3", "??*3"]}, "flip 2S 2H") == ["ok"]


def test_nobody_is_late_for_their_own_card_or_after_a_flip_or_resync():
    assert rulings(OPEN, "ann play 5S pile=1", "ann play 3S pile=1")[-1] == "not-adjacent"
    assert rulings(OPEN, "ann play 5S pile=1", "flip 9S 9H", "bo play 6S pile=1")[-1] == "not-adjacent"
    again = resync(piles=["5S 4C", "QH"])
    assert rulings(OPEN, "ann play 5S pile=1", again, "bo play 3S pile=1")[-1] == "not-adjacent"


def test_any_card_fitted_an_unread_card_that_was_covered():
    assert rulings(OPEN, "ann play ?? pile=1", "ann play 5S pile=1", "bo play 9S pile=1")[-1] == "too-late"


def test_the_card_that_wins_a_race_is_a_play_and_the_other_stays_known():
    assert rulings(OPEN, "race 5S KD pile=1", "bo play 3D pile=1", "flip 8S 8H") == [
        "ok",
        "too-late",
        "can-play",
    ]


def test_a_foul_that_stands_can_win():
    assert rulings(STUCK, "ann play 9D pile=1 stands") == ["not-adjacent win:ann"]


def test_a_foul_makes_no_card_known_and_proves_nothing_in_hindsight():
    moves = ["flip 8D 8S", "ann play 5S pile=1", "bo show 5S"]
    assert rulings(OPEN, *moves) == ["ok", "not-adjacent", "ok hindsight:bo"]


def test_hindsight_wipes_the_denials():
    assert rulings(OPEN, "flip 8D 8S", "ann show 5S", "ann show 3S") == ["ok", "ok hindsight:ann", "ok"]


def test_a_deal_announces_its_deadlock_but_a_resync_does_not():
    deal = {"do": "deal", "position": STUCK}
    assert rulings(OPEN, deal, resync(**STUCK), redeal=True) == ["ok deadlock", "ok"]


def test_a_deal_in_mid_round_is_checked_like_a_flip():
    assert rulings({}, "deal", redeal=True) == ["wrong-phase"]
    assert rulings(OPEN | {"hands": ["5S", "9C"]}, "deal", redeal=True) == ["can-play"]
    assert rulings(OPEN | {"hands": ["5S", "9C"]}, "deal", redeal=True, refill="recorded") == ["refill-first"]


def test_scores_survive_a_resync():
    moves = ["ann play 9D pile=1 stands", resync(), "deal", resync()]
    output = judged("speed", STUCK, moves, {"match": "best-of-3"})
    assert output["rulings"] == ["not-adjacent round:ann", "game-over", "ok", "ok"]
    assert output["scores"] == [1, 0]


def test_an_unread_card_needs_a_hand():
    assert rulings(OPEN | {"hands": ["", "9C"]}, "ann play ?? pile=1", refill="recorded") == ["not-held"]
