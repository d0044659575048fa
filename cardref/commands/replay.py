"""`cardref replay`: referees a video as fast as it can."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cardref.commands import flags


def replay(
    video: Annotated[Path, typer.Argument(metavar="VIDEO", help="A game filmed from above.")],
    game: flags.Game = None,
    players: flags.Players = None,
    options: flags.Options = None,
    as_json: flags.Json = False,
    model: flags.Model = None,
    letters: flags.Letters = None,
    data: flags.Data = None,
) -> None:
    """Referee a video of a game."""
    match = flags.new_match(game, players, options)

    from cardref.commands.commentary import commentary
    from cardref.commands.progress import played_through
    from vision.observer import Observer
    from vision.videos import Video

    frames = played_through(Video(video), "Refereeing")
    observer = Observer(flags.open_detector(model, letters, data))
    for frame in frames:
        match.observe(observer.observe(frame))
    match.finish()
    typer.echo(json.dumps(match.record()) if as_json else "\n".join(commentary(match)))
