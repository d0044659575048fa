"""`cardref add`, `judge-again` and `delete`: changing the recorded matches."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cardref.commands import flags
from cardref.commands.history import told
from cardref.errors import InputError
from cardref.terminal import note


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
    match, archive = flags.new_match(game, players, options), flags.open_archive(data)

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
    match: flags.MatchId, options: flags.Options = None, as_json: flags.Json = False, data: flags.Data = None
) -> None:
    """Judge a recorded match under other house rules. Those that are not given have their defaults."""
    from referee.rules import MalformedError, find_game

    archive = flags.open_archive(data)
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
    archive = flags.open_archive(data)
    for match in [archive.summary(match).id for match in dict.fromkeys(matches)]:
        (archive.delete_video if video_only else archive.delete)(match)
        note(f"Deleted {'the video of ' * video_only}match {match}.")
