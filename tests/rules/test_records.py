import copy
from random import Random

import pytest

from referee.records import judge_record, read_move, write_move, write_output
from referee.rules import DECK, MalformedError, parse_card, parse_cards, write_cards
from tests.rules.test_cases import CASES

PLAY = {"by": "ann", "do": "play", "cards": "5S", "pile": 1}


def record(**keys):
    return {"game": "speed", "players": ["ann", "bo"], "moves": []} | keys


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("KnS th Es EsS DD kd", "JS 10H AS AS QD KD"),
        ("10♥ q♦ A♤ 2♣\ufe0f", "10H QD AS 2C"),
        (" 3H,5S ,\t8D,\xa0", "3H 5S 8D"),
        ("?? ??*2 4C ??*0 ??*1", "??*3 4C ??"),
        ("", ""),
    ],
)
def test_cards_as_people_type_them(typed, standard):
    assert write_cards(parse_cards(typed)) == standard


def test_both_printed_forms_of_a_card_are_read_back():
    assert all(parse_card(str(card)) == parse_card(card.pretty) == card for card in DECK)


@pytest.mark.parametrize(
    "typed", ["1S", "11H", "S", "Kn", "5", "5S*2", "?", "??*", "??*-1", "??*999999999999"]
)
def test_what_is_no_card(typed):
    with pytest.raises(MalformedError):
        parse_cards(typed)


def test_a_long_s_is_no_s():
    with pytest.raises(MalformedError):
        parse_cards("5\u017f")
    with pytest.raises(MalformedError):
        judge_record(record(game="vandtia", options={"finish_ban": "E\u017f"}))


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        ([], "the record: must be an object, not a list"),
        (record(game="sped"), 'game: unknown game "sped"; did you mean "speed"?'),
        (record(players=["ann", "ann"]), 'players: two players are called "ann"'),
        (record(players=["ann", ""]), "players: a name is empty"),
        (record(players=["ann", 2]), "players: a name: must be text, not 2"),
        (record(options=None), "options: must be an object, not null"),
        (record(position=None), "position: must be an object, not null"),
        (record(position={"hand": []}), 'position: unknown key "hand"; did you mean "hands"?'),
        (record(position={"hands": ["5S"]}), "position: hands: there must be 2 entries, not 1"),
        (record(position={"hands": [""] * 101}), "position: hands: more than 100 entries"),
        (record(position={"hands": ["??*6", ""]}), "position: hands: a hand holds at most 5 cards"),
        (record(position={"piles": ["5S", ""]}), "position: piles: both must be empty, or neither"),
        (record(position={"reserve": "5S 5S"}), "position: more copies of 5S than there are decks (1)"),
        ({"game": "speed", "players": ["ann", "bo"]}, "moves: missing"),
        (record(moves=[PLAY, PLAY | {"by": "Ann"}]), 'move 2: by: unknown player "Ann"; did you mean "ann"?'),
        (record(moves=[PLAY | {"do": "paly"}]), 'move 1: do: unknown move "paly"; did you mean "play"?'),
        (record(moves=[PLAY | {"pile": 3}]), "move 1: pile: must be from 1 to 2, not 3"),
        (record(moves=[PLAY | {"pile": True}]), "move 1: pile: must be a whole number, not true"),
        (record(moves=[PLAY | {"stands": 1}]), "move 1: stands: must be true or false, not 1"),
        (record(moves=[PLAY | {"cards": "??*0"}]), "move 1: cards: must name at least one card"),
        (record(moves=[PLAY | {"do": "flip"}]), "move 1: cards: must name 2 cards, not 1"),
        (record(moves=[{"do": "resync"}]), "move 1: position: missing"),
        (
            record(moves=[{"do": "flip", "cards": "?? 5S"}]),
            "move 1: cards: this move must name its cards; ?? is not allowed",
        ),
    ],
)
def test_a_malformed_record_names_the_move_and_the_field(faulty, message):
    with pytest.raises(MalformedError) as error:
        judge_record(faulty)
    assert str(error.value) == message


def test_a_name_matches_however_its_accents_are_stored():
    assert read_move("speed", {"by": "A\u030asa", "do": "draw"}, ["Bo", "Åsa"]).by == 1


def test_other_keys_are_ignored():
    flip = {"do": "flip", "cards": "4C QH", "by": "nobody", "stands": 3, "t": 1.5}
    assert write_output(judge_record(record(note=None, moves=[flip])))["tops"] == ["4C", "QH"]


def test_the_cases_moves_are_read_back_as_written():
    for case in CASES:
        game, names = case["record"]["game"], case["record"]["players"]
        for move in (read_move(game, typed, names) for typed in case["record"]["moves"]):
            assert read_move(game, write_move(game, move, names), names) == move


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_a_damaged_record_is_judged_or_refused_in_one_line():
    rng = Random(0)
    junk = [
        None,
        True,
        0,
        -1,
        7,
        1.0,
        10**30,
        "",
        "ann",
        "??",
        "??*9",
        "5S 5S",
        "a\nb",
        "{0}",
        [],
        [""],
        [[]],
        {},
    ]
    refusals = []
    for case in CASES * 40:
        damaged = copy.deepcopy(case["record"])
        holder, key = rng.choice(list(places(damaged)))
        holder[key] = rng.choice(junk)
        if rng.random() < 0.2:
            del holder[key]
        try:
            write_output(judge_record(damaged))
        except MalformedError as error:
            refusals.append(str(error))
    assert refusals
    assert not any("\n" in message for message in refusals)
