"""What a feed can be switched to."""

import contextlib
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Final, Literal

from vision.cameras import Camera, Device, devices
from vision.errors import VisionError
from vision.frames import Frame
from vision.videos import Video, stream_name

Kind = Literal["camera", "stream", "phone", "file", "demo"]
Frames = Generator[Frame]

_LIVE_FPS: Final = 60
_MOST_LAG_S: Final = 1.0
_CATCH_UP_S: Final = 2.0
_CLOCK_DRIFT: Final = 0.001


class UnpluggedError(VisionError):
    """The camera is not among those that the system lists."""


class Source(ABC):
    kind: Kind
    name: str  # safe to show and to store
    # A recording waits for its time, loses no frame, and ends. Anything else is opened again when it fails.
    recorded = False
    speed = 1.0  # of a recording, against real time
    # Straight from a sensor, whose noise makes every frame differ: one that does not is frozen.
    noisy = False

    @abstractmethod
    def frames(self, stopped: Event) -> Frames:
        """One connection. Times may start anywhere. It raises VisionError, or ends, when that is lost."""


class Webcam(Source):
    kind = "camera"
    noisy = True

    def __init__(self, name: str) -> None:
        """By one of the `camera_names`."""
        present = devices()
        device = next((device for device in present if device.name == name), None)
        if device is None:
            raise UnpluggedError(f"No camera called {name} is plugged in.")
        self.name, self._device = name, device
        self._others = {other.path for other in present if other.path != device.path}
        self._opened: Camera | None = None

    def open(self) -> None:
        """Now, and not on the feed's thread: macOS asks for leave to use it only on the main one."""
        self._opened = Camera(self._find())

    def frames(self, stopped: Event) -> Frames:
        camera, self._opened = self._opened or Camera(self._find()), None
        yield from camera

    def _find(self) -> Device:
        """In whichever port it is now. Never another camera, which may face the room."""
        for device in devices():
            if device.model == self._device.model and device.path not in self._others:
                return device
        raise UnpluggedError(f"{self.name} is unplugged.")


class Stream(Source):
    kind = "stream"

    def __init__(self, url: str) -> None:
        self._url = url.strip()
        self.name = stream_name(self._url)
        self._opened: Video | None = None

    def open(self) -> None:
        """Now, so that a wrong address is refused at once."""
        self._opened = Video(self._url, _LIVE_FPS)

    def frames(self, stopped: Event) -> Frames:
        video, self._opened = self._opened or Video(self._url, _LIVE_FPS), None
        self.recorded = not video.live
        if self.recorded:
            yield from video
        elif video.timed:
            yield from until_behind(video)
        else:
            yield from (replace(frame, t=time.perf_counter()) for frame in video)


def until_behind(frames: Iterable[Frame]) -> Frames:
    """Ends when frames have been late for a while: only a new connection empties the network's queues."""
    least_delay, punctual_at = math.inf, 0.0
    for frame in frames:
        now = time.perf_counter()
        delay = now * (1 - _CLOCK_DRIFT) - frame.t
        least_delay = min(least_delay, delay)
        if delay - least_delay < _MOST_LAG_S:
            punctual_at = now
            yield frame
        elif now - punctual_at > _CATCH_UP_S:
            return


class Recording(Source):
    """Frames that are played in real time, once."""

    recorded = True

    def __init__(self, frames: Iterable[Frame], name: str, kind: Kind = "demo") -> None:
        self._frames, self.name, self.kind = frames, name, kind

    @classmethod
    def of_file(cls, path: Path) -> Recording:
        return cls(Video(path, _LIVE_FPS), str(path), "file")

    def frames(self, stopped: Event) -> Frames:
        yield from self._frames


def camera_names() -> list[str]:
    return [device.name for device in devices()]


def usual_source(preferred: str | None = None) -> Source | None:
    """The preferred camera if it is there, or else the first. One that is busy is left to the feed."""
    names = camera_names()
    if not names:
        return None
    webcam = Webcam(preferred if preferred is not None and preferred in names else names[0])
    with contextlib.suppress(VisionError):
        webcam.open()
    return webcam


def source_named(text: str) -> Source:
    """As on the command line: a URL, a camera's number or name, or a file. It is opened at once."""
    source: Stream | Webcam
    if "://" in text:
        source = Stream(text)
    elif device := next((d for d in devices() if text in (str(d.number), d.name)), None):
        source = Webcam(device.name)
    elif text.isdecimal() and len(text) < 4:
        known = ", ".join(f"{device.number} is {device.name}" for device in devices())
        raise UnpluggedError(f"There is no camera {text}: {known or 'plug one in, or try `cardref demo`'}.")
    else:
        return Recording.of_file(Path(text))
    source.open()
    return source
