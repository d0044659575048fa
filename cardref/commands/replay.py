"""`cardref replay`: referees a video as fast as it can."""

import json
from collections.abc import Iterable, Iterator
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
    from referee.match import Match
    from vision.observer import Observer
    from vision.videos import Video

    frames = played_through(Video(video), "Refereeing")
    observer = Observer(flags.detectors(model, letters, data).open())
    # Each is put into words as it ends, and let go, or a long video would fill the memory.
    matches = _matches(match, observer.observe_all(frames))
    del match
    if as_json:
        first, *later = map(Match.record, matches)
        _note_several(len(later) + 1, " All but the first are in `later_matches`.")
        typer.echo(json.dumps(first | ({"later_matches": later} if later else {})))
        return
    stories = list(map(commentary, matches))
    _note_several(len(stories))
    for number, story in enumerate(stories, 1):
        typer.echo("\n".join([f"Match {number}"] * (len(stories) > 1) + story))


def _note_several(count: int, more: str = "") -> None:
    if count > 1:
        note(f"The video holds {count} matches.{more}")


def _matches(match: Match, observations: Iterable[Observation]) -> Iterator[Match]:
    """All on the video's clock. A deal that was swept up unplayed is none, unless there is no other."""
    played = False
    for observation in observations:
        if dealt := match.rematch():
            match.finish()
            if match.calls:
                played = True
                yield match
            match, dealing = dealt
            while dealing:
                match.observe(dealing.pop(0))
        match.observe(observation)
    match.finish()
    if match.calls or not played:
        yield match
