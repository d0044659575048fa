"""The `cardref` command. Command modules import what is slow to load only when they run."""

import io
import sys

import typer

from cardref.commands.judge import judge
from cardref.errors import InputError
from cardref.terminal import printable

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(judge)


@app.callback()
def cardref() -> None:
    """A camera referee for card games played with real cards."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe has no suit symbols.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="cardref")
    except InputError as error:
        typer.echo(f"cardref: {printable(str(error))}", err=True)
        sys.exit(2)
