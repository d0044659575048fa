import json
import subprocess
import sys
from dataclasses import replace

import av
import cv2
import pytest

from cardref.simulator import FAST, Seating, SpeedFilm


def told(record, until=float("inf")):
    """The moves and rulings, without their times."""
    pairs = [(m, r) for m, r in zip(record["moves"], record["rulings"], strict=True) if m["t"] < until]
    # Two cards that land together on different piles have no order.
    pairs.sort(key=lambda pair: pair[0].get("pile", 0))
    return [
        (move.get("by"), move["do"], move["cards"], move.get("pile"), ruling["ruling"])
        for move, ruling in pairs
    ]


def replayed(cardref, path):
    status, out, _ = cardref("replay", path, "--game", "speed", "--json")
    assert status == 0
    return json.loads(out)


def test_a_fast_game_between_players_at_the_left_and_right(cardref, tmp_path):
    film = SpeedFilm(
        1, replace(FAST, seatings=(Seating.LEFT_AND_RIGHT,), deck="french-ancient", index_px=(26, 26))
    )
    film.save(tmp_path / "fast.mp4")
    record = replayed(cardref, tmp_path / "fast.mp4")
    assert told(record) == told(film.truth)
    assert {ruling for *_, ruling in told(record)} == {"ok", "not-adjacent", "too-late"}
    assert (record["winner"], record["left"]) == (film.truth["winner"], film.truth["left"])


def save(path, frames, size, codec="libx264", pixels="yuv420p", rotation=0):
    with av.open(str(path), "w") as video:
        stream = video.add_stream(codec, 15, options={"preset": "ultrafast", "crf": "18"})
        (stream.width, stream.height), stream.pix_fmt = size, pixels
        if rotation:
            stream.set_display_rotation(rotation)
        for picture in frames:
            video.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="bgr24")))
        video.mux(stream.encode())


@pytest.mark.parametrize(
    ("name", "change", "settings"),
    [
        pytest.param("a.mkv", lambda p: cv2.flip(p, 1), {}, id="mirrored"),
        pytest.param(
            "a.mov", lambda p: cv2.rotate(p, cv2.ROTATE_90_CLOCKWISE), {"rotation": 90}, id="turned"
        ),
        pytest.param(
            "a.mp4", lambda p: cv2.resize(p, (1920, 1080)), {"pixels": "yuv420p10le"}, id="ten-bit-1080p"
        ),
    ],
)
def test_videos_as_people_bring_them(cardref, demo_film, tmp_path, name, change, settings):
    frames = [change(demo_film.picture(n / 15)) for n in range(15 * 7)]
    save(tmp_path / name, frames, frames[0].shape[1::-1], **settings)
    assert told(replayed(cardref, tmp_path / name), 6) == told(demo_film.truth, 6)


def test_a_truncated_video_is_refereed_as_far_as_it_goes(cardref, demo_film, tmp_path):
    save(tmp_path / "whole.mkv", [demo_film.picture(n / 15) for n in range(15 * 10)], demo_film.size)
    whole = (tmp_path / "whole.mkv").read_bytes()
    (tmp_path / "cut.mkv").write_bytes(whole[: len(whole) * 6 // 10])
    status, out, err = cardref("replay", tmp_path / "cut.mkv", "--game", "speed", "--json")
    assert (status, "breaks off" in err) == (0, True)
    assert told(json.loads(out), 4.5) == told(demo_film.truth, 4.5)


def test_without_json_the_moves_are_sentences(cardref, opening_clip):
    status, out, _ = cardref("replay", opening_clip, "--game", "Speed", "--players", "Åsa, [red]Bo\x1b")
    assert status == 0
    assert "Åsa played 5♠ on pile 1." in out
    assert "[red]Bo\\x1b played" in out


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        pytest.param(None, "--game speed", "No such file", id="missing"),
        pytest.param(b"", "--game speed", "not a video", id="empty"),
        pytest.param(b"1,2,3\n" * 99, "--game speed", "not a video", id="text"),
        pytest.param(b"", "", "--game speed", id="no-game"),
        pytest.param(b"", "--game sped", "speed", id="misspelt-game"),
        pytest.param(b"", "--game vandtia", "Only speed", id="game-without-a-watcher"),
        pytest.param(b"", "--game speed --players a,b,c", "players", id="three-players"),
        pytest.param(b"", "--game speed --option redael=true", "redeal", id="misspelt-option"),
    ],
)
def test_bad_input_gets_one_line(cardref, tmp_path, content, flags, cause):
    if content is not None:
        (tmp_path / "game.mp4").write_bytes(content)
    status, out, err = cardref("replay", tmp_path / "game.mp4", *flags.split(), "--json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_playing_imports_neither_torch_nor_ultralytics(opening_clip):
    command = [sys.executable, "-X", "importtime", "-m", "cardref", "replay", opening_clip, "--game", "speed"]
    imports = subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", check=True
    ).stderr
    assert " onnxruntime\n" in imports
    assert " torch\n" not in imports
    assert " ultralytics\n" not in imports
