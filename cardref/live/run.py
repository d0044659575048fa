"""Starts the threads of a live match, reports on the terminal, and stops them again."""

import contextlib
import json
import threading
import time
import webbrowser

import typer

from cardref.capture.feed import Feed
from cardref.capture.sources import Source
from cardref.live.board import Headline
from cardref.live.referee import LiveReferee
from cardref.live.scoresheets import Scoresheets
from cardref.terminal import printable
from cardref.web.app import create_app
from cardref.web.pairing import print_invitation
from cardref.web.server import Server
from referee.match import Match
from vision.detector import Detector


def _say(text: str) -> None:
    typer.echo(printable(text), err=True)


def run(
    source: Source | None,
    detector: Detector,
    match: Match | None,
    server: Server,
    browser: bool,
    as_json: bool,
    scoresheets: Scoresheets | None = None,
    network: bool = False,
) -> None:
    """Until Ctrl+C. With `as_json`, only until the source ends, and then the record is printed."""
    said: Headline | None = None

    def on_change(match: Match) -> None:
        nonlocal said
        if said != (headline := referee.board.value.headline):
            said = headline
            _say(f"{headline.title:9} {headline.text} {headline.advice}".rstrip())
        try:
            if scoresheets:
                scoresheets.keep(match)
        except OSError as error:  # a full disk must not stop the game
            _say(f"cardref: cannot save the record: {error.strerror}.")

    referee = LiveReferee(Feed(), detector, match, on_change)
    with server.serving(create_app(referee, server)) as address, contextlib.suppress(KeyboardInterrupt):
        if network:
            server.open_network()
        referee.feed.switch(source)
        _say(f"The dashboard is at {address} (Ctrl+C stops it).")
        if network:
            print_invitation(server.invitations[0])
        if browser:  # a text browser would not return
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        referee.start()
        try:
            while not (referee.ended.is_set() and (as_json or referee.failure)):
                time.sleep(0.2)  # on Windows, Ctrl+C cannot interrupt waiting for an event
        finally:
            referee.stop()
    if as_json and referee.match:
        typer.echo(json.dumps(referee.match.record()))
    if referee.failure:
        raise referee.failure
