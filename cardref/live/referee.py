"""The referee's thread: frames and commands in, states out. It alone touches the match."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from queue import SimpleQueue
from typing import Final

from cardref.archive.archive import Archive
from cardref.archive.recording import Recording
from cardref.capture.deck_check import DeckCheck
from cardref.capture.feed import Feed, FeedState
from cardref.capture.setup_check import SetupCheck
from cardref.capture.sources import Source
from cardref.errors import InputError
from cardref.live.announcer import Announcer
from cardref.live.latest import Latest
from cardref.live.preview import Preview
from cardref.live.state import Play, State
from referee.corrections import Correction
from referee.match import Match
from referee.remarks import Topic
from vision.detector import Detector
from vision.errors import VisionError
from vision.frames import Frame
from vision.observer import Observer
from vision.sightings import Observation

# This far behind the camera, the preview is shed, and then the video. The feed drops frames only later.
_SHED_PREVIEW_S: Final = 0.08
_SHED_VIDEO_S: Final = 0.16
_TRICKLE_S: Final = 0.5  # between pictures that are being shed, or that show a still table
_STOPPED: Final = "The referee has stopped on an error."


class NotNowError(InputError):
    """A command that makes sense, but not as things stand."""


class LiveReferee:
    """Any thread may give it a command, which returns when its effect is stored and shown."""

    def __init__(self, feed: Feed, detector: Detector, archive: Archive) -> None:
        self.feed, self.archive, self.detector = feed, archive, detector
        self.state: Latest[State] = Latest(State(feed.state))
        self.preview: Latest[Preview | None] = Latest(None)
        self.listeners: list[Callable[[State], object]] = []  # called on the referee's thread
        self.frame: Frame | None = None  # the latest
        self.failure: Exception | None = None  # what stopped the thread
        self.match: Match | None = None  # for others only once the thread has stopped
        self._recording: Recording | None = None
        self._announcer: Announcer | None = None
        self._source: Source | None = None
        self._observer, self._check = Observer(detector), SetupCheck()
        self._deck: DeckCheck | None = None
        self._commands: SimpleQueue[tuple[Callable[[], object], Future[None]]] = SimpleQueue()
        self._taking = threading.Lock()  # so that no command is queued behind the thread's end
        self._stopped = self._joker = self._finished = False
        self._filmed_at = 0.0
        self._signs: object = None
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
        self._command(lambda: self._take_up(self.archive.begin(match, self.feed.state.name)))

    def resume(self, match_id: str) -> None:
        recording = self.archive.resume(match_id)  # slow, so not on the referee's thread
        try:
            self._command(lambda: self._take_up(recording))
        except NotNowError:
            recording.close()
            raise

    def end(self, match_id: str | None = None) -> None:
        """Close the match; if an id is given, only that one."""

        def end() -> None:
            if self._recording and match_id in (None, self._recording.id):
                self._take_up(None)

        self._command(end)

    def correct(self, correction: Correction, match_id: str | None = None) -> None:
        """Raises `MalformedError` if it makes no sense."""

        def correct() -> None:
            if self._recording is None or match_id not in (None, self._recording.id):
                raise NotNowError("That match is not in play.")
            self._recording.correct(correction)
            if self._finished:
                self._recording.finish()
            self._signs = None

        self._command(correct)

    def check_deck(self, on: bool) -> None:
        def check() -> None:
            if on and self.match:
                if self.match.calls and not self.match.position.status.is_final:
                    raise NotNowError("End the match before checking the deck.")
                self._take_up(None)
            self._deck = DeckCheck() if on else None

        self._command(check)

    def use(self, detector: Detector) -> None:
        def use() -> None:
            self.detector, self._observer = detector, Observer(detector)
            self._deck = self._deck and DeckCheck()

        self._command(use)

    def _command(self, command: Callable[[], object]) -> None:
        done: Future[None] = Future()
        with self._taking:
            if self._stopped:
                raise NotNowError("The referee has stopped.")
            self._commands.put((command, done))
        self.feed.wake()
        done.result()

    def _run(self) -> None:
        try:
            try:
                while not self._stopped:
                    self._step()
            finally:
                if self._recording:
                    self._recording.close()
            self._publish(self.state.value.camera)
        except Exception as error:
            self.failure = error
            self._show(replace(self.state.value, failure=_STOPPED))
        finally:
            with self._taking:
                self._stopped = True
            while not self._commands.empty():
                self._commands.get()[1].set_exception(NotNowError("The referee has stopped."))

    def _step(self) -> None:
        frame = self.feed.next()
        if frame:
            self._watch(frame)
        camera = self.feed.state
        if self._recording and camera.condition == "ended" and not self._finished:
            self._recording.finish()
        self._finished = camera.condition == "ended"
        self._publish(camera)
        while not self._commands.empty():
            command, done = self._commands.get()
            try:
                command()
                self._publish(camera)
            except Exception as error:
                done.set_exception(error)
            else:
                done.set_result(None)

    def _take_up(self, recording: Recording | None) -> None:
        if self._recording:
            self._recording.close()
        self._recording, self._deck = recording, None
        self.match = recording.match if recording else None
        self._announcer = Announcer(recording.match) if recording else None

    def _watch(self, frame: Frame) -> None:
        if (source := self.feed.source) is not self._source:
            self._source, self._observer, self._check = source, Observer(self.detector), SetupCheck()
        seen = self._observer.observe(frame)
        self.frame, self._joker = frame, seen.joker
        behind = 0 if source and source.recorded else self.feed.backlog
        if self._recording:
            if (recording := self._recording.rematch()) is not self._recording:
                self._take_up(recording)
            film = behind < _SHED_VIDEO_S or frame.t - self._filmed_at > _TRICKLE_S
            self._filmed_at = frame.t if film else self._filmed_at
            recording.observe(seen, frame if film else None)
        if self._deck:
            self._deck.update(seen)
        self._check.update(frame, seen)
        self._offer_preview(frame, seen, self.feed.backlog > _SHED_PREVIEW_S)

    def _offer_preview(self, frame: Frame, seen: Observation, shed: bool) -> None:
        last, match = self.preview.value, self.match
        if last and frame.t - last.frame.t < _TRICKLE_S:
            if shed or not self.preview.watched:
                return
            if not (seen.cover.any() or last.observation.cover.any()):
                return
        self.preview.set(Preview(frame, seen, match.spots if match and _has_secrets(match) else None))

    def _publish(self, camera: FeedState) -> None:
        """Whatever the recording's match shows has been committed."""
        recording, announcer, play = self._recording, self._announcer, None
        if recording and announcer:
            match, play = recording.match, self.state.value.play
            # Most frames change nothing, and these tell so cheaply.
            signs = (match, match.calls, match.position, match.prompt, match.glimpse, match.remarks)
            if signs != self._signs:
                self._signs = signs
                announcer.update()
                play = Play.of(recording.id, match, announcer.cues, announcer.remark)
        failure = self.feed.failure
        self._show(
            State(
                camera,
                self.state.value.version,
                play,
                self._check.complaints if camera.condition == "live" else (),
                self._deck.read if self._deck else None,
                self._joker,
                recording.notice if recording else "",
                "" if failure is None else str(failure) if isinstance(failure, VisionError) else _STOPPED,
            )
        )

    def _show(self, state: State) -> None:
        if state != self.state.value:
            self.state.set(state := replace(state, version=state.version + 1))
            for listener in self.listeners:
                listener(state)


def _has_secrets(match: Match) -> bool:
    topic = match.prompt.topic if match.prompt else None
    return topic is Topic.FOR_PLACES or not (topic is Topic.SHOW or match.position.status.is_final)
