"""The `cardref` command. Command modules import what is slow to load only when they run."""

import io
import os
import sys

import typer

from cardref.commands import flags
from cardref.commands.dataset import dataset
from cardref.commands.detect import detect
from cardref.commands.evaluate import evaluate
from cardref.commands.export import export
from cardref.commands.history import matches, show, standings
from cardref.commands.judge import judge
from cardref.commands.keeping import add, delete, judge_again
from cardref.commands.learn_deck import learn_deck
from cardref.commands.replay import replay
from cardref.commands.settings import settings
from cardref.commands.train import train
from cardref.commands.watch import demo, watch
from cardref.errors import InputError
from cardref.terminal import note
from vision.errors import VisionError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
_COMMANDS = {
    command.__name__.replace("_", "-"): command
    for command in (
        *(watch, demo, replay, detect, judge),
        *(matches, show, standings, export, add, judge_again, delete, settings),
        *(dataset, train, evaluate, learn_deck),
    )
}
for _name, _command in _COMMANDS.items():
    app.command(_name)(_command)


@app.callback()
def cardref(data: flags.Data = None) -> None:
    """A camera referee for card games played with real cards."""
    if data:
        os.environ["CARDREF_DATA"] = str(data)


def _with_command(arguments: list[str]) -> list[str]:
    """`cardref` alone, or with only flags, is `cardref watch`."""
    only_flags = not arguments or (
        arguments[0].startswith("-") and not {"--help", *_COMMANDS} & set(arguments)
    )
    return ["watch", *arguments] if only_flags else arguments


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe has no suit symbols.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(_with_command(sys.argv[1:]), prog_name="cardref")
    except (InputError, VisionError) as error:
        note(f"cardref: {error}")
        sys.exit(2)
