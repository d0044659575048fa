import threading
import time
from contextlib import closing
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from cardref.capture import sources
from cardref.capture.awake import awake
from cardref.capture.feed import Feed, FeedState
from cardref.capture.sources import Recording, Webcam, camera_names, usual_source
from cardref.capture.timeline import Timeline
from tests.capture.feeding import Scripted, grey, some, take
from vision import cameras
from vision.errors import VisionError


def rising(frames):
    return all(one.t < other.t for one, other in pairwise(frames))


def test_a_camera_that_outruns_the_referee_loses_old_frames_not_new(feed):
    feed.switch(camera := Scripted())
    camera.send(*(grey(n / 30, 2 * n) for n in range(90)))
    frames = take(feed, lambda frames: frames and frames[-1].t > 88.5 / 30)
    assert len(frames) <= 16
    assert feed.lost == 90 - len(frames)


def test_a_hiccup_costs_no_frame_but_a_referee_that_stays_behind_is_hurried(feed):
    feed.switch(camera := Scripted())
    camera.send(*(grey(n / 30, 2 * n) for n in range(11)))
    for n in range(11, 70):
        take(feed, some(1))
        camera.send(grey(n / 30, 2 * n))
        assert n > 35 or feed.lost == 0
    assert feed.lost > 0
    assert feed.backlog < 0.3


def test_a_recording_loses_nothing_and_ends_after_its_last_frame():
    with closing(Feed(Recording([grey(n / 50, 0) for n in range(40)], "film"), start=100)) as feed:
        time.sleep(0.7)
        assert [frame.t for frame in take(feed, "ended")] == pytest.approx([100 + n / 50 for n in range(40)])
        assert feed.failure is None


def test_a_recording_that_fails_says_why(feed):
    def broken():
        yield grey(0, 0)
        raise VisionError("Torn.")

    feed.switch(Recording(broken(), "film"))
    assert (len(take(feed, "ended")), str(feed.failure)) == (1, "Torn.")


def test_times_rise_across_a_switch_and_a_resumed_match(feed):
    feed.switch(first := Scripted())
    first.send(grey(500, 1), grey(500.1, 2))
    frames = take(feed, some(1))
    feed.switch(second := Scripted())
    second.send(grey(0, 200), grey(0.1, 210), grey(0.2, 220))
    frames += take(feed, some(1))
    feed.skip_to(1000)
    second.send(grey(0.3, 230))
    frames += take(feed, some(3))
    assert frames[1].luma[0, 0] > 150
    assert rising(frames)
    assert [frame.t for frame in frames[2:]] == pytest.approx([1000, 1000.1, 1000.2])


@pytest.mark.parametrize(
    ("stamp", "first", "now", "t"),
    [
        pytest.param(7.04, False, 50.2, 10.04, id="jitter-is-not-time"),
        pytest.param(0, True, 55, 15, id="reconnected"),
        pytest.param(3, False, 50.1, 10.1, id="clock-set-back"),
        pytest.param(3607, False, 50.1, 10.1, id="clock-set-forward"),
        pytest.param(7.04, False, 54, 14, id="clock-stood-still"),
    ],
)
def test_a_gap_in_the_picture_is_a_gap_in_time(stamp, first, now, t):
    timeline = Timeline(10)
    assert timeline.place(7, True, False, 50) == 10
    assert timeline.place(stamp, first, False, now) == pytest.approx(t)


@pytest.mark.parametrize(("repeats", "condition"), [(0, "silent"), (5, "frozen")])
def test_a_stuck_camera_is_announced_and_gives_no_evidence(feed, repeats, condition):
    feed.switch(camera := Scripted())
    camera.send(*(grey(n / 30, 9) for n in range(1 + repeats)))
    (before,) = take(feed, condition)
    camera.send(grey(0.3, 20))
    (after,) = take(feed, some(1))
    assert feed.state == FeedState("live", "camera", "scripted")
    assert after.t - before.t > 1.4


def test_the_consumer_can_be_woken_with_no_camera(feed):
    assert feed.state == FeedState("no-source")
    threading.Timer(0.05, feed.wake).start()
    assert feed.next() is None


@pytest.fixture
def ports(monkeypatch):
    """Stands in for the system's cameras: each is a number, with its model and path."""
    plugged, rng = {}, np.random.default_rng(0)

    def capture(number, _backend):
        device = plugged.get(number)

        def read():
            time.sleep(0.01)
            return plugged.get(number) is device, rng.integers(
                9, size=(8, 8, 3), dtype=np.uint8
            ) + 50 * number

        return SimpleNamespace(isOpened=lambda: bool(device), set=lambda *_: 1, read=read, release=lambda: 1)

    def listed(_backend):
        return [SimpleNamespace(index=n, name=name, path=path) for n, (name, path) in list(plugged.items())]

    monkeypatch.setattr(cameras, "enumerate_cameras", listed)
    monkeypatch.setattr(cameras.cv2, "VideoCapture", capture)
    return plugged


def test_an_unplugged_camera_is_found_in_another_port_and_no_other_is_taken(feed, ports):
    assert usual_source() is None
    ports.update({0: ("Lid", "a"), 1: ("C920", "b"), 2: ("C920", "c")})
    assert camera_names() == ["Lid", "C920", "C920 (2)"]
    feed.switch(Webcam("C920"))
    frames = take(feed, some(2))
    del ports[1]
    frames += take(feed, "unplugged")
    ports[4] = ("C920", "d")
    frames += take(feed, lambda frames: frames and frames[-1].luma.mean() > 180)
    assert {round((frame.luma.mean() - 16) / 43) for frame in frames} == {1, 4}
    assert rising(frames)


def test_a_camera_that_is_not_there_gets_one_line_with_those_that_are(cardref, ports):
    ports[0] = ("Lid", "a")
    assert cardref("watch", "3", "--no-browser") == (2, "", "cardref: There is no camera 3: 0 is Lid.\n")


def test_a_stream_that_falls_behind_for_good_is_given_up(monkeypatch):
    def passed_on(arrival):
        clock = map(arrival, range(100))
        monkeypatch.setattr(sources, "time", SimpleNamespace(perf_counter=lambda: next(clock)))
        return [round(frame.t * 10) for frame in sources.until_behind(grey(n / 10, 0) for n in range(100))]

    assert passed_on(lambda n: n / 5)[-1] == 10
    assert passed_on(lambda n: 3.5 if 20 <= n < 35 else n / 10)[-1] == 99


def test_staying_awake_is_harmless_where_it_is_not_to_be_had(monkeypatch):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    with awake() as agreed:
        assert agreed is False
