"""The referee's thread: frames in, boards out. It alone touches the match."""

import threading
from collections.abc import Callable
from queue import SimpleQueue

from cardref.capture.awake import awake
from cardref.capture.feed import Feed
from cardref.live.board import Board, board_of
from cardref.live.latest import Latest
from cardref.live.preview import Preview
from referee.match import Match
from vision.detector import Detector
from vision.errors import VisionError
from vision.frames import Frame
from vision.lettering import JOKER_HINT
from vision.observer import Observer


class LiveReferee:
    def __init__(
        self,
        feed: Feed,
        detector: Detector,
        match: Match | None,
        on_change: Callable[[Match], None],
    ) -> None:
        """`on_change` is called, on the referee's thread, after each new board of a match."""
        self.match = match
        self.board: Latest[Board] = Latest(board_of(match, feed.state.name, ""))
        self.preview: Latest[Preview | None] = Latest(None)
        self.ended = threading.Event()
        self.failure: Exception | None = None
        self.feed, self._on_change = feed, on_change
        self._stopped = False
        self._observer = Observer(detector)
        self._requests: SimpleQueue[Match] = SimpleQueue()
        self._shown: object = None
        self._thread = threading.Thread(target=self._run, name="referee", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped = True
        self.feed.wake()
        if self._thread.is_alive():
            self._thread.join()
        self.feed.close()

    def begin(self, match: Match) -> None:
        """Referee another match, from the next frame on."""
        self._requests.put(match)

    def _run(self) -> None:
        notice = "The video has ended."
        try:
            with awake():
                self._follow()
        except Exception as error:
            self.failure = error
            notice = str(error) if isinstance(error, VisionError) else "The referee has stopped on an error."
        try:
            if self.match:
                self.match.finish()
            self._show(notice)
        finally:
            self.ended.set()

    def _follow(self) -> None:
        while not self._stopped and (state := self.feed.state).condition != "ended":
            if state.condition != "live":
                self._show("" if state.condition == "connecting" else "There is no picture.")
            if frame := self.feed.next():
                self._watch(frame)
        if self.feed.failure:
            raise self.feed.failure

    def _watch(self, frame: Frame) -> None:
        while not self._requests.empty():
            self.match = self._requests.get()
        observation, piles = self._observer.observe(frame), None
        if self.match:
            self.match, dealing = self.match.rematch() or (self.match, [])
            for earlier in dealing:
                self.match.observe(earlier)
            self.match.observe(observation)
            piles = tuple((s.centre, s.height, s.cards[-1] if s.cards else None) for s in self.match.spots)
        self._show(JOKER_HINT if observation.joker else "")
        self.preview.set(Preview(frame, observation, piles))

    def _show(self, notice: str) -> None:
        match = self.match
        state = (match, match and (match.calls, match.prompt), notice)
        if state != self._shown:
            self._shown = state
            self.board.set(board_of(match, self.feed.state.name, notice))
            if match:
                self._on_change(match)
