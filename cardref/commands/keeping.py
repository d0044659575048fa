"""`cardref add`, `judge-again`, `delete` and `settings`: changing what is stored."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cardref.commands import flags
from cardref.commands.history import MatchId, open_archive, told
from cardref.errors import InputError
from cardref.terminal import note, printable


def add(
    video: Annotated[Path, typer.Argument(metavar="VIDEO", help="A game filmed from above.")],
    game: flags.Game = None,
    players: flags.Players = None,
    options: flags.Options = None,
    model: flags.Model = None,
    letters: flags.Letters = None,
    data: flags.Data = None,
) -> None:
    """Referee a video into the recorded matches, and print each new match's ID."""
    match, archive = flags.new_match(game, players, options), open_archive(data)

    from cardref.archive.uploads import referee_file
    from cardref.commands.progress import progress_bars

    detector = flags.detectors(model, letters, data).open()
    with progress_bars() as bars:
        bar = bars.add_task("Refereeing")
        done = referee_file(
            archive, video, match, detector, progress=lambda t, end: bars.update(bar, completed=t, total=end)
        )
    for notice in done.notices:
        note(f"cardref: {notice}")
    typer.echo("\n".join(done.matches))


def judge_again(
    match: MatchId, options: flags.Options = None, as_json: flags.Json = False, data: flags.Data = None
) -> None:
    """Judge a recorded match under other house rules. Those that are not given have their defaults."""
    from referee.rules import MalformedError, find_game

    archive = open_archive(data)
    before = archive.revision(match)
    try:
        rules = find_game(before.set_up.game).options.parse(options or [])
    except MalformedError as error:
        raise InputError(f"Cannot judge the match again: {error}.") from None
    after = archive.judge_again(match, rules.write())
    changed = [line for line in after.lines if line not in before.lines]
    for text in [json.dumps(after.record)] if as_json else map(told, changed):
        typer.echo(text)
    note(f"This is revision {after.number}. {len(changed)} of its {len(after.lines)} verdicts are new.")


def delete(
    matches: Annotated[list[str], typer.Argument(metavar="ID...", help="As `cardref matches` lists them.")],
    video_only: Annotated[bool, typer.Option("--video-only", help="Keep the moves and verdicts.")] = False,
    data: flags.Data = None,
) -> None:
    """Delete recorded matches, with their video, for good."""
    archive = open_archive(data)
    for match in [archive.summary(match).id for match in dict.fromkeys(matches)]:
        (archive.delete_video if video_only else archive.delete)(match)
        note(f"Deleted {'the video of ' * video_only}match {match}.")


def settings(
    keep_video: Annotated[
        str | None, typer.Option(metavar="yes|no", help="Whether video of matches may be kept.")
    ] = None,
    video_budget_gb: Annotated[float | None, typer.Option(help="No more video is kept than this.")] = None,
    delete_video_after_days: Annotated[
        int | None, typer.Option(help="Delete older video, now and from now on. 0 is never.")
    ] = None,
    as_json: flags.Json = False,
    data: flags.Data = None,
) -> None:
    """Print the stored settings, or change those about video."""
    archive = open_archive(data)
    given = {
        "keep_video": keep_video,
        "video_budget_gb": video_budget_gb,
        "delete_video_after_days": delete_video_after_days,
    }
    changes = {name: value for name, value in given.items() if value is not None}
    if delete_video_after_days == 0:
        stored = archive.change_settings(**{**changes, "delete_video_after_days": None})
    else:
        stored = archive.change_settings(**changes) if changes else archive.settings()
    values = stored.model_dump() | {"video_used_gb": round(archive.shelf.used() / 1e9, 3)}
    rows = (printable(f"{name}: {json.dumps(value, ensure_ascii=False)}") for name, value in values.items())
    typer.echo(json.dumps(values) if as_json else "\n".join(rows))
