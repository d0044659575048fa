"""The recorder's thread. It sheds frames rather than keep the referee waiting."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Full, Queue
from typing import Final

import cv2

from cardref.archive.h264 import MOST_FPS, Encoder, filmed_size
from cardref.archive.memory import Memory
from cardref.archive.settings import Settings
from cardref.archive.shelf import Shelf
from cardref.archive.store import ArchiveError
from vision.arrays import Picture
from vision.frames import Frame

_WAITING: Final = 8  # frames
_JITTER_S: Final = 0.012
_STILL_S: Final = 0.5  # between frames of a still table
_CHECK_S: Final = 2.0  # between looks at the settings and the disk
_GLANCE: Final = (160, 90)


class Filming:
    def __init__(self, match: str, shelf: Shelf, settings: Callable[[], Settings], live: bool) -> None:
        """Unless it is `live`, no frame is shed, and none is held for a challenge."""
        self.memory = Memory()
        self.notice = ""
        self._match, self._shelf, self._settings, self._live = match, shelf, settings, live
        self._queue: Queue[tuple[float, Frame] | None] = Queue(_WAITING)
        self._due = self._filmed_at = self._checked_at = -float("inf")
        self._glance: Picture | None = None
        self._encoder: Encoder | None = None
        self._may_keep = self._failed = False
        self._thread = threading.Thread(target=self._run, name="recorder", daemon=True)
        self._thread.start()

    def offer(self, t: float, frame: Frame) -> None:
        if t >= self._due - _JITTER_S:
            self._due = max(self._due, t) + 1 / MOST_FPS
            with suppress(Full):
                self._queue.put((t, frame), block=not self._live)

    def wait(self) -> None:
        """Until the frames that were taken are filmed."""
        self._queue.join()

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()
        self.memory = Memory()

    def _run(self) -> None:
        while waiting := self._queue.get():
            try:
                self._film(*waiting)
            except Exception as error:  # whatever it is, the queue must still be emptied
                self._fail(error)
            self._queue.task_done()
        self._end_part()

    def _film(self, t: float, frame: Frame) -> None:
        if time.monotonic() - self._checked_at > _CHECK_S:
            self._checked_at = time.monotonic()
            self._check()
        glance, size, ms = cv2.resize(frame.luma, _GLANCE), filmed_size(frame.size), round(t * 1000)
        if self._encoder and (self._encoder.size, self._encoder.on_disk) != (size, self._may_keep):
            self._end_part()
        if self._encoder is None:
            if not (self._may_keep or self._live):
                return
            self._encoder = Encoder(
                size, ms, self._shelf.new_part(self._match, ms) if self._may_keep else None
            )
        elif t - self._filmed_at < _STILL_S and not self._moved(glance):
            return
        self._filmed_at, self._glance = t, glance
        encoded = self._encoder.encode(ms, frame)
        if self._live:
            self.memory.add(ms / 1000, *encoded, on_disk=self._encoder.on_disk)

    def _moved(self, glance: Picture) -> bool:
        return self._glance is None or int((cv2.absdiff(glance, self._glance) > 20).sum()) > 3

    def _check(self) -> None:
        if self._failed:
            return
        with suppress(ArchiveError):  # then what was last known still holds
            settings = self._settings()
            self._shelf.remove_old(settings)
            lack = settings.keep_video == "yes" and self._shelf.lack_of_room(settings)
            self._may_keep = settings.keep_video == "yes" and not lack
            self.notice = f"No video is being kept: {lack}." if lack else ""

    def _fail(self, error: Exception) -> None:
        self._failed, self._may_keep = True, False
        self.notice = f"No more video of this match is kept: {getattr(error, 'strerror', None) or error}."
        self._end_part()

    def _end_part(self) -> None:
        encoder, self._encoder = self._encoder, None
        if encoder:
            encoder.abandon()
