"""People have the last word."""

import pytest

from referee.corrections import CORRECTION
from referee.rules import MalformedError
from tests.watching.scripted import ANN, BO, Scripted


@pytest.fixture
def table():
    table = Scripted()
    table.flip("4C", "QH")
    return table


def tell(table, do, call=None, **more):
    about = {"t": call.t, "place": call.place} if call else {}
    table.match.correct(CORRECTION.validate_python({"do": do, **about, **more}))


def play(by, cards, pile):
    return {"by": by, "do": "play", "cards": cards, "pile": pile}


def test_a_misread_card_is_amended_and_later_moves_are_judged_on_it(table):
    table.play(ANN, "8S", 0)
    tell(table, "amend", table.match.calls[-1], move=play("Bo", "3S", 1))
    assert table.match.lying_foul is None
    table.play(ANN, "2S", 0)
    assert table.story == ["Bo 3S 1 ok", "Ann 2S 1 ok"]


@pytest.mark.parametrize(("do", "ruling"), [("overrule", "ok"), ("play-on", "not-adjacent")])
def test_a_foul_can_be_let_stand(table, do, ruling):
    table.play(ANN, "8S", 0)
    tell(table, do, table.match.lying_foul)
    assert table.story == [f"Ann 8S 1 {ruling} stands"]
    assert table.match.record()["tops"] == ["8S", "QH"]
    assert table.match.lying_foul is None


def test_a_missed_move_is_added_in_its_place_in_time(table):
    table.play(ANN, "6S", 0)
    tell(table, "add", t=table.match.calls[-1].t - 0.3, move=play("Bo", "5S", 1))
    assert table.story == ["Bo 5S 1 ok", "Ann 6S 1 ok"]
    assert table.match.position.left == (19, 19)


def test_a_struck_move_comes_back_with_undo(table):
    table.play(ANN, "5S", 0)
    tell(table, "strike", table.match.calls[-1])
    assert table.story == []
    tell(table, "undo")
    assert table.story == ["Ann 5S 1 ok"]


def test_an_unsure_call_is_a_question_until_it_is_answered(table):
    table.play(ANN, "9S", 0, hide_s=4)
    assert table.match.question is table.match.calls[-1]
    tell(table, "confirm", table.match.question)
    assert table.match.question is None
    assert table.story == ["Ann 9S 1 not-adjacent"]


def test_play_resumes_from_the_table_as_it_lies(table):
    table.play(ANN, "8S", 0)
    tell(table, "as-it-lies")
    table.play(BO, "9S", 0)
    assert table.story == ["Ann 8S 1 not-adjacent stands", "resync ok", "Bo 9S 1 ok"]


def test_nobody_is_accused_of_what_happened_in_a_pause(table):
    tell(table, "pause")
    table.run(ANN, "5S 6S 7S 8S", 0)
    assert table.story == []
    tell(table, "unpause")
    table.wait(1)
    table.play(BO, "9S", 0)
    assert table.story[-1] == "Bo 9S 1 ok"
    assert not table.accused


@pytest.mark.parametrize("move", [play("Cy", "5S", 1), play("Bo", "5X", 1), {"do": "pickup", "by": "Bo"}])
def test_a_correction_that_makes_no_sense_changes_nothing(table, move):
    with pytest.raises(MalformedError):
        tell(table, "add", move=move)
    assert table.story == []
    assert not table.match.can_undo


def test_hands_that_are_shown_when_asked_prove_a_deadlock(table):
    tell(table, "deadlock")
    table.wait(0.5)
    table.hold_up(ANN, "7S 7H 8S 8H 9S")
    table.hold_up(BO, "7C 7D 8C 8D 9C")
    assert table.story == ["Ann 7H 7S 8H 8S 9S ok", "Bo 7C 7D 8C 8D 9C ok"]
    assert table.match.deadlocks[-1].certainty == "proven"


def test_cards_that_show_unasked_are_not_a_show(table):
    table.hold_up(ANN, "7S 7H 8S 8H 9S")
    assert table.story == []
