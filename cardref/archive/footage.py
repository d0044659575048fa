"""Reads the video of a match, on the match's clock."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import av
import cv2

from cardref.archive.memory import Memory
from cardref.archive.views import Views
from vision.decoding import Converter
from vision.frames import Frame

_LONGEST_S: Final = 5.0  # on either side of a challenged moment


@dataclass(frozen=True, slots=True)
class Part:
    """An MP4 that a browser can play and seek. Its time 0 is `start` on the match's clock."""

    start: float
    end: float
    path: Path
    mirrored: bool  # the file is as the camera gave it


@dataclass(frozen=True, slots=True)
class Still:
    t: float
    jpeg: bytes


class Footage:
    def __init__(self, files: Iterable[tuple[float, Path]], views: Views, memory: Memory | None) -> None:
        self._files, self._views, self._memory = list(files), views, memory

    def parts(self) -> list[Part]:
        parts = []
        for start, path in self._files:
            # A crash can leave a part without a frame.
            with suppress(av.FFmpegError), av.open(str(path.absolute())) as video:
                if video.duration:
                    end = start + video.duration / av.time_base
                    parts.append(Part(start, end, path, self._views.at(end).mirrored))
        return parts

    def frames(self, start: float = 0.0, end: float = float("inf")) -> Iterator[Frame]:
        """Those on disk, as the camera gave them."""
        last = -1.0
        for offset, path in self._files:
            for frame in _read(path, offset, start, end) if offset <= end else ():
                if frame.t > last:
                    last = frame.t
                    yield frame

    def stills(self, t: float, before: float, after: float, masked: bool) -> list[Still]:
        start, end = t - min(before, _LONGEST_S), t + min(after, _LONGEST_S)
        stills: dict[int, Still] = {}
        for frames in (self.frames(start, end), self._memory.frames(start, end) if self._memory else ()):
            for frame in frames:
                if (ms := round(frame.t * 1000)) not in stills:
                    stills[ms] = Still(ms / 1000, self._jpeg(frame, masked))
        return [stills[ms] for ms in sorted(stills)]

    def _jpeg(self, frame: Frame, masked: bool) -> bytes:
        view, picture = self._views.at(frame.t), frame.resized(*frame.size)
        picture = view.hide_hands(picture) if masked else picture
        picture = cv2.flip(picture, 1) if view.mirrored else picture
        return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


def _read(path: Path, offset: float, start: float, end: float) -> Iterator[Frame]:
    """As far as the file goes: a crash leaves its last fragment torn."""
    with suppress(av.FFmpegError), av.open(str(path.absolute())) as video:
        if not video.duration or offset + video.duration / av.time_base < start:
            return
        video.streams.video[0].cctx.thread_count = 1
        if start > offset:
            video.seek(int((start - offset) * av.time_base))
        for picture in video.decode(video=0):
            if (t := round(offset + (picture.time or 0), 3)) > end:
                return
            if t >= start:
                yield Converter().frame(t, picture)
