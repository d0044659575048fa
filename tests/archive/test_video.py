"""Video is kept only by consent, yields to the referee, and gives away no hand."""

import os
import shutil
import threading

import cv2
import numpy as np
import pytest
from playwright.sync_api import sync_playwright

from cardref.archive import filming, h264, shelf
from cardref.archive.archive import Archive
from cardref.archive.footage import Footage
from cardref.archive.memory import Memory
from tests.archive.tables import Recorded, new_match, unhurried
from tests.watching.scripted import ANN, BO
from vision.frames import Frame


def picture(still):
    return cv2.imdecode(np.frombuffer(still.jpeg, np.uint8), cv2.IMREAD_COLOR)


def stripes(still, x, y):
    return np.ptp(picture(still)[y, x - 5 : x + 5, 1]) > 100


def test_without_consent_a_challenge_works_and_nothing_is_kept(archive, table, data_folder):
    t = table.match.calls[1].t
    times = [still.t for still in archive.challenge(table.recording.id, t, 0.1, 0.1)]
    assert len(times) >= 5
    assert np.diff(times) == pytest.approx(1 / 30, abs=0.002)
    table.recording.close()
    assert archive.challenge(table.recording.id, t) == []
    assert not list(data_folder.rglob("*.mp4"))


def test_hands_are_hidden_until_the_match_is_over(archive, filmed, data_folder):
    match, t = filmed.recording.id, filmed.match.calls[1].t
    for reader in (archive, Archive(data_folder)):
        stills = reader.challenge(match, t, 0.5, 0.5)
        assert stills
        assert all(stripes(still, 67, 45) and not stripes(still, 80, 82) for still in stills)
    filmed.recording.close()
    assert stripes(archive.challenge(match, t)[0], 80, 82)


def test_a_still_table_gets_few_frames(archive, filmed):
    filmed.wait(4)
    assert 4 <= len(archive.challenge(filmed.recording.id, filmed.match.t, 3, 0)) <= 7


def test_video_is_at_most_720p30(archive):
    archive.change_settings(keep_video="yes")
    recorder = filming.Filming("00000000", archive.shelf, archive.settings, live=False)
    for n in range(30):
        recorder.offer(n / 60, Frame.of(0, np.full((1920, 1080, 3), n * 30 % 256, np.uint8)))
    recorder.close()
    frames = list(Footage(archive.shelf.parts("00000000"), None, None).frames())
    assert (len(frames), frames[0].size) == (15, (720, 1280))


def test_a_new_size_and_a_resumption_each_begin_a_part(archive, filmed):
    filmed.size = (90, 160)
    filmed.take_back(ANN, 0)
    filmed.recording.close()
    filmed.recording = archive.resume(filmed.recording.id)
    filmed.play(BO, "6D", 0)
    filmed.recording.close()
    first, second, third = archive.video(filmed.recording.id)
    assert first.start == 0
    assert first.end <= second.start + 0.04 < second.end < third.start - 4
    assert picture(archive.challenge(filmed.recording.id, third.start)[0]).shape[:2] == (160, 90)


def test_a_stuck_encoder_does_not_hold_up_the_referee(archive, monkeypatch):
    go_on, encode = threading.Event(), h264.Encoder.encode
    monkeypatch.setattr(h264.Encoder, "encode", lambda *given: go_on.wait(20) and encode(*given))
    table = Recorded(archive.begin(new_match())).opening()
    assert len(table.story) == 3
    assert table.recording.filming.memory.size == 0
    go_on.set()


@pytest.mark.parametrize(("trouble", "words"), [("budget", "used up"), ("disk", "nearly full")])
def test_lack_of_room_stops_the_video_and_says_so(archive, filmed, monkeypatch, trouble, words):
    monkeypatch.setattr(filming, "_CHECK_S", 0)
    if trouble == "budget":
        archive.change_settings(video_budget_gb=1e-6)
    else:
        monkeypatch.setattr(shelf, "_SPARE_BYTES", 10**18)
    filmed.wait(0.1)
    used = archive.shelf.used()
    filmed.take_back(ANN, 0)
    assert words in filmed.recording.notice
    assert archive.shelf.used() == used > 0
    assert archive.challenge(filmed.recording.id, filmed.match.t, 1, 0)


def test_a_failed_write_stops_the_video_and_says_so(archive, data_folder):
    (data_folder / "video").write_text("not a folder")
    archive.change_settings(keep_video="yes")
    table = Recorded(archive.begin(new_match()), after_frame=unhurried).opening()
    assert "No more video" in table.recording.notice
    assert archive.challenge(table.recording.id, table.match.calls[-1].t)


def test_memory_is_bounded_and_lets_idle_seconds_go_first():
    memory = Memory(most_bytes=1000)
    memory.calls = [0.5]
    for second in range(100):
        memory.add(second, bytes(100), is_key=True)
    assert memory.size == 1000
    assert [run[0][0] for run in memory._runs[:3]] == [0, 1, 92]


def test_memory_lets_go_of_what_the_disk_has_and_of_nothing_else():
    memory = Memory()
    for second in range(100):
        memory.add(second, bytes(100), is_key=True, on_disk=second >= 2)
    assert [run[0][0] for run in memory._runs] == [0, 1, *range(89, 100)]
    assert memory.size == 1300


def test_old_video_goes_only_if_that_was_asked_for(archive, filmed, data_folder):
    filmed.recording.close()
    (path,) = data_folder.rglob("*.mp4")
    os.utime(path, (0, path.stat().st_mtime - 10 * 86400))
    archive.change_settings(delete_video_after_days=11)
    assert Archive(data_folder).matches()[0].has_video
    archive.change_settings(delete_video_after_days=9)
    assert [(match.moves, match.has_video) for match in archive.matches()] == [(4, False)]


def test_a_browser_seeks_in_a_closed_part_and_in_a_torn_one(archive, filmed, data_folder, tmp_path):
    (path,) = data_folder.rglob("*.mp4")
    (tmp_path / "torn.mp4").write_bytes(path.read_bytes()[:-50])
    filmed.recording.close()
    shutil.copy(path, tmp_path / "closed.mp4")
    (tmp_path / "page.html").write_text("<video></video>")
    seek = """name => new Promise((done, fail) => {
        const video = document.querySelector("video");
        video.onerror = () => fail(video.error.message);
        video.onloadedmetadata = () => { video.currentTime = 2.5; };
        video.onseeked = () => done([video.currentTime, video.videoWidth, video.duration > 3]);
        video.src = name;
    })"""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((tmp_path / "page.html").as_uri())
        assert [page.evaluate(seek, name) for name in ("closed.mp4", "torn.mp4")] == [[2.5, 160, True]] * 2
