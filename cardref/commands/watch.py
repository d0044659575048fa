"""`cardref watch` and `cardref demo`: referee live, on the dashboard."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from cardref.commands import flags
from cardref.errors import InputError

if TYPE_CHECKING:
    from cardref.archive.archive import Archive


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

    from cardref.archive.archive import Archive
    from cardref.capture.sources import source_named, usual_source
    from cardref.live.run import Launch, run
    from cardref.web.server import Server

    archive = Archive(flags.data_folder(data))
    opened = usual_source(_chosen_camera(archive)) if source is None else source_named(source)
    if opened is None and as_json:
        raise InputError("There is no camera. Plug one in, or name a stream or a file.")
    server = Server(flags.data_folder(data) / "network", port, network_address)
    detectors = flags.detectors(model, letters, data)
    run(opened, detectors, match, archive, server, Launch(browser, as_json, network))


def demo(
    game: flags.Game = "speed",
    as_json: flags.Json = False,
    port: flags.Port = None,
    browser: flags.Browser = True,
    model: flags.Model = None,
    data: flags.Data = None,
) -> None:
    """Referee a simulated game, on the dashboard. It needs no camera, and nothing is kept."""
    match = flags.new_match(game, "Ann,Bo", None)

    from cardref.archive.archive import Archive
    from cardref.capture.sources import Recording
    from cardref.live.run import Launch, run
    from cardref.simulator import demo_film
    from cardref.web.server import Server
    from vision.frames import Frame

    frames = (Frame.of(t, picture) for t, picture in demo_film(match.game.name).frames())
    server = Server(flags.data_folder(data) / "network", port)
    detectors = flags.detectors(model, None, data)
    with TemporaryDirectory(prefix="cardref-demo-", ignore_cleanup_errors=True) as folder:
        archive = Archive(Path(folder))
        archive.change_settings(keep_video="yes")  # nobody is filmed, and the replay has something to show
        launch = Launch(browser, as_json, demo=True)
        run(Recording(frames, "A rendered game"), detectors, match, archive, server, launch)


def _chosen_camera(archive: Archive) -> str | None:
    from cardref.archive.store import UnavailableError

    try:
        return archive.settings().camera
    except UnavailableError:  # a full disk must not stop a game
        return None
