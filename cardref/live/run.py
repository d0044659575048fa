"""Starts the threads of a live match, reports on the terminal, and stops them again."""

import gc
import json
import signal
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue

import typer

from cardref.archive.archive import Archive
from cardref.capture.feed import Feed
from cardref.capture.sources import Source
from cardref.detectors import Detectors
from cardref.live.headline import headline
from cardref.live.jobs import Jobs
from cardref.live.referee import LiveReferee
from cardref.live.state import State
from cardref.terminal import note
from cardref.web.app import create_app
from cardref.web.job_routes import UPLOADS
from cardref.web.pairing import print_invitation
from cardref.web.server import Server
from referee.match import Match


@dataclass(frozen=True, slots=True)
class Launch:
    browser: bool
    as_json: bool  # stop when the source ends, and print the record
    network: bool = False
    demo: bool = False


def run(
    source: Source | None,
    detectors: Detectors,
    match: Match | None,
    archive: Archive,
    server: Server,
    launch: Launch,
) -> None:
    """Until Ctrl+C."""
    referee, states = LiveReferee(Feed(), detectors.open(), archive), SimpleQueue[State]()
    referee.listeners.append(states.put)
    failure = None
    with ExitStack() as running, suppress(KeyboardInterrupt):
        # A service manager's stop closes the match as Ctrl+C does.
        running.callback(
            signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler)
        )
        jobs = running.enter_context(closing(Jobs(referee.feed)))
        app = create_app(referee, server, jobs, detectors, launch.demo)
        gc.freeze()  # or each full collection would go through all that was imported, and hold up a verdict
        referee.start()
        running.callback(referee.stop)
        address = running.enter_context(server.serving(app, UPLOADS))
        if launch.network:
            server.open_network()
        if match:
            referee.begin(match)
        referee.feed.switch(source)
        note(f"The dashboard is at {address} (Ctrl+C stops it).")
        if launch.network:
            print_invitation(server.invitations[0])
        for warning in archive.warnings:
            note(f"cardref: {warning}")
        if launch.browser:  # a text browser would not return
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        failure = _attend(referee, states, source, launch.as_json)
    if launch.as_json and referee.match:
        typer.echo(json.dumps(referee.match.record()))
        if referee.match is not match and not launch.demo:
            note("That is the last of several matches. `cardref matches` lists them all.")
    if failure := referee.failure or failure:
        raise failure


def _attend(
    referee: LiveReferee, states: SimpleQueue[State], source: Source | None, until_ended: bool
) -> Exception | None:
    """Prints the verdicts and keeps the computer awake, neither of which the referee should wait for."""
    said, storage, keeping_awake = "", "", False
    with ExitStack() as wakeful:
        while True:
            try:
                state = states.get(timeout=0.2)  # on Windows, Ctrl+C cannot interrupt waiting
            except Empty:
                continue
            starting = source and state.camera.condition == "no-source"
            if state.play and not (state.play.glimpse or starting):
                words = headline(state, "en")
                if said != (line := f"{words.title:9} {words.text} {words.advice}".rstrip()):
                    note(said := line)
            if storage != state.storage and (storage := state.storage):
                note(f"cardref: {storage}")
            # A source that was chosen on the page fails only there, where another can be chosen.
            failed = state.failure and (referee.failure or referee.feed.source is source)
            if failed or (until_ended and state.camera.condition == "ended"):
                return referee.feed.failure
            in_play = state.play is not None and state.camera.condition != "ended"
            if in_play and not keeping_awake:
                from cardref.capture.awake import awake  # slow to load, and not needed for the first frame

                wakeful.enter_context(awake())
            elif not in_play:
                wakeful.close()
            keeping_awake = in_play
