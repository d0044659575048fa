"""Who comes to play, and by which rules."""

from random import Random
from typing import Final

from referee.rules.options import Value
from referee.rules.vandtia import Options

PLAYER_COUNTS: Final = (2,) * 5 + (3,) * 5 + (4,) * 4 + (5,) * 3 + (6, 7, 8)

# An option that means nothing alone comes with the one that it needs.
_HOUSE_RULES: Final[tuple[dict[str, Value], ...]] = (
    {"decks": 2},
    {"table_cards": 4},
    {"opening": "any"},
    {"fourth": "top"},
    {"chance": "required"},
    {"chance": "off"},
    {"must_play": True},
    {"two_again": False},
    {"insert": False},
    {"insert_burn": "next"},
    {"insert_burn": "unchanged"},
    {"transparent": "5"},
    {"transparent": "7"},
    {"transparent": "7", "run_through": True},
    {"finish_ban": "2 10 A"},
    {"finish_ban": "2 10", "ban_helpers": True},
    {"stack_equal": True},
    {"lay_anytime": "own"},
    {"lay_anytime": "any"},
    {"play_on": True},
    {"play_on": True, "reset_on_out": True},
)


def pick_options(players: int, rng: Random) -> dict[str, Value]:
    """The defaults, a preset, or a few house rules."""
    kind = rng.random()
    if kind < 0.2:
        return {}
    if kind < 0.5:
        return {"preset": rng.choice(list(Options.presets))}
    options = {key: value for rule in rng.sample(_HOUSE_RULES, 3) for key, value in rule.items()}
    if players < 5:
        options.pop("decks", None)  # so few would take many minutes to get through two
    return options
