import doctest

import pytest

from referee import records, rules
from referee.records import judge_record
from referee.rules import Code, EventKind, english, explain
from referee.rules.rulings import Detail
from tests.rules.scripts import move
from tests.rules.test_cases import CASES


@pytest.mark.parametrize("package", [rules, records], ids=["rules", "records"])
def test_the_examples_in_the_package_docstrings(package):
    result = doctest.testmod(package)
    assert result.attempted
    assert not result.failed


def test_nothing_lacks_words():
    assert set(english.FOULS) == set(Code) - {Code.OK}
    assert set(english.DETAILS) == set(Detail)
    assert set(english.EVENTS) == set(EventKind)


def test_the_cases_put_every_code_into_a_sentence():
    games = [judge_record(case["record"]) for case in CASES if "error" not in case["expect"]]
    worded = {
        ruling.code for game in games for ruling in game.rulings if explain(ruling, game.names).sentence
    }
    assert worded == set(Code)


@pytest.mark.parametrize(
    ("played", "sentence", "advice"),
    [
        (
            "ann play 6C",
            "ann played 6♣, which is lower than a king; of the lower cards, only a 2 or a 10 fits.",
            "Take 6♣ back.",
        ),
        ("bo play AS", "It is ann's turn, not bo's.", "Take it back and let ann play."),
        ("bo play AS stands", "It is ann's turn, not bo's.", "Play went on, so it stays."),
        ("ann play AS AH AD", "ann played A♠, A♥ and A♦.", ""),
    ],
)
def test_sentences(played, sentence, advice):
    position = {"pile": "KH", "turn": "ann"}
    game = judge_record(
        {"game": "vandtia", "players": ["ann", "bo"], "position": position, "moves": [move(played)]}
    )
    said = explain(game.rulings[0], game.names)
    assert (said.sentence, said.advice) == (sentence, advice)
