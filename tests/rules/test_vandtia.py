"""The corners of Vändtia that the worked cases leave out."""

import pytest

from referee.rules import MalformedError
from tests.rules.scripts import judged, resync

RESET = {"play_on": True, "reset_on_out": True}
HELPERS = {"finish_ban": "2", "ban_helpers": True}


def table(*hands, **keys):
    """Only the hands and the keys given, with Ann to play."""
    nothing = [""] * len(hands)
    return {"hands": list(hands), "up": nothing, "down": nothing, "stock": "", "turn": "ann"} | keys


def output(position, *moves, **options):
    return judged("vandtia", position, moves, options, seats=len(position["hands"]))


def rulings(position, *moves, **options):
    return output(position, *moves, **options)["rulings"]


def test_a_pair_that_would_make_four_is_still_too_low_but_burns_if_it_stands():
    position = table("8H 8C 3D", "4C", pile="KS 8S 8D")
    assert rulings(position, "ann play 8H 8C", "ann play 8H 8C stands") == ["too-low", "too-low burn"]


@pytest.mark.parametrize(
    ("pile", "options", "ruling"),
    [
        pytest.param("8S 8H 8D", {}, "ok burn", id="four-on-top"),
        pytest.param("8S 5S 8H 8D", {}, "ok", id="interrupted"),
        pytest.param("8S 5S 8H 8D", {"run_through": True}, "ok burn", id="seen-through"),
        pytest.param("8S ?? 8H 8D", {"run_through": True}, "ok", id="unseen-interrupts"),
    ],
)
def test_four_alike_on_top(pile, options, ruling):
    position = table("8C 3D", "4C", pile=pile)
    assert rulings(position, "ann play 8C", fourth="top", transparent=5, **options) == [ruling]


def test_four_transparent_cards_burn():
    position = table("5C 3D", "4C", pile="5S 5H 5D")
    assert rulings(position, "ann play 5C", fourth="top", transparent=5, run_through=True) == ["ok burn"]


def test_a_banned_finish_behind_a_standing_foul_takes_the_move_back():
    after = output(table("3S", "4C", pile="KS"), "ann play 3S stands", "bo play 4C stands", finish_ban="3 4")
    assert (after["rulings"], after["tops"], after["turn"]) == (["too-low", "out-of-turn"], ["KS"], "ann")


def test_a_banned_last_blind_card_is_picked_up():
    position = table("", "4C", down=["??", ""], pile="")
    assert rulings(position, "ann blind AS", finish_ban="A") == ["ok pickup:ann"]


def test_a_helper_counts_through_an_insertion_but_not_through_a_resync():
    position = table("2S 9D", "2H 4C", pile="KS")
    assert rulings(position, "ann play 2S", "bo play 2H", "ann play 9D", **HELPERS)[-1] == "banned-finish"
    again = resync(**table("9D", "2H 4C", pile="2S"))
    assert rulings(position, "ann play 2S", again, "ann play 9D", **HELPERS)[-1] == "ok win:ann"


def test_an_insertion_is_no_part_of_a_turn():
    position = table("3S 9D", "2H 4C", pile="2S")
    assert rulings(position, "bo play 2H", "ann play 3S", "bo play 4C", **HELPERS)[-1] == "ok win:bo"


def test_a_helper_forbids_going_out_by_laying_off():
    position = table("2S 9D", "4C", up=["", "9H"], pile="KS")
    moves = ["ann play 2S", "ann lay 9D to=bo"]
    assert rulings(position, *moves, lay_anytime="any", **HELPERS) == ["ok", "banned-finish"]


def test_going_out_before_the_opening():
    position = table("9D", "4C", "5C", up=["", "9H", ""], turn=None)
    assert output(position, "ann lay 9D to=bo", play_on=True)["turn"] is None
    assert output(position, "ann lay 9D to=bo", **RESET)["turn"] == "bo"


def test_a_reset_shows_through_a_transparent_card_and_survives_a_resync():
    position = table("KS", "5H 9C", "3D 4D", pile="8H")
    again = resync(**table("", "9C", "3D 4D", pile="5H KS 8H", turn="cia"))
    moves = ["ann play KS", "bo play 5H", again, "cia play 3D"]
    assert rulings(position, *moves, transparent=5, **RESET) == ["ok win:ann", "ok", "ok", "ok"]


def test_a_reset_leaves_with_the_pile():
    position = table("KS", "3C", "AD 4D", pile="")
    moves = ["ann play KS", "bo pickup", "cia play AD", "bo play 3C"]
    assert rulings(position, *moves, **RESET)[-1] == "too-low"


def test_an_inserter_who_goes_out_moves_the_turn_only_with_a_reset():
    position = table("3S", "KH", "4D", pile="KS")
    assert output(position, "bo play KH", play_on=True)["turn"] == "ann"
    assert output(position, "bo play KH", **RESET)["turn"] == "cia"


def test_a_resync_deals_nothing_to_a_player_who_is_out():
    assert output(table("KS", "3C", "4D"), "ann play KS", resync(), play_on=True)["left"] == [0, 9, 9]


def test_a_resync_must_leave_the_others_a_card_even_after_the_end():
    assert rulings(table("KS", "3C"), "ann play KS", resync(**table("", "3C")))[-1] == "game-over"
    with pytest.raises(MalformedError, match="move 2: position: hands"):
        rulings(table("KS", "3C"), "ann play KS", resync(**table("KS", "")))


def test_a_stalemate_after_a_win_is_still_won():
    after = output(table("10S", "AS", "AC"), "ann play 10S", finish_ban="A", play_on=True)
    assert (after["rulings"], after["status"]) == (["ok burn stalemate win:ann"], "won")


def test_a_chance_card_that_is_not_shown_is_picked_up_and_stays_known():
    position = table("3S 4S 5S", "??*3", stock="AS", pile="8H")
    assert rulings(position, "ann chance ??", "bo show AS") == ["ok pickup:ann", "duplicate-card"]


def test_nothing_is_compulsory_on_an_unseen_value():
    position = table("AS 10S", "4C", pile="5H ??")
    assert rulings(position, "ann pickup", must_play=True, transparent=5) == ["ok pickup:ann"]


def test_the_opener_denies_before_the_refill():
    position = table("??*3", "??*3", stock="??*5", turn=None)
    assert rulings(position, "ann play 6S", "ann show 3S", "ann show 4S") == ["ok", "ok", "ok hindsight:ann"]


def test_the_first_card_that_cannot_be_supplied_decides():
    position = table("9S", "4C", up=["9H", ""], pile="8H")
    assert rulings(position, "ann play 9H 9D", "ann play 9D 9H") == ["wrong-source", "not-held"]
