"""`cardref watch` and `cardref demo`: referee live, on the dashboard."""

from pathlib import Path
from typing import Annotated

import typer

from cardref.commands import flags


def watch(
    source: Annotated[
        str, typer.Argument(metavar="[SOURCE]", help="A camera's number, a stream's URL or a video file.")
    ] = "0",
    game: flags.Game = None,
    players: flags.Players = None,
    options: flags.Options = None,
    as_json: flags.Json = False,
    port: flags.Port = None,
    browser: flags.Browser = True,
    model: flags.Model = None,
    letters: flags.Letters = None,
    data: flags.Data = None,
) -> None:
    """Referee live, and open the dashboard. This is what `cardref` alone does."""
    at_once = game or options or as_json or players
    match = flags.new_match(game, players, options) if at_once else None

    from cardref.live.feed import Feed
    from cardref.live.run import run
    from cardref.live.scoresheets import Scoresheets
    from vision.cameras import Camera
    from vision.videos import Video

    is_stream = "://" in source
    frames = (
        Camera(int(source))
        if source.isdecimal() and len(source) < 4
        else Video(source if is_stream else Path(source))
    )
    feed = Feed(frames, paced=isinstance(frames, Video) and not is_stream)
    scoresheets = Scoresheets(flags.data_folder(data) / "records")
    run(
        feed,
        frames.name,
        flags.open_detector(model, letters, data),
        match,
        port,
        browser,
        as_json,
        scoresheets,
    )


def demo(
    as_json: flags.Json = False,
    port: flags.Port = None,
    browser: flags.Browser = True,
    model: flags.Model = None,
    data: flags.Data = None,
) -> None:
    """Referee a simulated game of Speed, on the dashboard. It needs no camera."""
    from cardref.live.feed import Feed
    from cardref.live.run import run
    from cardref.simulator import DEMO, DEMO_SEED, SpeedFilm
    from vision.frames import Frame

    detector = flags.open_detector(model, None, data)
    feed = Feed((Frame.of(t, picture) for t, picture in SpeedFilm(DEMO_SEED, DEMO).frames()), paced=True)
    run(feed, "A rendered game", detector, flags.new_match("speed", "Ann,Bo", None), port, browser, as_json)
