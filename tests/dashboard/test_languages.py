import re

import pytest

from cardref.live.phrases import PHRASES
from referee.calls import Doubt
from referee.languages import WORDS
from referee.records import judge_record
from referee.remarks import Topic
from referee.rules import explain
from referee.rules.wording import BOOKS
from tests.rules.test_cases import CASES


def blanks(words):
    """The same shape, with each sentence cut down to the blanks that it fills."""
    if isinstance(words, dict):
        return {key: blanks(value) for key, value in words.items()}
    return [blanks(part) for part in words] if isinstance(words, tuple) else set(re.findall(r"{\w+}", words))


def constants(module):
    return {name: value for name, value in vars(module).items() if name.isupper() and name[0] != "_"}


@pytest.mark.parametrize("language", ["nb", "sv"])
def test_a_translation_has_every_sentence_and_fills_the_same_blanks(language):
    for modules in (BOOKS, WORDS):
        assert blanks(constants(modules[language])) == blanks(constants(modules["en"]))
    assert blanks(PHRASES[language]) == blanks(PHRASES["en"])
    assert (set(WORDS[language].DOUBTS), set(WORDS[language].REMARKS)) == (set(Doubt), set(Topic))


def test_every_ruling_of_the_rule_book_reads_differently_in_each_language():
    for game in (judge_record(case["record"]) for case in CASES if "error" not in case["expect"]):
        for ruling in game.rulings:
            assert len({explain(ruling, game.names, language).sentence for language in BOOKS}) == 3
