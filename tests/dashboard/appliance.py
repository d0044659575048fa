"""The whole appliance in the test's own process, and a film that the test winds on."""

import math
import threading
import time
from contextlib import ExitStack, closing

import httpx

from cardref.archive.archive import Archive
from cardref.capture.feed import Feed
from cardref.capture.sources import Source
from cardref.detectors import Detectors
from cardref.live.jobs import Jobs
from cardref.live.referee import LiveReferee
from cardref.web.app import create_app
from cardref.web.job_routes import UPLOADS
from cardref.web.server import Server

PATIENCE_S = 90


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never came to pass."
        time.sleep(0.01)
    return result


class Reel(Source):
    """Frames as fast as the referee takes them, but past the first only as far as it is wound."""

    kind, name, recorded, speed = "file", "A rendered game", True, math.inf

    def __init__(self, frames):
        self._frames, self.limit, self.wound = frames, 0, threading.Event()
        self.last, self.next_t = None, 0

    def frames(self, stopped):
        for frame in self._frames:
            self.next_t = frame.t
            while self.last and frame.t > self.limit:
                if stopped.is_set():
                    return
                self.wound.wait(0.05)
                self.wound.clear()
            self.last = frame
            yield frame


class Appliance(ExitStack):
    def __init__(self, folder, detector, uploads=UPLOADS):
        super().__init__()
        self.archive, self.detectors = Archive(folder), Detectors(folder)
        self.referee = LiveReferee(Feed(), detector, self.archive)
        self.referee.start()
        self.callback(self.referee.stop)
        self.jobs = self.enter_context(closing(Jobs(self.referee.feed)))
        self.server = Server(folder / "network", 0, "127.0.0.1")
        app = create_app(self.referee, self.server, self.jobs, self.detectors)
        self.address = self.enter_context(self.server.serving(app, uploads))
        self.sockets = self.address.replace("http", "ws") + "ws/"
        self.api = self.enter_context(
            httpx.Client(base_url=self.address + "api/", trust_env=False, timeout=60)
        )

    def board(self, **parameters):
        return self.api.get("board", params=parameters).json()

    def begin(self, game="speed", players=("Ann", "Bo")):
        self.api.post("match", json={"game": game, "players": players}).raise_for_status()

    def load(self, frames):
        self.reel = Reel(frames)
        self.referee.feed.switch(self.reel)
        until(lambda: self.referee.state.value.camera.condition == "live")

    def wind(self, t=math.inf):
        """Returns when the referee has got that far."""
        self.reel.limit = t
        self.reel.wound.set()
        referee, reel = self.referee, self.reel

        def there():
            taken = reel.next_t > t and referee.frame and referee.frame.luma is reel.last.luma
            return taken or referee.failure or referee.state.value.camera.condition == "ended"

        until(there)
        assert referee.failure is None
        referee.end("none of them")  # any command waits for the frame in hand
