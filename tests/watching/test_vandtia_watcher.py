import pytest

from tests.watching.vandtia_table import ANN, BO, CY, DI, PILE, VandtiaTable


@pytest.fixture
def table():
    """One round has been played, up to a 6, and it is Ann's turn."""
    return VandtiaTable()


def test_plays_an_insertion_and_a_pick_up_are_read_and_credited(table):
    table.play(ANN, "8S")
    table.play(DI, "8H")
    table.carry_off(BO)
    table.play(CY, "3D")
    assert table.story == ["Ann play 8S ok", "Di play 8H ok", "Bo pickup ok", "Cy play 3D ok"]


@pytest.mark.parametrize(("seat", "card", "ruling"), [(ANN, "4S", "too-low"), (CY, "8S", "out-of-turn")])
def test_a_foul_is_whistled_while_it_lies_and_costs_nothing_once_taken_back(table, seat, card, ruling):
    table.play(seat, card)
    assert table.accused == {card: ruling}
    table.carry_off(seat, 1)
    table.play(ANN, "7H")
    assert table.story[1:] == ["Ann play 7H ok"]


def test_whoever_has_just_picked_up_is_out_of_turn(table):
    table.carry_off(ANN)
    table.play(ANN, "8S")
    assert table.accused == {"8S": "out-of-turn"}


def test_a_pick_up_may_have_been_a_burn_by_a_ten_that_was_not_read(table):
    table.play(ANN, None)
    table.carry_off(ANN)
    table.play(ANN, "8S")
    assert not table.accused


@pytest.mark.parametrize(("seat", "accused"), [(ANN, False), (CY, False), (DI, True)])
def test_after_a_neighbour_clears_a_burn_only_those_who_cannot_be_on_turn_are_accused(table, seat, accused):
    table.play(ANN, "10S")
    table.carry_off(BO)
    table.play(seat, "8S")
    assert bool(table.accused) == accused


def test_a_card_that_was_not_read_does_not_put_the_next_player_out_of_turn(table):
    table.play(ANN, None)
    table.play(BO, "9S")
    table.play(CY, "AS")
    assert not table.accused
    assert table.story[-1] == "Cy play AS ok"


def test_with_two_decks_a_card_may_be_played_on_its_twin():
    table = VandtiaTable(decks=2)
    table.play(ANN, "8S")
    table.play(BO, "8S")
    assert table.story == ["Ann play 8S ok", "Bo play 8S ok"]


@pytest.mark.parametrize(("then", "ruling"), [(BO, "out-of-turn"), (DI, "unsure")])
def test_a_ten_that_leaves_a_bare_table_was_taken_back_if_its_player_does_not_go_on(table, then, ruling):
    table.play(ANN, None)
    table.carry_off(ANN)
    table.play(DI, "10S")
    table.carry_off(DI)
    table.play(then, "8S")
    assert table.story[1] == f"Di play 10S {ruling}"


@pytest.mark.parametrize(("then", "ruling"), [(BO, "out-of-turn"), (DI, "unsure")])
def test_a_two_was_taken_back_if_play_goes_on_with_the_player_who_was_on_turn(table, then, ruling):
    table.play(ANN, None)
    table.carry_off(ANN)
    table.play(CY, "2S")
    table.carry_off(CY)
    table.play(then, "8S")
    assert table.story[1] == f"Cy play 2S {ruling}"


@pytest.mark.parametrize("second", [BO, DI])
def test_twins_from_two_rows_are_two_players_moves(second):
    rows = ["KS QS JS", "KH QH JH", "KD QD JD", "KC QC JC"]
    rows[second] = "KS 9H 9D"
    table = VandtiaTable(rows, decks=2)
    table.play_from_row(ANN, "KS")
    table.play_from_row(second, "KS")
    table.wait(2)
    assert [call.split()[0] for call in table.story if "play KS" in call] == [
        "Ann",
        table.match.players[second],
    ]


@pytest.mark.parametrize("turn_is_known", [True, False])
def test_two_ranks_from_one_side_may_be_two_neighbours_cards_unless_the_turn_is_known(table, turn_is_known):
    if not turn_is_known:
        table.play(ANN, None)
    table.carry_off(ANN)
    table.play(BO, "7S", then=0.3)
    table.play(BO, "9S")
    assert table.accused == ({"7S 9S": "mixed-ranks"} if turn_is_known else {})


def test_a_card_that_came_while_a_bare_table_was_hidden_is_no_foul_when_uncovered(table):
    table.carry_off(ANN)
    table.pile.append(("AH", PILE))
    table.play(BO, "8S", hide_s=5)
    table.carry_off(DI, 1)
    assert not table.accused


def test_neighbours_who_reach_in_from_one_spot_are_told_apart_by_where_their_hands_set_out():
    table = VandtiaTable(shoulders=(960 + 1080j, 960 + 1080j, 960 + 0j, 960 + 0j))
    for seat, card in ((ANN, "7S"), (BO, "8S"), (ANN, "8H"), (CY, "9S"), (DI, "AS")):
        table.bring(seat, card)
    assert table.story == [
        "Ann play 7S ok",
        "Bo play 8S ok",
        "Ann play 8H ok",
        "Cy play 9S ok",
        "Di play AS ok",
    ]


def test_with_two_decks_the_twin_of_a_card_that_was_picked_up_may_be_played_next():
    table = VandtiaTable(decks=2)
    table.play(ANN, "8S")
    table.wait(0.4, BO, hidden=True)
    table.pile.clear()
    table.wait(0.7)
    table.bring(CY, "8S")
    assert table.story == ["Ann play 8S ok", "Bo pickup ok", "Cy play 8S ok"]


def test_a_pile_that_vanishes_just_before_the_player_on_turn_plays_on_it_was_not_picked_up(table):
    table.wait(0.4, ANN, hidden=True)
    table.wait(0.27, hidden=True)
    table.play(ANN, "8S")
    assert table.story == ["Ann play 8S ok"]


def test_a_card_is_out_of_turn_though_it_follows_a_sweep_so_closely_that_the_table_never_shows(table):
    table.play(ANN, "10S")
    table.wait(0.8, ANN, hidden=True)
    table.pile.clear()
    table.play(CY, "8S", hide_s=0.4)
    table.carry_off(CY)
    table.play(ANN, "7H")
    assert table.story[1:] == ["Cy play 8S out-of-turn", "Ann play 7H ok"]


def test_a_run_from_a_row_stays_one_move_though_one_of_its_cards_was_never_seen_there():
    table = VandtiaTable(rows=("KS QS JS", "KH 9H JH", "KD 9D JD", "KC 9C JC"))
    table.play_from_row(ANN, "QS")
    table.play(ANN, "QH", then=0.5)
    table.play(ANN, "QD")
    assert [move.split()[:5] for move in table.story] == [["Ann", "play", "QS", "QH", "QD"]]


@pytest.mark.parametrize("waited", [True, False])
def test_a_low_card_may_be_from_the_stock_if_a_hand_has_waited_beside_the_pile(waited):
    table = VandtiaTable(chance="optional")
    for seat in (ANN, BO, CY, DI):  # so that the stock is thought to lie on the other side
        table.wait(0.2, seat, at=PILE + 230)
        table.wait(0.6)
    table.wait(0.5 * waited, BO, at=PILE - 230)
    table.play(ANN, "4S")
    assert table.accused == ({} if waited else {"4S": "too-low"})
