"""A source that a test drives, and a consumer that gives up rather than hang."""

import queue
import threading

import numpy as np

from cardref.capture.sources import Source
from vision.frames import Frame

PATIENCE_S = 30


def grey(t, level):
    return Frame.of(t, np.full((16, 16, 3), level % 256, np.uint8))


class Scripted(Source):
    """Gives the frames that it is sent, and raises the errors."""

    kind, name, noisy = "camera", "scripted", True

    def __init__(self):
        self._script = queue.Queue()

    def send(self, *items):
        """Returns when the feed has had them all."""
        for item in items:
            self._script.put(item)
        self._script.join()

    def frames(self, stopped):
        while not stopped.is_set():
            try:
                item = self._script.get(timeout=0.02)
            except queue.Empty:
                continue
            try:
                if isinstance(item, Exception):
                    raise item
                yield item
            finally:
                self._script.task_done()


def take(feed, until):
    """Frames, until the feed is in the condition `until`, or a function of the frames so far says so."""
    frames, late = [], threading.Event()
    alarm = threading.Timer(PATIENCE_S, lambda: (late.set(), feed.wake()))
    alarm.start()
    try:
        while not (until(frames) if callable(until) else feed.state.condition == until):
            assert not late.is_set(), f"still {feed.state}, after {len(frames)} frames"
            if frame := feed.next():
                frames.append(frame)
    finally:
        alarm.cancel()
    return frames


def some(count):
    return lambda frames: len(frames) >= count
