"""Starts the threads of a live match, reports on the terminal, and stops them again."""

import contextlib
import json
import threading
import time
import webbrowser

import typer

from cardref.live.board import Headline
from cardref.live.feed import Feed
from cardref.live.referee import LiveReferee
from cardref.live.scoresheets import Scoresheets
from cardref.terminal import printable
from cardref.web.server import serving
from referee.match import Match
from vision.detector import Detector


def _say(text: str) -> None:
    typer.echo(printable(text), err=True)


def run(
    feed: Feed,
    source: str,
    detector: Detector,
    match: Match | None,
    port: int | None,
    browser: bool,
    as_json: bool,
    scoresheets: Scoresheets | None = None,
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

    referee = LiveReferee(feed, source, detector, match, on_change)
    with serving(referee, port) as address, contextlib.suppress(KeyboardInterrupt):
        _say(f"The dashboard is at {address} (Ctrl+C stops it).")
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
