"""The flags that several commands share, and what they stand for."""

import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import platformdirs
import typer

from cardref.detectors import Detectors
from cardref.errors import InputError
from cardref.terminal import note

if TYPE_CHECKING:
    from cardref.archive.archive import Archive
    from referee.match import Match

Game = Annotated[
    str | None,
    typer.Option("--game", metavar="GAME", help="The game to referee: speed, four-alike or vandtia."),
]
Players = Annotated[
    str | None,
    typer.Option(metavar="A,B", help="Names, clockwise in the picture from the seat at the bottom edge."),
]
Options = Annotated[
    list[str] | None, typer.Option("--option", metavar="KEY=VALUE", help="A house rule. May be repeated.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, on standard output.")]
Model = Annotated[Path | None, typer.Option(metavar="DIR", help="A trained detector to use.")]
Letters = Annotated[
    str | None,
    typer.Option(metavar="COUNTRY", help="The deck's index letters, such as dutch. Usually found by itself."),
]
Data = Annotated[
    Path | None, typer.Option(metavar="DIR", envvar="CARDREF_DATA", help="Where everything is stored.")
]
Port = Annotated[int | None, typer.Option(min=0, max=65535, help="The dashboard's port. [default: 8052]")]
Browser = Annotated[bool, typer.Option(help="Open the dashboard in a browser.")]
MatchId = Annotated[str, typer.Argument(metavar="ID", help="A match, as `cardref matches` lists it.")]
RevisionNumber = Annotated[int | None, typer.Option(metavar="N", help="An earlier judgement, from 1.")]


def data_folder(data: Path | None) -> Path:
    return data or platformdirs.user_data_path("cardref", appauthor=False)


def open_archive(data: Path | None) -> Archive:
    from cardref.archive.archive import Archive

    archive = Archive(data_folder(data))
    for warning in archive.warnings:
        note(f"cardref: {warning}")
    return archive


def detectors(model: Path | None, letters: str | None, data: Path | None) -> Detectors:
    return Detectors(data_folder(data), model, letters)


def game_name(typed: str) -> str:
    """As a record has it: `Vändtia` is `vandtia`, and `four alike` is `four-alike`."""
    return unicodedata.normalize("NFC", typed).strip().lower().replace("ä", "a").replace(" ", "-")


def new_match(game: str | None, players: str | None, options: list[str] | None) -> Match:
    from referee.match import Match
    from referee.rules import MalformedError, find_game

    if game is None:
        raise InputError("Say which game it is: --game speed, four-alike or vandtia.")
    names = None if players is None else [name.strip() for name in players.split(",")]
    try:
        rules = find_game(game_name(game))
        return Match(rules.name, names, rules.options.parse(options or []))
    except MalformedError as error:
        raise InputError(f"Cannot start the match: {error}.") from None
