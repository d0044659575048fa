"""Frames from a video file or a network stream."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final

import av

from vision.errors import VisionError
from vision.frames import Frame

_LONGEST_SIDE: Final = 8192
_STREAM_TIMEOUTS: Final = (10.0, 5.0)


class Video:
    """Opens at once, so that a bad source is refused before anything starts. It can be played once."""

    def __init__(self, source: Path | str) -> None:
        """A `Path` is a file and a `str` is a stream's URL."""
        self._live = isinstance(source, str)
        # A stream's password may be before the host, or in the path or the query.
        self.name = (
            re.sub(r"//(?:.*@)?([^/?]*).*", r"//\1", source) if isinstance(source, str) else str(source)
        )
        self.broke_off = False
        try:
            if isinstance(source, str):
                self._container = av.open(source, timeout=_STREAM_TIMEOUTS)
            else:  # an absolute path, or FFmpeg takes "a:b.mp4" for a protocol
                self._container = av.open(str(source.absolute()), metadata_errors="replace")
        except av.InvalidDataError:
            raise VisionError(f"{self.name} is not a video or picture that can be read.") from None
        except av.FFmpegError as error:
            raise VisionError(f"Cannot open {self.name}: {error.strerror}.") from None
        if not self._container.streams.video:
            raise VisionError(f"{self.name} has no pictures in it.")
        self._stream = self._container.streams.video[0]
        if max(self._stream.width, self._stream.height) > _LONGEST_SIDE:
            raise VisionError(f"{self.name} is over {_LONGEST_SIDE} px wide or high, which is the limit.")
        # Decoding several frames at once is faster, but delays each.
        self._stream.thread_type = "SLICE" if self._live else "AUTO"
        self.duration = self._container.duration / av.time_base if self._container.duration else None

    def __iter__(self) -> Iterator[Frame]:
        """Times count from the first frame. Damaged parts are skipped; `broke_off` tells of a lost end."""
        start, t, step = None, None, 1 / float(self._stream.guessed_rate or 30)
        with self._container:
            for frame in self._decoded():
                if frame.time is None:
                    t = 0.0 if t is None else t + step
                else:
                    start = frame.time if start is None else start
                    t = max(frame.time - start, t or 0.0)
                yield Frame.decoded(t, frame)
            expected = self._stream.duration and self._stream.duration * float(self._stream.time_base or 0)
        if t is None:
            raise VisionError(f"No picture of {self.name} could be decoded.")
        self.broke_off |= t + 1 + step < (expected or self.duration or 0)

    def _decoded(self) -> Iterator[av.VideoFrame]:
        try:
            for packet in self._container.demux(self._stream):
                try:
                    yield from packet.decode()
                except av.InvalidDataError:
                    continue
        except av.FFmpegError:
            self.broke_off = True
