import pytest

from referee.corrections import Add, Rule
from referee.records import judge_record, write_output
from referee.remarks import Topic
from tests.watching.four_alike_table import ANN, BO, GREEN, HEIGHT, SEATS, SPOTS, FourAlikeTable, berth


@pytest.fixture
def table():
    return FourAlikeTable()


def two_piles(table, seat=ANN, first_back=5):
    table.lift(seat, berth(seat, 2))
    table.lift(seat, berth(seat, 5), then=1.5)
    table.drop(seat, berth(seat, first_back))
    table.drop(seat, berth(seat, 7 - first_back))


@pytest.mark.parametrize(("seat", "name", "first_back"), [(ANN, "Ann", 5), (BO, "Bo", 2)])
def test_two_piles_in_hand(table, seat, name, first_back):
    two_piles(table, seat, first_back)
    assert table.story == [f"{name} lift 5 two-piles"]
    assert [(remark.topic, remark.seat) for remark in table.match.remarks] == [(Topic.TWO_PILES, seat)]
    record = table.match.record()
    assert record["rulings"][-1]["message"] == f"{name} is already holding pile 2."
    assert write_output(judge_record(record))["rulings"][-1]["ruling"] == "two-piles"


@pytest.mark.parametrize("do", ["strike", "confirm", "overrule"])
def test_people_have_the_last_word_on_two_piles(table, do):
    two_piles(table)
    foul = table.match.calls[-1]
    table.match.correct(Rule(do=do, t=foul.t, place=foul.place))
    table.swap(ANN, "7S", "9D")
    assert table.story == ["Ann lift 5 two-piles"] * (do == "confirm") + ["Ann swap 7S 9D ok"]


def test_a_lift_that_people_add_is_legal(table):
    table.match.correct(Add(move={"do": "lift", "by": "Ann", "pile": 1}))
    assert table.match.calls[-1].verdict == "legal"


def test_each_player_may_hold_a_pile_and_change_it_quickly(table):
    table.lift(ANN, berth(ANN, 2))
    table.lift(BO, berth(BO, 5))
    table.lift(ANN, berth(ANN, 4), then=0.2)
    table.drop(ANN, berth(ANN, 2))
    table.drop(ANN, berth(ANN, 4))
    table.drop(BO, berth(BO, 5))
    assert not table.accused
    assert not table.match.remarks


def test_a_pile_that_is_put_down_somewhere_else_is_not_in_hand(table):
    aside = berth(ANN, 1) - 1.5 * HEIGHT
    table.lift(ANN, berth(ANN, 2))
    table.drop(ANN, aside)
    table.lift(ANN, berth(ANN, 5), then=1.5)
    table.drop(ANN, berth(ANN, 5))
    table.lift(ANN, aside)
    table.drop(ANN, berth(ANN, 2))
    assert not table.accused
    assert not table.match.remarks


def test_a_pile_that_is_put_out_of_the_picture_accuses_nobody(table):
    table.lift(ANN, berth(ANN, 2))
    for number in (5, 3):
        table.lift(ANN, berth(ANN, number), then=1.5)
        table.drop(ANN, berth(ANN, number))
    table.drop(ANN, berth(ANN, 2))
    assert not table.accused


def test_piles_that_close_up_after_one_is_finished_accuse_nobody(table):
    table.lift(ANN, berth(ANN, 2))
    for number in (3, 4):
        table.lift(ANN, berth(ANN, number), then=1.5)
        table.drop(ANN, berth(ANN, number - 1))
    table.lift(ANN, berth(ANN, 5), then=1.5)
    table.drop(ANN, berth(ANN, 4))
    assert not table.accused


@pytest.mark.parametrize(
    "setting",
    [
        pytest.param({"back": GREEN}, id="backs-like-the-cloth"),
        pytest.param({"unseen": [berth(BO, 1)]}, id="eleven-piles-in-view"),
    ],
)
def test_nothing_is_said_of_piles_that_cannot_all_be_seen(setting):
    table = FourAlikeTable(**setting)
    two_piles(table)
    assert not table.accused
    assert not table.match.remarks


@pytest.mark.parametrize("skin", [(110, 140, 200), GREEN], ids=["plain", "like-the-cloth"])
def test_a_hand_on_a_pile_is_no_bare_table(skin):
    table = FourAlikeTable(skin=skin)
    table.lift(ANN, berth(ANN, 2))
    table.wait(1.5, [(ANN, berth(ANN, 5))])
    table.wait(2, [(ANN, berth(ANN, 5))], absorbed=True)
    table.drop(ANN, berth(ANN, 2))
    assert not table.accused


def test_a_fifth_card_that_is_taken_back_is_called_within_a_second(table):
    table.give(ANN, "7S", SPOTS[4], then=1.8)
    table.take(ANN, "7S", then=1)
    assert table.story == ["Ann swap 7S centre-count"]


def test_a_foul_is_not_withdrawn_for_what_comes_after(table):
    table.give(ANN, "7S", SPOTS[4], then=1.5)
    table.take(ANN, "7S", then=1)
    table.take(ANN, "9D", then=0)
    table.unread.add("8S")
    table.give(ANN, "8S", SPOTS[2])
    table.give(ANN, "JS", SPOTS[4], then=9)
    assert table.story[0] == "Ann swap 7S centre-count"


def test_a_foul_does_not_restart_the_forced_swap_clock():
    table = FourAlikeTable(forced_swap=6)
    table.give(ANN, "7S", SPOTS[4], then=1.8)
    table.take(ANN, "7S", then=4)
    assert table.story == ["Ann swap 7S centre-count", "timeout ok"]


def test_a_centre_that_stays_at_five(table):
    table.give(BO, "7S", SPOTS[4], then=2.5)
    assert (table.match.prompt.topic, table.accused) == (Topic.SPARE_CARD, {})
    table.wait(5)
    assert table.story == ["Bo swap 7S centre-count"]


def test_a_centre_that_stays_at_three(table):
    table.take(BO, "9D", then=2.5)
    assert (table.match.prompt.topic, table.accused) == (Topic.SHORT_CENTRE, {})
    table.wait(5)
    assert table.story == ["Bo swap 9D centre-count"]
    assert table.match.lying_foul
    table.give(BO, "9D", SPOTS[2], then=1)
    assert not table.match.lying_foul


@pytest.mark.parametrize("spot", [2, 4])
def test_a_card_that_cannot_be_read_does_not_leave_the_centre_at_three(table, spot):
    table.unread.add("7S")
    table.take(BO, "9D")
    table.give(BO, "7S", SPOTS[spot], then=9)
    assert not table.accused


def test_a_hand_that_rests_on_a_card_has_not_taken_it(table):
    table.wait(1.5, [(ANN, SPOTS[2])])
    table.wait(2, [(ANN, SPOTS[2])], absorbed=True)
    table.reach(ANN, SPOTS[2])
    table.wait(5)
    assert (table.story, table.accused) == ([], {})


def test_a_misread_corner_of_a_fifth_card_makes_no_swap(table):
    table.corners["7D"] = SPOTS[4] + 14
    table.give(ANN, "JD", SPOTS[4], then=1.8)
    del table.corners["7D"]
    table.take(ANN, "JD", then=4)
    assert table.story == ["Ann swap JD centre-count"]


def test_a_finished_pile(table):
    table.lift(BO, berth(BO, 3))
    table.fan(BO, "8S 8H 8D 8C", berth(BO, 3))
    table.wait(1)
    assert table.story == ["Bo done 8S 8H 8D 8C ok"]


def test_three_alike_and_another_stay_a_foul_when_one_is_seen_in_the_hand(table):
    table.lift(ANN, berth(ANN, 3))
    table.fan(ANN, "8S QS 8D 8C", berth(ANN, 3))
    table.wait(1)
    assert table.match.lying_foul
    table.reach(ANN, berth(ANN, 3))
    del table.faces["8C"]
    table.corners = {"8S": table.corners["8S"] + 1j * HEIGHT}
    table.wait(2)
    assert table.story == ["Ann done 8S QS 8D 8C not-four-alike"]
    assert not table.match.lying_foul


def test_a_corner_that_is_not_there_is_no_foul_while_the_fourth_card_is_being_read(table):
    table.lift(ANN, berth(ANN, 3))
    table.fan(ANN, "8S AD 8D 8C", berth(ANN, 3))
    table.wait(0.2)
    table.corners["8H"] = berth(ANN, 3) + 20
    table.wait(1)
    assert (table.accused, table.match.position.left) == ({}, (5, 6))


def test_a_card_that_is_held_over_another_in_a_hand_that_cannot_be_seen_is_no_fifth_card(table):
    table.give(ANN, "7C", table.faces["9D"] + 30, then=1.2)
    table.take(ANN, "7C", then=9)
    assert not table.accused
    assert table.story == []


def test_a_fifth_card_is_a_foul_though_it_came_from_a_hand_so_still_that_it_seemed_to_lie(table):
    for cards in ("6C 7H 8D", "JC QH AD"):
        table.fan(ANN, cards, SEATS[ANN] + 400 - 120j)
        table.wait(1.6)
        table.corners.clear()
        del table.faces[cards[-2:]]
        table.reach(ANN, SEATS[ANN] + 400 - 120j)
        table.wait(0.3)
    table.give(ANN, "AD", SPOTS[4], then=2.2)
    table.take(ANN, "AD", then=4.5)
    assert "centre-count" in table.accused


def test_a_card_that_hides_another_for_a_moment_and_leaves_it_just_as_it_lay_made_no_swap(table):
    table.reach(ANN, table.faces["9D"])
    table.unread.add("9D")
    table.faces["7C"] = table.faces["9D"] + 12
    table.wait(1)
    del table.faces["7C"]
    table.unread.clear()
    table.wait(4)
    assert table.story == []


def test_doubtful_corners_of_a_finished_pile_do_not_outvote_its_top_card(table):
    table.confidences = {"KD": 0.85, "KS": 0.85}
    table.lift(BO, berth(BO, 3))
    table.fan(BO, "KD KS 10H", berth(BO, 3))
    table.wait(3)
    assert table.story == ["Bo done 10S 10D 10C 10H unsure"]


def test_three_alike_in_a_hand_that_keeps_still_are_no_finished_pile(table):
    held = SEATS[ANN] + 400 - 120j
    table.fan(ANN, "6C 7H 8D", held)
    table.wait(1.6)
    table.corners.clear()
    del table.faces["8D"]
    table.reach(ANN, held)
    table.wait(0.3)
    table.fan(ANN, "QS QH QD", held)
    table.wait(4)
    assert table.story == []


def test_two_alike_and_two_others_that_go_again_were_only_being_looked_at(table):
    table.lift(ANN, berth(ANN, 3))
    table.fan(ANN, "4D AH 9S 4H", berth(ANN, 3))
    table.wait(2)
    table.reach(ANN, berth(ANN, 3))
    table.corners.clear()
    del table.faces["4H"]
    table.wait(2)
    assert not table.accused


def test_a_pile_that_seems_gone_just_as_its_owner_swaps_is_no_second_pile_in_hand(table):
    table.lift(ANN, berth(ANN, 2))
    table.piles.remove(berth(ANN, 5))
    table.give(ANN, "7S", table.take(ANN, "9D", then=0.1), then=1.5)
    table.piles.add(berth(ANN, 5))
    table.wait(0.7)
    table.drop(ANN, berth(ANN, 2))
    assert (table.accused, table.story) == ({}, ["Ann swap 7S 9D ok"])
