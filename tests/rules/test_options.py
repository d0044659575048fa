import pytest

from referee.rules import GAMES, MalformedError, speed, vandtia
from tests.rules.options_page import PAGE, page


def test_settings_get_their_options_types():
    options = vandtia.Options.parse(
        ["decks=2", "transparent=7", "must-play=yes", "finish_ban=es, t", "chance=off"]
    )
    assert options.write() == {
        "decks": 2,
        "transparent": "7",
        "must_play": True,
        "finish_ban": "10 A",
        "chance": "off",
    }
    assert speed.Options.parse(["target=40"]).target == 40


def test_an_option_wins_over_the_preset_wherever_it_stands():
    assert speed.Options.parse(["redeal=false", "preset=match"]) == speed.Options(match="best-of-3")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_presets_are_read_back_as_written(game):
    for preset in game.options.presets:
        options = game.options.read({"preset": preset})
        assert options != game.options()
        assert game.options.read(options.write()) == options


@pytest.mark.parametrize(
    ("model", "setting", "message"),
    [
        (vandtia.Options, "transparant=5", 'unknown option "transparant"; did you mean "transparent"?'),
        (vandtia.Options, "preset=westcoast", 'unknown preset "westcoast"; did you mean "west-coast"?'),
        (
            speed.Options,
            "xyz=1",
            'unknown option "xyz"; choose from "refill", "redeal", "match", "target", "preset"',
        ),
        (speed.Options, "redeal", 'write an option as KEY=VALUE, not "redeal"'),
        (speed.Options, "redeal=maybe", 'redeal must be false or true, not "maybe"'),
        (speed.Options, "target=0", "target must be a whole number from 1, not 0"),
        (vandtia.Options, "decks=3", 'decks must be "auto" or 1 or 2, not "3"'),
        (vandtia.Options, "finish_ban=1", 'finish_ban: "1" is not a rank; write 2-10, J, Q, K or A'),
    ],
)
def test_a_bad_setting_names_its_cause(model, setting, message):
    with pytest.raises(MalformedError) as error:
        model.parse([setting])
    assert str(error.value) == message


@pytest.mark.parametrize(
    "given",
    [
        {"decks": True},
        {"decks": "2"},
        {"decks": 2.0},
        {"insert": 1},
        {"insert": None},
        {"transparent": 6},
        {"transparent": False},
        {"finish_ban": 10},
        {"finish_ban": ["10"]},
        {"preset": None},
        {"preset": []},
    ],
    ids=str,
)
def test_a_record_must_use_the_exact_type(given):
    with pytest.raises(MalformedError, match=next(iter(given))):
        vandtia.Options.read(given)


def test_the_options_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == page(), "run: python -m tests.rules.options_page"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_option_is_described(game):
    assert all(field.description for field in game.options.model_fields.values())
