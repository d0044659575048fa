"""Writes docs/options.md from the option models: `python -m tests.rules.options_page`."""

import json
from pathlib import Path

from referee.rules import GAMES

PAGE = Path(__file__).parents[2] / "docs" / "options.md"

INTRODUCTION = """\
# Options

<!-- Generated from the option models by `python -m tests.rules.options_page`. -->

Options choose the house rules. [The rules](rules.md) give the exact effect of each.

| Where | Written as |
|---|---|
| A [record](records.md) | `"options": {"preset": "party", "must_play": true}`, with exact JSON types |
| The command line | `--option preset=party --option must_play=true`, without quotes around text |

A `preset` sets several options at once. Options given beside it win.
"""


def code(value):
    return f"`{json.dumps(value)}`"


def section(game):
    model = game.options
    yield f"\n## {game.title} (`{game.name}`)\n"
    yield "| Option | Default | Other values | Meaning |\n|---|---|---|---|"
    for name, field in model.model_fields.items():
        others = ", ".join(map(code, model.choices(name)[1:])) or model.allowed(name)
        yield f"| `{name}` | {code(field.default)} | {others} | {field.description} |"
    yield "\n| Preset | Sets |\n|---|---|"
    for preset, values in model.presets.items():
        sets = ", ".join(f"`{name}: {json.dumps(value)}`" for name, value in values.items())
        yield f"| `{preset}` | {sets} |"


def page():
    return INTRODUCTION + "".join(f"{line}\n" for game in GAMES.values() for line in section(game))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
