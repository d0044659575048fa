"""The corners of four alike that the worked cases leave out."""

import pytest

from referee.rules import MalformedError
from tests.rules.scripts import judged, resync

ONE_PILE = {"piles": [["7S 7H 7D 7C"], ["??*4"]]}


def rulings(position, *moves, **options):
    return judged("four-alike", position, moves, options)["rulings"]


def test_an_unseen_centre_card_is_used_from_the_left():
    output = judged("four-alike", {"centre": "2S ?? ?? 3S"}, ["ann lift pile=1", "ann swap 9H for=KD"], {})
    assert output["tops"] == ["2S", "9H", "??", "3S"]


def test_the_card_given_cannot_be_the_card_taken():
    assert rulings({}, "ann lift pile=1", "ann swap 9H for=9H") == ["ok", "not-in-centre"]


def test_nothing_for_nothing_is_no_swap():
    assert rulings({}, "ann lift pile=1", "ann swap for=") == ["ok", "one-at-a-time"]


def test_done_names_all_four():
    assert rulings(ONE_PILE, "ann lift pile=1", "ann done 7S 7H 7D") == ["ok", "not-four-alike"]


def test_a_player_with_every_pile_aside_misses_no_swap():
    moves = ["timeout", "ann lift pile=1", "ann done 7S 7H 7D 7C", "timeout"]
    assert rulings(ONE_PILE, *moves, forced_swap=5)[-1] == "ok forced-swap swap-missed:bo"


def test_no_swap_is_owed_after_a_resync():
    assert rulings({}, "timeout", resync(), "timeout", forced_swap=5)[-1] == "ok forced-swap"


def test_a_pile_that_a_resync_hides_is_no_longer_aside():
    moves = ["ann lift pile=1", "ann done 7S 7H 7D 7C", resync(), "ann lift pile=1"]
    assert rulings(ONE_PILE, *moves)[-1] == "ok"


def test_pile_numbers_follow_the_last_resync():
    assert rulings(ONE_PILE, resync(), "ann lift pile=6") == ["ok", "ok"]
    with pytest.raises(MalformedError, match="move 2: pile: must be from 1 to 1, not 2"):
        rulings({}, resync(**ONE_PILE), "ann lift pile=2")


@pytest.mark.parametrize("late", ["ann lift pile=2", resync(centre="2S")], ids=["lift", "resync"])
def test_a_move_after_the_end_can_still_be_malformed(late):
    with pytest.raises(MalformedError, match="move 2"):
        rulings(ONE_PILE, "ann call", late)
