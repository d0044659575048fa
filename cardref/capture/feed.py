"""The capture thread. It keeps draining the source, so that the picture never lags behind the table."""

import math
import threading
import time
from collections import deque
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Final, Literal

import numpy as np

from cardref.capture.sources import Kind, Source, UnpluggedError
from cardref.capture.timeline import Timeline
from vision.errors import VisionError
from vision.frames import Frame
from vision.videos import RefusedError

Condition = Literal[
    "no-source", "connecting", "live", "silent", "frozen", "unplugged", "unavailable", "refused", "ended"
]

_BUFFER_S: Final = 0.5
_RECORDED_BUFFER_S: Final = 0.1  # it can wait, and a decoder keeps all the memory that it once needed
# This far behind a live source, and for this long, the consumer gets every other frame. A hiccup costs none.
_HURRY_S: Final = 0.25
_HICCUP_S: Final = 1.0
# How long a live frame waits for room. After a stall a network sends a burst, which the consumer can take.
_BURST_S: Final = 0.012
_SILENT_S: Final = 1.5
_REOPEN_FROZEN_S: Final = 4.0
_RETRY_S: Final = 0.5
_RETRY_REFUSED_S: Final = 30.0  # cameras lock out those who keep trying a wrong password
_TICK_S: Final = 0.1


@dataclass(frozen=True, slots=True)
class FeedState:
    condition: Condition
    kind: Kind | None = None
    name: str = ""


@dataclass(slots=True)
class _Turn:
    """One source's time at the feed. Its thread may outlive it, stuck in a driver."""

    source: Source
    stopped: threading.Event = field(default_factory=threading.Event)
    began: float = field(default_factory=time.perf_counter)  # when a recording's first frame is due
    condition: Condition = "connecting"
    fresh_at: float = 0.0  # when the last new picture came
    repeating: bool = False
    failure: Exception | None = None


class Feed:
    """Any thread may switch it, wake it or read its state. One takes its frames, whose times only rise."""

    def __init__(self, source: Source | None = None, start: float = 0.0) -> None:
        self.lost = 0  # frames dropped because the consumer was behind
        self._timeline = Timeline(start)
        self._buffer: deque[Frame] = deque()
        self._changed = threading.Condition()
        self._turn: _Turn | None = None
        self._threads: list[threading.Thread] = []
        self._woken = False
        self._behind_since = math.inf
        self._told = self.state
        self.switch(source)

    @property
    def source(self) -> Source | None:
        return turn.source if (turn := self._turn) else None

    @property
    def failure(self) -> Exception | None:
        """Why the source has `ended`, unless it played to its end."""
        return turn.failure if (turn := self._turn) else None

    @property
    def state(self) -> FeedState:
        with self._changed:
            if (turn := self._turn) is None:
                return FeedState("no-source")
            condition = "live" if self._buffer and turn.condition == "ended" else turn.condition
            quiet = not turn.source.recorded and time.perf_counter() - turn.fresh_at > _SILENT_S
            if turn.condition == "live" and quiet:
                condition = "frozen" if turn.repeating else "silent"
            return FeedState(condition, turn.source.kind, turn.source.name)

    @property
    def backlog(self) -> float:
        """How many seconds the consumer is behind."""
        with self._changed:
            return self._backlog()

    def switch(self, source: Source | None) -> None:
        """Returns at once. No frame of the former source follows."""
        with self._changed:
            if self._turn:
                self._turn.stopped.set()
            self._buffer.clear()
            self._turn = _Turn(source) if source else None
            if self._turn:
                thread = threading.Thread(
                    target=self._capture, args=[self._turn], name="capture", daemon=True
                )
                self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
                thread.start()
            self._changed.notify_all()

    def skip_to(self, t: float) -> None:
        """No frame from now on is earlier than this, as a resumed match needs."""
        with self._changed:
            shift = self._timeline.skip_to(t, self._buffer[0].t if self._buffer else None)
            self._buffer = deque(replace(frame, t=frame.t + shift) for frame in self._buffer)

    def next(self) -> Frame | None:
        """Waits for a frame. None instead when the state has changed, or after `wake`."""
        with self._changed:
            while True:
                if (state := self.state) != self._told or self._woken:
                    self._told, self._woken = state, False
                    return None
                if self._buffer:
                    break
                self._changed.wait(_TICK_S)
            behind = self._backlog() > _HURRY_S and self._turn and not self._turn.source.recorded
            self._behind_since = min(self._behind_since, self._buffer[0].t) if behind else math.inf
            if self._buffer[0].t - self._behind_since > _HICCUP_S:
                self._drop_oldest()
            self._changed.notify_all()
            return self._buffer.popleft()

    def wake(self) -> None:
        with self._changed:
            self._woken = True
            self._changed.notify_all()

    def close(self) -> None:
        """Lets go of the source, and waits a moment for its thread."""
        self.switch(None)
        for thread in self._threads:
            thread.join(timeout=2)

    def _capture(self, turn: _Turn) -> None:
        pause = 0.0
        while not turn.stopped.wait(pause):
            condition: Condition = "unavailable"
            try:
                condition = self._drain(turn)
            except UnpluggedError:
                condition = "unplugged"
            except RefusedError:
                condition = "refused"
            except Exception as error:
                if turn.source.recorded or not isinstance(error, VisionError):
                    condition, turn.failure = "ended", error
            with self._changed:
                turn.condition = condition
                self._changed.notify_all()
            if condition == "ended":
                return
            pause = _RETRY_REFUSED_S if condition == "refused" else _RETRY_S

    def _drain(self, turn: _Turn) -> Condition:
        """One connection, and how it ended."""
        source, previous, zero, opened_at = turn.source, None, 0.0, 0.0
        with closing(source.frames(turn.stopped)) as frames:
            for frame in frames:
                now = time.perf_counter()
                if previous is None:
                    zero, opened_at = turn.began - frame.t / source.speed, now
                if turn.stopped.wait(zero + frame.t / source.speed - now if source.recorded else 0):
                    break
                # Not even the first repeat is passed on: a card frozen in the air would seem to lie still.
                turn.repeating = source.noisy and previous is not None and _same(frame, previous)
                if turn.repeating:
                    if now - max(turn.fresh_at, opened_at) > _REOPEN_FROZEN_S:
                        return "frozen"
                    continue
                # After a freeze, the first picture may well be the frozen one.
                if previous is not None or turn.condition != "frozen":
                    self._put(turn, frame, first=previous is None)
                previous = frame
        return "ended" if source.recorded else "silent"

    def _put(self, turn: _Turn, frame: Frame, first: bool) -> None:
        with self._changed:
            recorded = turn.source.recorded
            room, patience = (_RECORDED_BUFFER_S, None) if recorded else (0.8 * _BUFFER_S, _BURST_S)
            self._changed.wait_for(lambda: turn.stopped.is_set() or self._backlog() < room, patience)
            if turn.stopped.is_set():
                return
            turn.condition, turn.fresh_at = "live", time.perf_counter()
            t = self._timeline.place(frame.t, first, recorded, turn.fresh_at)
            self._buffer.append(replace(frame, t=t))
            while not recorded and self._backlog() > _BUFFER_S:
                self._drop_oldest()
            self._changed.notify_all()

    def _backlog(self) -> float:
        return self._buffer[-1].t - self._buffer[0].t if self._buffer else 0

    def _drop_oldest(self) -> None:
        self._buffer.popleft()  # the referee sees the gap in the times
        self.lost += 1


def _same(one: Frame, other: Frame) -> bool:
    return np.array_equal(one.luma[::16], other.luma[::16]) and np.array_equal(one.luma, other.luma)
