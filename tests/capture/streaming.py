"""A real RTSP server on loopback, with a camera that films into it."""

import contextlib
import json
import shutil
import socket
import subprocess
import threading
import time

import av
import pytest

PASSWORD = "hemlig!7"


class StreamServer:
    def __init__(self, folder):
        self._program = shutil.which("mediamtx")
        assert self._program, (
            "This test needs mediamtx, from conda-forge or Homebrew. `run.py test` installs it."
        )
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self.url = f"rtsp://ann:{PASSWORD}@127.0.0.1:{self._port}/table"
        user = {"user": "ann", "pass": PASSWORD, "permissions": [{"action": "publish"}, {"action": "read"}]}
        settings = {
            **dict.fromkeys(["rtmp", "hls", "webrtc", "srt"], False),
            "rtspAddress": f"127.0.0.1:{self._port}",
            "rtspTransports": ["tcp"],
            "authInternalUsers": [user],
            "paths": {"table": {}},
            "logLevel": "error",
        }
        self._settings = folder / "mediamtx.yml"
        self._settings.write_text(json.dumps(settings))
        self._closed, self._camera = threading.Event(), None
        self.start()

    def start(self):
        self._process = subprocess.Popen([self._program, self._settings], cwd=self._settings.parent)
        while self._process.poll() is None:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self._port)):
                return
            time.sleep(0.02)
        pytest.fail("mediamtx did not start.")

    def stop(self):
        self._process.kill()
        self._process.wait()

    def play(self, picture_at, fps=15):
        """Films `picture_at(seconds)` in real time. The film runs on while the server is down."""
        self._camera = threading.Thread(target=self._film, args=(picture_at, fps), daemon=True)
        self._camera.start()

    def close(self):
        self._closed.set()
        self.stop()
        if self._camera:
            self._camera.join()

    def _film(self, picture_at, fps):
        size, start = picture_at(0).shape[1::-1], time.perf_counter()
        coding = {"preset": "ultrafast", "tune": "zerolatency", "crf": "20", "g": str(fps // 2)}
        while not self._closed.wait(0.1):
            with (
                contextlib.suppress(av.FFmpegError),
                av.open(self.url, "w", "rtsp", container_options={"rtsp_transport": "tcp"}) as output,
            ):
                stream, number = output.add_stream("libx264", fps, options=coding), -1
                stream.cctx.width, stream.cctx.height = size
                while not self._closed.wait(start + (number + 1) / fps - time.perf_counter()):
                    number = max(number + 1, int((time.perf_counter() - start) * fps))
                    frame = av.VideoFrame.from_ndarray(picture_at(number / fps), format="bgr24")
                    frame.pts = number
                    output.mux(stream.encode(frame))


@pytest.fixture
def stream_server(tmp_path):
    with contextlib.closing(StreamServer(tmp_path)) as server:
        yield server
