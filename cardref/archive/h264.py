"""How video is encoded: cheaply, frame by frame, and in a file that is whole wherever it is cut off."""

from contextlib import ExitStack, suppress
from fractions import Fraction
from pathlib import Path
from typing import Final

import av
import cv2
import numpy as np

from vision.frames import Frame

MILLISECOND: Final = Fraction(1, 1000)
MOST_FPS: Final = 30
_LONG_SIDE, _SHORT_SIDE = 1280, 720
# No frame waits for a later one, and every key frame carries all that a decoder needs.
_X264: Final = {
    "preset": "ultrafast",
    "tune": "zerolatency",
    "crf": "27",
    "g": "60",
    "x264-params": "repeat-headers=1:vbv-maxrate=2000:vbv-bufsize=4000",
}
# Fragments while it is written, and an ordinary MP4 once it is closed.
_MP4: Final = {"movflags": "hybrid_fragmented+empty_moov", "frag_duration": "400000", "flush_packets": "1"}


def filmed_size(size: tuple[int, int]) -> tuple[int, int]:
    zoom = min(1, _LONG_SIDE / max(size), _SHORT_SIDE / min(size))
    return max(2, round(size[0] * zoom / 2) * 2), max(2, round(size[1] * zoom / 2) * 2)


class Encoder:
    """Frames are stretched to its size. With a path, they also go to that file, whose time starts at 0."""

    def __init__(self, size: tuple[int, int], start_ms: int, path: Path | None) -> None:
        self.size, self.on_disk, self._start_ms = size, path is not None, start_ms
        with ExitStack() as stack:
            if path:
                file = stack.enter_context(path.open("xb", buffering=0))
                self._file = stack.enter_context(av.open(file, "w", "mp4", container_options=_MP4))
                self._stream = self._file.add_stream("libx264", MOST_FPS, dict(_X264))
                self._stream.time_base = MILLISECOND
                self._codec = self._stream.cctx
            else:
                self._codec = av.CodecContext.create("libx264", "w")
                self._codec.framerate, self._codec.options = Fraction(MOST_FPS), dict(_X264)
            self._codec.width, self._codec.height = size
            self._codec.pix_fmt, self._codec.time_base, self._codec.thread_count = "yuv420p", MILLISECOND, 1
            self.close = stack.pop_all().close

    def encode(self, ms: int, frame: Frame) -> tuple[bytes, bool]:
        """The frame's bytes, and whether it is a key frame."""
        picture = av.VideoFrame(*self.size, "yuv420p")
        for plane, pixels in zip(picture.planes, (frame.luma, *frame.chroma), strict=True):
            rows = np.asarray(plane, np.uint8).reshape(-1, plane.line_size)
            rows[: plane.height, : plane.width] = cv2.resize(pixels, (plane.width, plane.height))
        picture.pts, picture.time_base = ms - self._start_ms, MILLISECOND
        (packet,) = self._codec.encode(picture)
        encoded = bytes(packet), packet.is_keyframe
        if self.on_disk:
            packet.stream, packet.duration = self._stream, 1000 // MOST_FPS
            self._file.mux(packet)
        return encoded

    def abandon(self) -> None:
        """Close, whatever the disk says. The fragments that it took can be read as they are."""
        with suppress(OSError, av.FFmpegError):
            self.close()
