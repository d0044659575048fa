"""The capture thread. It keeps draining the source, so that the picture never lags behind the table."""

import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Final

from vision.frames import Frame

_BUFFER_S: Final = 0.5


class Feed:
    def __init__(self, frames: Iterable[Frame], paced: bool) -> None:
        """A recording is `paced`: each frame waits for its time, and none is dropped."""
        self._frames, self._paced = frames, paced
        self._buffer: deque[Frame] = deque()
        self._changed = threading.Condition()
        self._stopped = threading.Event()
        self._failure: Exception | None = None

    def __iter__(self) -> Iterator[Frame]:
        """Raises what the source raised, after its last frame."""
        capture = threading.Thread(target=self._capture, name="capture", daemon=True)
        capture.start()
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._buffer or self._stopped.is_set())
                if not self._buffer:
                    break
                frame = self._buffer.popleft()
                self._changed.notify_all()
            yield frame
        capture.join(timeout=2)
        if self._failure:
            raise self._failure

    def stop(self) -> None:
        with self._changed:
            self._stopped.set()
            self._changed.notify_all()

    def _capture(self) -> None:
        start = time.monotonic()
        try:
            for frame in self._frames:
                if self._stopped.wait(frame.t - (time.monotonic() - start) if self._paced else 0):
                    break
                self._put(frame)
        except Exception as error:
            self._failure = error
        finally:
            self.stop()

    def _put(self, frame: Frame) -> None:
        with self._changed:
            while self._buffer and frame.t - self._buffer[0].t > _BUFFER_S and not self._stopped.is_set():
                if self._paced:
                    self._changed.wait()
                else:
                    self._buffer.popleft()  # the referee sees the gap in the times
            self._buffer.append(frame)
            self._changed.notify_all()
