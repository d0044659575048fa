"""Frames from a video file or a network stream."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Final

import av
from av.container import InputContainer

from vision.decoding import Converter
from vision.errors import VisionError
from vision.frames import Frame

_LONGEST_SIDE: Final = 8192
# Only formats that hold their own pictures. A playlist would have FFmpeg open whatever it names.
_FILE_OPTIONS: Final = {
    "protocol_whitelist": "file",
    "format_whitelist": "mov,matroska,avi,mpegts,mpeg,mpegvideo,flv,asf,ogg,mxf,nut,dv,ivf,gif,"
    "h264,hevc,m4v,mjpeg,yuv4mpegpipe",
}
_SCHEMES: Final = ("rtsp", "rtsps", "http", "https", "rtmp", "rtmps", "srt", "udp", "rtp", "tcp")
_STREAM_OPTIONS: Final = {
    "protocol_whitelist": ",".join([*_SCHEMES, "tls", "crypto"]),
    "rtsp_flags": "prefer_tcp",  # Wi-Fi loses UDP packets, which smears the picture
    "allowed_media_types": "video",
    "http_proxy": "",  # or the environment's proxy would get the password and the pictures
    "analyzeduration": "500000",
    "fpsprobesize": "0",
}
# Each kind of stream takes only some of them.
warnings.filterwarnings("ignore", category=av.UnusedOptionWarning, module=__name__)
_STREAM_TIMEOUTS: Final = (10.0, 3.0)
_PHOTOS: Final = (b"\xff\xd8\xff", b"\x89PNG")
_TORN_BYTES: Final = 256
_UNTIMED: Final = ("mpjpeg", "mjpeg", "jpeg_pipe", "h264", "hevc")


class RefusedError(VisionError):
    """A stream wants another name or password."""


def stream_name(url: str) -> str:
    """The scheme and host. A password may be before the host, in the path or in the query."""
    scheme, separator, rest = url.partition("://")
    if not separator or scheme.lower() not in _SCHEMES:
        raise VisionError("A stream's address must begin with rtsp://, rtsps://, http:// or https://.")
    # With an @ further on, there is no telling where the password ends and the host begins.
    host = re.fullmatch(r"(?:[^/?#]*@)?((?:[\w.-]+|\[[\w:.]+\])(?::\d+)?)(?:[/?#][^@]*)?", rest)
    return f"{scheme.lower()}://{host[1] if host else '…'}"


class Video:
    """Opens at once, so that a bad source is refused before anything starts. It can be played once."""

    def __init__(self, source: Path | str, fps: float = 30) -> None:
        """A `Path` is a file and a `str` is a stream's URL. A faster video is thinned to about `fps`."""
        self.name = stream_name(source) if isinstance(source, str) else str(source)
        self.broke_off = False
        self._container = self._open_stream(source) if isinstance(source, str) else self._open_file(source)
        try:
            self._stream = self._pictures()
        except VisionError:
            self.close()
            raise
        self.duration = self._container.duration / av.time_base if self._container.duration else None
        # False where the source has no timestamps, and FFmpeg makes them up.
        self.timed = self._container.format.name not in _UNTIMED
        # A file on a web server is not live.
        self.live = isinstance(source, str) and not (self.duration and self.name.startswith("http"))
        self._least_step = 0.7 / fps if self.timed else 0
        # Decoding several frames at once is faster, but delays each.
        self._stream.cctx.thread_type = "SLICE" if self.live else "AUTO"
        if (self._stream.average_rate or 0) > 3.3 * fps:
            self._stream.cctx.skip_frame = "NONREF"

    def close(self) -> None:
        self._container.close()

    def __iter__(self) -> Iterator[Frame]:
        """Times count from the first frame. Damaged parts are skipped; `broke_off` tells of a lost end."""
        converter = Converter(min(max(float(self._stream.sample_aspect_ratio or 1), 0.5), 2))
        shown = None
        with self._container:
            for t, decoded in self._timed():
                self._check_size(decoded.width, decoded.height)
                if shown is None or t - shown >= self._least_step:
                    shown = t
                    yield converter.frame(t, decoded)
        if shown is None:
            raise VisionError(f"No picture of {self.name} could be decoded.")

    def _open_file(self, path: Path) -> InputContainer:
        try:
            with path.open("rb") as file:
                start = file.read(12)
            # An absolute path, or FFmpeg takes "a:b.mp4" for a protocol.
            return av.open(str(path.absolute()), container_options=_FILE_OPTIONS)
        except av.FFmpegError:
            if not start:
                raise VisionError(f"{self.name} is an empty file, not a video or picture.") from None
            if start[4:8] == b"ftyp":
                raise VisionError(
                    f"{self.name} is cut short or damaged, and its index is lost. Copy it again."
                ) from None
            if start.startswith(_PHOTOS):
                raise VisionError(f"{self.name} is a photo, or part of one, and no video.") from None
            raise VisionError(f"{self.name} is not a video or picture that can be read.") from None
        except OSError as error:
            raise VisionError(f"Cannot open {self.name}: {error.strerror}.") from None

    def _open_stream(self, url: str) -> InputContainer:
        scheme, _, rest = url.partition("://")
        try:
            return av.open(
                f"{scheme.lower()}://{rest}", container_options=_STREAM_OPTIONS, timeout=_STREAM_TIMEOUTS
            )
        except av.HTTPUnauthorizedError, av.HTTPForbiddenError:
            raise RefusedError(f"{self.name} refused the name or password.") from None
        except av.ExitError:
            raise VisionError(f"Cannot open {self.name}: it does not answer.") from None
        except av.FFmpegError as error:  # its full text has the URL
            raise VisionError(f"Cannot open {self.name}: {error.strerror}.") from None

    def _pictures(self) -> av.VideoStream:
        cover = av.stream.Disposition.attached_pic
        stream = next((s for s in self._container.streams.video if not s.disposition & cover), None)
        if stream is None:
            raise VisionError(f"{self.name} has no pictures in it.")
        if not stream.cctx:
            raise VisionError(f"{self.name} is in a video format that cannot be read.")
        self._check_size(stream.cctx.width, stream.cctx.height)
        return stream

    def _check_size(self, width: int, height: int) -> None:
        if max(width, height) > _LONGEST_SIDE:
            raise VisionError(f"{self.name} is over {_LONGEST_SIDE} px wide or high, which is the limit.")

    def _timed(self) -> Iterator[tuple[float, av.VideoFrame]]:
        """Times rise even where the stamps are missing or start again, as in recordings joined together."""
        step = 1 / float(self._stream.guessed_rate or 30)
        t, shift = -step, None
        for decoded in self._decoded():
            if decoded.time is None:
                t += step
            elif shift is None or decoded.time + shift < t - 0.5:
                t += step
                shift = t - decoded.time
            else:
                t = max(decoded.time + shift, t)
            yield t, decoded

    def _decoded(self) -> Iterator[av.VideoFrame]:
        reached = 0.0  # by any track, since the sound may outlast the picture
        read = 0  # bytes
        try:
            for packet in self._container.demux(self._stream) if self.live else self._container.demux():
                if packet.pts is not None and packet.time_base:
                    reached = max(reached, (packet.pts + (packet.duration or 0)) * float(packet.time_base))
                read = max(read, (packet.pos or 0) + packet.size)
                if packet.stream is self._stream:
                    try:
                        yield from self._stream.decode(packet)
                    except av.InvalidDataError:
                        continue
        except av.FFmpegError:
            self.broke_off = True
        self.broke_off |= reached + 1 < (self.duration or 0)
        # What a browser or a recorder that crashed has written has no length, but it ends in a torn frame.
        if self.duration is None and not self.live and "matroska" in self._container.format.name:
            self.broke_off |= (self._container.size or 0) - read > _TORN_BYTES
