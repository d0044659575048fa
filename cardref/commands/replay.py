"""`cardref replay`: referees a video as fast as it can."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardref.commands import flags
from cardref.terminal import note

if TYPE_CHECKING:
    from referee.match import Match
    from vision.sightings import Observation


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
    """Referee a video of a game, or of several in a row."""
    match = flags.new_match(game, players, options)

    from cardref.commands.commentary import commentary
    from cardref.commands.progress import played_through
    from vision.observer import Observer
    from vision.videos import Video

    frames = played_through(Video(video), "Refereeing")
    observer = Observer(flags.detectors(model, letters, data).open())
    played = _matches(match, observer.observe_all(frames))
    if len(played) > 1:
        note(
            f"The video holds {len(played)} matches.{' All but the first are in `later_matches`.' * as_json}"
        )
    if as_json:
        first, *later = (each.record() for each in played)
        typer.echo(json.dumps(first | ({"later_matches": later} if later else {})))
        return
    for number, each in enumerate(played, 1):
        typer.echo("\n".join([f"Match {number}"] * (len(played) > 1) + commentary(each)))


def _matches(match: Match, observations: Iterable[Observation]) -> list[Match]:
    """All on the video's clock. A deal that was swept up unplayed is none, unless there is no other."""
    matches = [match]
    for observation in observations:
        if dealt := match.rematch():
            match, dealing = dealt
            matches.append(match)
            for seen in dealing:
                match.observe(seen)
        match.observe(observation)
    for match in matches:
        match.finish()
    return [match for match in matches if match.calls] or matches[:1]
