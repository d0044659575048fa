"""A film as a network camera sends it: through a real RTSP server on loopback, waiting for nobody."""

import itertools
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from fractions import Fraction
from pathlib import Path

import av

from tests.capture.streaming import StreamServer


class Broadcast:
    """It repeats the first picture until `play`. The film must have no B-frames, as a camera's has none."""

    def __init__(self, video: Path, url: str) -> None:
        self.url, self.playing = url, float("inf")  # when the film's first frame was due
        self.on_air, self.over, self._play_at = threading.Event(), threading.Event(), float("inf")
        self._film = av.open(str(video))
        self.fps = round(float(self._film.streams.video[0].average_rate))
        self.frames = self._film.streams[0].frames
        self._thread = threading.Thread(target=self._send, daemon=True)
        self._thread.start()

    def play(self, after_s: float = 0) -> None:
        self._play_at = min(self._play_at, time.perf_counter() + after_s)

    def close(self) -> None:
        self.over.set()
        self._thread.join()
        self._film.close()

    def _send(self) -> None:
        first, *rest = [(bytes(p), p.is_keyframe) for p in self._film.demux(video=0) if p.size]
        waiting = itertools.takewhile(lambda _: time.perf_counter() < self._play_at, itertools.repeat(first))
        try:
            with av.open(self.url, "w", "rtsp", container_options={"rtsp_transport": "tcp"}) as output:
                stream, start = output.add_stream_from_template(self._film.streams[0]), time.perf_counter()
                for number, frame in enumerate(itertools.chain(waiting, rest)):
                    due = start + number / self.fps
                    if self.over.wait(due - time.perf_counter()):
                        return
                    if frame is first:
                        self.playing = due
                    packet = av.Packet(frame[0])
                    packet.stream, packet.time_base = stream, Fraction(1, self.fps)
                    packet.pts, packet.dts, packet.is_keyframe = number, number, frame[1]
                    output.mux(packet)
                    self.on_air.set()
        finally:
            self.over.set()


@contextmanager
def broadcasting(video: Path, folder: Path) -> Iterator[Broadcast]:
    with closing(StreamServer(folder)) as server, closing(Broadcast(video, server.url)) as broadcast:
        assert broadcast.on_air.wait(10), "The RTSP server took no picture."
        yield broadcast
