import contextlib
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise

import cv2
import numpy as np
import pytest

from cardref.capture.feed import FeedState
from cardref.capture.sources import Stream
from tests.capture.feeding import some, take
from tests.capture.streaming import PASSWORD, stream_server  # noqa: F401
from vision.errors import VisionError

STILL = np.full((90, 160, 3), (40, 120, 60), np.uint8)


def test_a_still_stream_is_live_and_is_picked_up_after_a_restart(feed, stream_server, capfd):  # noqa: F811
    stream_server.play(lambda _: STILL)
    feed.switch(Stream(stream_server.url))
    before = take(feed, lambda frames: frames and frames[-1].t - frames[0].t > 2)
    assert np.array_equal(before[-1].luma, before[-2].luma)
    assert feed.state == FeedState("live", "stream", "rtsp://" + stream_server.url.split("@")[1][:-6])
    stream_server.stop()
    before += take(feed, "unavailable")
    stream_server.start()
    after = take(feed, lambda frames: frames and frames[-1].t > before[-1].t + 1)
    assert max(other.t - one.t for one, other in pairwise(before + after)) > 0.5
    assert all(one.t < other.t for one, other in pairwise(before + after))
    assert PASSWORD not in "".join(capfd.readouterr())


def test_a_wrong_password_is_told_from_a_dead_camera(feed, stream_server):  # noqa: F811
    feed.switch(Stream(stream_server.url.replace(PASSWORD, "wrong")))
    assert take(feed, "refused") == []


class SlowCamera(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        jpeg = cv2.imencode(".jpg", STILL)[1].tobytes()
        with contextlib.suppress(OSError):
            while True:
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
                time.sleep(0.1)


def test_motion_jpeg_is_timed_by_its_arrival_and_goes_through_no_proxy(feed, monkeypatch):
    paths = []
    monkeypatch.setattr(SlowCamera, "log_request", lambda request, *_: paths.append(request.path))
    with ThreadingHTTPServer(("127.0.0.1", 0), SlowCamera) as camera:
        address = f"http://127.0.0.1:{camera.server_port}"
        monkeypatch.setenv("http_proxy", address)
        monkeypatch.setenv("no_proxy", "")
        threading.Thread(target=camera.serve_forever, args=[0.05], daemon=True).start()
        feed.switch(Stream(f"{address}/video"))
        frames = take(feed, some(20))
        feed.close()
        camera.shutdown()
    assert frames[-1].t - frames[-6].t > 0.3  # FFmpeg's made-up 25 frames a second would give 0.2
    assert paths == ["/video"]


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("rtsp://ann:secret@camera.example:554/live", "rtsp://camera.example:554"),
        ("RTSP://ann:se@cret@[::1]/live", "rtsp://[::1]"),
        ("http://camera.example/user=ann&password=secret", "http://camera.example"),
        ("http://camera.example?password=se@cret", "http://…"),
        ("rtsp://ann:12/secret@camera.example", "rtsp://…"),
        ("rtsp://ann:secret", "rtsp://…"),
    ],
)
def test_a_streams_name_has_no_password(url, name):
    assert Stream(url).name == name


@pytest.mark.parametrize("url", ["file:///game.mp4", "game.mp4", "ann:secret@camera.example/a://b"])
def test_only_streams_are_streams(url):
    with pytest.raises(VisionError, match=r"^A stream's address must begin with rtsp://"):
        Stream(url)
