"""`cardref watch` and `cardref demo`: referee live, on the dashboard."""

from typing import Annotated

import typer

from cardref.commands import flags
from cardref.errors import InputError


def watch(
    source: Annotated[
        str | None,
        typer.Argument(metavar="[SOURCE]", help="A camera's number or name, a stream's URL or a video file."),
    ] = None,
    game: flags.Game = None,
    players: flags.Players = None,
    options: flags.Options = None,
    as_json: flags.Json = False,
    port: flags.Port = None,
    browser: flags.Browser = True,
    model: flags.Model = None,
    network: Annotated[bool, typer.Option("--network", help="Let paired phones at home connect.")] = False,
    network_address: Annotated[
        str | None,
        typer.Option(metavar="IP", help="This computer's address at home. Usually found by itself."),
    ] = None,
    letters: flags.Letters = None,
    data: flags.Data = None,
) -> None:
    """Referee live, and open the dashboard. This is what `cardref` alone does."""
    at_once = game or options or as_json or players
    match = flags.new_match(game, players, options) if at_once else None

    from cardref.capture.sources import source_named, usual_source
    from cardref.live.run import run
    from cardref.live.scoresheets import Scoresheets
    from cardref.web.server import Server

    opened = usual_source() if source is None else source_named(source)
    if opened is None and as_json:
        raise InputError("There is no camera. Plug one in, or name a stream or a file.")
    scoresheets = Scoresheets(flags.data_folder(data) / "records")
    server = Server(flags.data_folder(data) / "network", port, network_address)
    run(
        opened,
        flags.open_detector(model, letters, data),
        match,
        server,
        browser,
        as_json,
        scoresheets,
        network,
    )


def demo(
    as_json: flags.Json = False,
    port: flags.Port = None,
    browser: flags.Browser = True,
    model: flags.Model = None,
    data: flags.Data = None,
) -> None:
    """Referee a simulated game of Speed, on the dashboard. It needs no camera."""
    from cardref.capture.sources import Recording
    from cardref.live.run import run
    from cardref.simulator import DEMO, DEMO_SEED, SpeedFilm
    from cardref.web.server import Server
    from vision.frames import Frame

    detector = flags.open_detector(model, None, data)
    frames = (Frame.of(t, picture) for t, picture in SpeedFilm(DEMO_SEED, DEMO).frames())
    match, server = (
        flags.new_match("speed", "Ann,Bo", None),
        Server(flags.data_folder(data) / "network", port),
    )
    run(Recording(frames, "A rendered game"), detector, match, server, browser, as_json)
