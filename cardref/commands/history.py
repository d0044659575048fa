"""`cardref matches`, `show` and `standings`: what has been played."""

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from cardref.commands import flags
from cardref.errors import InputError
from cardref.terminal import note, printable, timed

if TYPE_CHECKING:
    from cardref.archive.lines import Line


def matches(
    as_json: flags.Json = False,
    last: Annotated[int | None, typer.Option(metavar="N", min=1, max=10**9, help="Only the newest.")] = None,
    data: flags.Data = None,
) -> None:
    """List the recorded matches, the newest last."""
    found = flags.open_archive(data).matches(last)[::-1]
    if as_json:
        sys.stdout.writelines(json.dumps(asdict(match)) + "\n" for match in found)
        return
    rows = [
        (
            *(m.id, _date(m.started), m.game, ", ".join(m.players), m.moves, m.winner),
            ", ".join(["video"] * m.has_video + [m.state] * (m.state != "closed")),
        )
        for m in found
    ]
    _table(("id", "started", "game", "players", "moves", "winner", ""), rows)


def show(
    match: flags.MatchId,
    as_shown: Annotated[bool, typer.Option("--as-shown", help="With verdicts that were revised.")] = False,
    revision: flags.RevisionNumber = None,
    as_json: flags.Json = False,
    data: flags.Data = None,
) -> None:
    """Print the verdicts of a recorded match."""
    archive = flags.open_archive(data)
    lines = archive.revision(match, revision).lines
    lines = ([each.line for each in archive.shown(match)] or lines) if as_shown else lines
    for line in lines:
        typer.echo(json.dumps(asdict(line)) if as_json else told(line))


def standings(
    game: Annotated[str | None, typer.Option("--game", metavar="GAME", help="Only this game.")] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="One player, match by match.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
    as_json: flags.Json = False,
    data: flags.Data = None,
) -> None:
    """Print each player's wins, fouls, pace and reaction time."""
    from cardref.archive.figures import standings_csv
    from referee.rules import MalformedError, find_game

    if as_csv and (as_json or player):
        raise InputError("--csv goes with neither --json nor --player.")
    try:
        game = game and find_game(flags.game_name(game)).name
    except MalformedError as error:
        raise InputError(f"--game: {error}.") from None
    archive = flags.open_archive(data)
    if as_csv:
        typer.echo(standings_csv(archive.standings(game)), nl=False)
        return
    rows = [asdict(row) for row in (archive.figures(player, game) if player else archive.standings(game))]
    if player and not rows:
        raise InputError(f"{player} has played no such match. `cardref standings` lists the players.")
    if as_json:
        sys.stdout.writelines(json.dumps(row) + "\n" for row in rows)
    else:
        dated = [[_date(value) if key == "started" else value for key, value in row.items()] for row in rows]
        _table(list(rows[0]) if rows else [], dated)


def told(line: Line) -> str:
    label = "" if line.verdict == "legal" else line.verdict
    notes = " Taken back." * line.taken_back + " Corrected." * line.corrected
    return timed(line.t, label, line.text + notes)


def _date(started: float) -> str:
    return f"{datetime.fromtimestamp(started):%Y-%m-%d %H:%M}"


def _table(heads: Sequence[str], rows: Sequence[Iterable[object]]) -> None:
    if not rows:
        note("No match has been recorded.")
        return
    cells = [["-" if cell is None else printable(str(cell)) for cell in row] for row in (heads, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    typer.echo("\n".join("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in cells))
