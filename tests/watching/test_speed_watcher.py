import numpy as np
import pytest

from referee.match import Match
from referee.records import judge_record, write_summary
from referee.rules import MalformedError, speed
from tests.watching.scripted import ANN, BO, Scripted

TWENTY = "8S 9S 10S JS QS KS AS 2S 3S 4S 5S 6S 7S 8H 9H 10H JH QH KH AH"


@pytest.fixture
def table():
    table = Scripted()
    table.flip("7C", "QD")
    return table


def test_nothing_is_called_before_two_piles_are_open():
    table = Scripted()
    table.play(ANN, "7C", 0, then=2)
    assert table.match.calls == ()


def test_a_game_is_joined_late_if_a_start_card_cannot_be_read():
    table = Scripted()
    table.flip("7C", "??")
    table.run(ANN, "8H 9H", 0)
    table.wait(1)
    table.play(BO, "KS", 1)
    table.play(BO, "10H", 0)
    assert (table.story, table.accused) == (["Bo 10H 1 ok"], set())
    assert not table.match.counted_surely


def test_plays_are_read_and_credited(table):
    table.play(ANN, "8H", 0)
    table.play(BO, "9S", 0)
    table.play(BO, "KS", 1)
    assert table.story == ["Ann 8H 1 ok", "Bo 9S 1 ok", "Bo KS 2 ok"]
    assert table.match.position.left == (19, 18)


@pytest.mark.parametrize(
    "layout",
    [
        pytest.param({"piles": (640 + 260j, 640 + 460j), "seats": (360j, 1280 + 360j)}, id="left-and-right"),
        pytest.param({"seats": (950 + 720j, 330 + 720j)}, id="side-by-side"),
        pytest.param({"piles": (740 + 360j, 540 + 360j), "mirrored": True}, id="mirrored"),
        pytest.param(
            {"piles": (640 + 260j, 640 + 460j), "seats": (1280 + 360j, 360j), "mirrored": True},
            id="mirrored-left-and-right",
        ),
    ],
)
def test_seats_run_clockwise_and_pile_one_is_left_or_upper(layout):
    table = Scripted(**layout)
    table.flip("7C", "QD")
    table.play(BO, "8H", 0)
    table.play(ANN, "KS", 1)
    table.play(ANN, "9S", 0)
    assert table.story == ["Bo 8H 1 ok", "Ann KS 2 ok", "Ann 9S 1 ok"]


@pytest.mark.parametrize("card", [pytest.param("8H", id="fitting"), pytest.param("2H", id="not-fitting")])
def test_a_feint_is_no_move(table, card):
    table.feint(ANN, card, 0, seconds=2)
    table.play(BO, "6S", 0)
    assert (table.story, table.accused) == (["Bo 6S 1 ok"], set())


def test_a_foul_is_called_while_it_lies_and_costs_nothing_once_taken_back(table):
    table.play(BO, "10H", 0)
    assert table.match.lying_foul.explain(table.match.players).sentence.startswith("Bo played 10♥ on a 7")
    table.take_back(BO, 0)
    table.play(ANN, "6S", 0)
    assert table.match.lying_foul is None
    assert table.story == ["Bo 10H 1 not-adjacent", "Ann 6S 1 ok"]
    assert table.match.position.left == (19, 20)


def test_a_card_that_comes_off_with_a_foul_is_nobodys_fault(table):
    table.play(BO, "10H", 0)
    table.play(ANN, "JS", 0)
    table.take_back(BO, 0, count=2)
    assert table.story == ["Bo 10H 1 not-adjacent"]
    assert table.match.position.left == (20, 20)


def test_a_foul_is_entered_once_though_a_misread_card_came_and_went_with_it(table):
    arm = [(BO, table.spots[0])]
    table.wait(0.1, arm, hidden=[0], hovering=("2C", table.spots[0] + 20))
    table.play(BO, "10H", 0, hide_s=0, then=1)
    table.take_back(BO, 0)
    assert table.story == ["Bo 10H 1 not-adjacent"]


def test_a_foul_that_is_played_on_stands(table):
    table.play(BO, "10H", 0)
    table.play(ANN, "JS", 0)
    assert table.story == ["Bo 10H 1 not-adjacent stands", "Ann JS 1 ok"]


def test_a_foul_that_is_ignored_stands(table):
    table.play(BO, "10H", 0, then=1)
    table.play(ANN, "JS", 1, then=4)
    assert table.story == ["Bo 10H 1 not-adjacent stands", "Ann JS 2 ok"]


def test_losing_a_race_is_too_late(table):
    table.play(ANN, "8H", 0, then=0)
    table.play(BO, "6S", 0, then=1)
    table.take_back(BO, 0)
    assert (table.story, table.accused) == (["Ann 8H 1 ok", "Bo 6S 1 too-late"], set())


def test_the_winner_of_a_race_may_show_only_when_the_loser_takes_back(table):
    table.wait(0.2, [(ANN, table.spots[0])], hidden=[0])
    table.piles[0].append("8H")
    table.play(BO, "6S", 0, then=1, hide_s=0.2)
    table.take_back(BO, 0)
    table.wait(2.5)
    assert (table.story, table.accused) == (["Ann 8H 1 ok", "Bo 6S 1 too-late"], set())


def test_a_foul_is_taken_back_though_the_card_under_it_cannot_be_read_again(table):
    table.play(BO, "10H", 0)
    table.piles[0][0] = "??"
    table.take_back(BO, 0)
    table.wait(1)
    table.play(ANN, "8S", 0)
    assert table.story == ["Bo 10H 1 not-adjacent", "Ann 8S 1 ok"]


def test_a_card_that_cannot_be_read_is_counted(table):
    table.play(ANN, "??", 0, then=1.2, hide_s=0.3)
    table.play(BO, "9S", 0)
    assert table.story == ["Ann ?? 1 unsure", "Bo 9S 1 ok"]
    assert table.match.position.left == (19, 19)


def test_nine_on_seven_after_a_long_cover_is_a_missed_eight(table):
    table.play(ANN, "9S", 0, hide_s=1.2)
    assert (table.story, table.accused) == (["Ann ?? 1 unsure", "Ann 9S 1 unsure"], set())
    assert not table.match.counted_surely


def test_nine_on_a_seven_that_was_dragged_may_follow_an_eight_that_lies_askew(table):
    table.spots[0] += 12
    table.play(ANN, "7C", 0, then=1)
    table.play(BO, "9S", 0)
    assert (table.story[-1], table.accused) == ("Bo 9S 1 unsure", set())


def test_a_winner_who_plays_on_is_not_charged_with_the_card_that_was_only_inferred(table):
    table.play(ANN, "9S", 0, hide_s=1.2)
    table.piles[0].append("10S")  # under both players' arms, so it is only likely to be Ann's
    table.wait(0.3, [(ANN, table.spots[0]), (BO, table.spots[0] - 90j)])
    table.wait(0.5)
    table.run(ANN, " ".join(TWENTY.split()[3:]), 0)
    table.wait(1)
    table.play(BO, "KD", 1)
    assert (table.match.position.left, table.match.position.winner) == ((1, 19), None)


def test_nine_on_seven_in_plain_sight_is_a_foul(table):
    table.play(ANN, "9S", 0)
    assert table.story == ["Ann 9S 1 not-adjacent"]


def test_a_card_that_was_only_glimpsed_counts_if_the_next_one_needs_it(table):
    arm, askew = [(ANN, table.spots[0])], table.spots[0] + 25
    table.wait(0.15, arm, hovering=("8H", askew))
    table.wait(0.2, arm)
    table.play(ANN, "9S", 0)
    assert (table.story, table.accused) == (["Ann 8H 1 ok", "Ann 9S 1 ok"], set())


def test_a_feint_that_was_seen_to_go_excuses_no_foul(table):
    table.feint(ANN, "8H", 0)
    table.play(ANN, "9S", 0)
    assert table.story == ["Ann 9S 1 not-adjacent"]


@pytest.mark.parametrize(("card", "accused"), [("9S", set()), ("2S", {"2S"})])
def test_an_unread_card_that_leaves_the_top_showing_excuses_what_it_could_explain(table, card, accused):
    table.wait(0.2, [(BO, table.spots[0])], white=table.spots[0])
    table.wait(0.6)
    table.play(ANN, card, 0)
    assert table.accused == accused


def test_a_card_that_has_been_played_and_shows_again_is_no_foul(table):
    table.run(ANN, "8H 9H 10H JH", 0)
    table.wait(7)
    table.play(BO, "8H", 0)
    assert table.accused == set()


def test_a_doubtful_top_that_is_later_read_better_is_one_card(table):
    table.confidences["JH"] = 0.85
    table.play(ANN, "JH", 1, then=1)
    table.piles[1][-1] = "KH"
    table.wait(1)
    table.play(BO, "AS", 1)
    assert table.story == ["Ann KH 2 ok", "Bo AS 2 ok"]


def test_frames_that_were_lost_are_no_evidence(table):
    table.t += 5
    table.piles[0].append("JH")
    table.wait(3)
    assert table.accused == set()
    assert str(table.match.position.tops[0]) == "JH"


def test_a_card_seen_twice_accuses_nobody(table):
    table.run(ANN, "8H 9H 10H JH", 0)
    table.play(BO, "JH", 1)
    assert (table.story[-1], table.accused) == ("Bo JH 2 unsure", set())


@pytest.mark.parametrize(
    "cards", [pytest.param("2S 4H", id="unrelated"), pytest.param("8S KH", id="both-fit")]
)
def test_a_flip_is_not_two_plays(table, cards):
    table.wait(3.5)
    table.flip(*cards.split())
    assert (table.story, table.accused) == ([f"flip {cards} ok"], set())
    assert [deadlock.certainty for deadlock in table.match.deadlocks] == ["suspected", "declared"]


def test_two_plays_at_once_are_not_a_flip(table):
    table.play(ANN, "8H", 0, then=0)
    table.play(BO, "KS", 1)
    assert table.story == ["Ann 8H 1 ok", "Bo KS 2 ok"]


def test_a_deadlock_is_proven_when_every_fitting_card_has_been_played():
    table = Scripted()
    table.flip("6S", "8S")
    table.run(ANN, "7S 6H 5S 6D 5H 6C 7H", 0)
    table.run(BO, "9S 8H 9H 8D 9D 8C", 1)
    assert not table.match.deadlocks
    table.play(BO, "7D", 1)
    assert table.match.position.status == "deadlock"
    table.wait(4)
    table.flip("KS", "2S")
    assert [deadlock.certainty for deadlock in table.match.deadlocks] == ["proven"]


def test_buried_cards_come_back_after_a_rebuild(table):
    table.run(ANN, "8H 9H 10H", 0)
    for cards in ("2S 2H", "3S 3H", "4S 4H", "5S 5H", "2C 2D", "8H 7C"):
        table.wait(2)
        table.flip(*cards.split())
    assert table.story[-1] == "flip 8H 7C ok"
    assert table.match.record()["rulings"][-1]["events"] == ["rebuild"]


def test_the_twentieth_card_wins_and_the_record_judges_the_same(table):
    table.run(ANN, TWENTY, 0)
    table.play(BO, "5D", 1)
    record = table.match.record()
    assert (record["winner"], record["left"], table.accused) == ("Ann", [0, 20], set())
    assert write_summary(judge_record(record).position, ["Ann", "Bo"]).items() <= record.items()


@pytest.mark.parametrize(("hide_s", "winner"), [(0.1, None), (1.6, "Ann")])
def test_a_game_that_ends_a_card_short_is_won_only_if_one_may_have_been_missed(table, hide_s, winner):
    table.wait(hide_s, [(ANN, table.spots[0])], hidden=[0])
    table.run(ANN, "10S JS QS KS AS 2S 3S 4S 5S 6S 7S 8H 9H 10H JH QH KH AH 2H", 0)
    table.wait(2)
    assert table.match.position.winner is None
    table.match.finish()
    assert table.match.record()["winner"] == winner


def deal_again(table):
    table.piles = [[], []]
    table.wait(3)
    table.flip("7D", "3C")


def test_a_match_goes_on_over_a_new_deal():
    table = Scripted(match="best-of-3")
    table.flip("7C", "QD")
    table.run(BO, TWENTY, 0)
    assert table.match.position.status == "round-over"
    deal_again(table)
    table.run(BO, TWENTY, 0)
    record = table.match.record()
    assert (record["winner"], record["scores"], table.accused) == ("Bo", [0, 2], set())
    assert table.story[20:22] == ["deal ok", "flip 7D 3C ok"]


def test_neighbours_whose_arms_are_only_thirty_degrees_apart_are_told_apart():
    table = Scripted(seats=(770 + 720j, 510 + 720j))
    table.flip("4C", "QH")
    table.play(BO, "5S", 0)
    table.play(ANN, "KS", 1)
    table.play(BO, "AS", 1)
    assert table.story == ["Bo 5S 1 ok", "Ann KS 2 ok", "Bo AS 2 ok"]


def test_dealing_again_after_a_win_is_a_rematch(table):
    table.run(ANN, TWENTY, 0)
    assert table.match.rematch() is None
    deal_again(table)
    table.match, dealing = table.match.rematch()
    for observation in dealing:
        table.match.observe(observation)
    table.play(BO, "4C", 1)
    assert table.story == ["Bo 4C 2 ok"]


def test_darkness_changes_nothing(table):
    table.play(ANN, "8H", 0)
    table.wait(15, hidden=[0, 1])
    table.wait(1)
    table.play(BO, "9H", 0)
    assert table.story == ["Ann 8H 1 ok", "Bo 9H 1 ok"]


def test_the_piles_are_followed_when_the_camera_is_knocked(table):
    table.spots = [spot + 130 for spot in table.spots]
    table.wait(1, bump=np.array([[1, 0, 130], [0, 1, 0.0]]))
    table.play(ANN, "8H", 0)
    assert table.story == ["Ann 8H 1 ok"]


def test_cards_that_a_player_holds_in_view_are_no_pile():
    table = Scripted()
    table.also_in_view = [("KH", 600 + 640j)]
    table.wait(1)
    table.flip("7C", "QD")
    table.also_in_view = [("2H", 600 + 640j)]
    table.play(ANN, "8H", 0)
    assert (table.story, table.accused) == (["Ann 8H 1 ok"], set())


def test_recorded_draws_are_refused():
    with pytest.raises(MalformedError, match="refill"):
        Match("speed", ["Ann", "Bo"], speed.Options(refill="recorded"))


def test_the_third_card_of_a_quick_run_is_no_foul_though_the_second_never_showed(table):
    table.play(ANN, "8H", 0, then=0.2)
    table.piles[0].append("9H")
    table.play(ANN, "10H", 0, hide_s=0.3)
    assert (table.story[-1], table.accused) == ("Ann 10H 1 unsure", set())


def test_a_foul_that_hides_a_legal_card_does_not_make_that_card_too_late(table):
    table.wait(0.2, [(ANN, table.spots[0])], hidden=[0])
    table.play(BO, "6S", 0, then=1, hide_s=0.2)
    table.play(BO, "8H", 0, then=1)
    assert "Bo 6S 1 too-late" not in table.story
    table.take_back(BO, 0)
    table.wait(3)
    assert table.story == ["Bo 6S 1 ok"]


def test_a_card_that_hovers_in_a_hand_that_cannot_be_seen_is_no_move(table):
    spot = table.spots[0]
    table.wait(0.2, [(BO, spot)])
    table.wait(0.17, white=spot)
    table.wait(0.6, hidden=[0], hovering=("JH", spot + 10))
    table.wait(1)
    assert (table.story, table.accused) == ([], set())


def test_cards_that_were_played_while_the_table_was_hidden_do_not_cost_the_win(table):
    cards = TWENTY.split()
    table.run(ANN, " ".join(cards[:10]), 0)
    table.wait(5, [(ANN, table.spots[0]), (BO, table.spots[1])], hidden=[0, 1])
    table.piles[0] += cards[10:15]
    table.wait(1)
    table.run(ANN, " ".join(cards[15:]), 0)
    table.wait(2)
    assert table.match.record()["winner"] is None
    table.match.finish()
    record = table.match.record()
    assert (record["winner"], record["counted_surely"], table.accused) == ("Ann", False, set())


def test_a_card_that_is_nearer_the_camera_is_held_though_its_hand_is_lost_from_sight(table):
    table.sizes["2D"], held = 1.09, {"hidden": [0], "hovering": ("2D", table.spots[0] + 10)}
    table.wait(0.3, [(BO, table.spots[0])], **held)
    table.wait_with_forearm(1.3, BO, 0, **held)
    table.wait(0.3, [(BO, table.spots[0])], **held)
    table.wait(1)
    assert not table.accused
    assert table.story == []


def test_a_foul_from_a_dim_hand_is_whistled_once_the_forearm_has_gone(table):
    table.wait_with_forearm(0.3, BO, 0)
    table.piles[0].append("2D")
    table.wait_with_forearm(0.2, BO, 0)
    assert not table.accused
    table.wait(0.4)
    assert table.accused == {"2D"}


def test_piles_take_their_size_from_whole_cards_though_the_first_guess_was_far_out(monkeypatch):
    table = Scripted()
    with monkeypatch.context() as guessed:
        guessed.setattr("tests.watching.scripted.HEIGHT", 280)
        table.flip("4S", "9D", then=0.2)
    table.wait(0.6)
    assert [spot.height for spot in table.match.watcher.spots] == [140, 140]
