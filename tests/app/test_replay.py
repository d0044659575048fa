import json
import subprocess
import sys
from dataclasses import replace
from itertools import chain, islice

import cv2
import pytest

from cardref.simulator import FAST, Seating, SpeedFilm
from tests.app.videos import FPS, bare_table, pictures_of, save


def told(record, until=float("inf")):
    """The moves and rulings, without their times."""
    pairs = [(m, r) for m, r in zip(record["moves"], record["rulings"], strict=True) if m["t"] < until]
    # Two cards that land together on different piles have no order.
    pairs.sort(key=lambda pair: pair[0].get("pile", 0))
    return [
        (move.get("by"), move["do"], move["cards"], move.get("pile"), ruling["ruling"])
        for move, ruling in pairs
    ]


def replayed(cardref, path, game="speed"):
    status, out, _ = cardref("replay", path, "--game", game, "--json")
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


@pytest.mark.parametrize(("game", "typed"), [("vandtia", "Vändtia"), ("four-alike", "four alike")])
def test_the_other_games_are_refereed_without_the_players_names(cardref, demo_video, game, typed):
    film, path = demo_video(game)
    record, truth = replayed(cardref, path, typed), film.truth
    names = dict(zip(truth["players"], record["players"], strict=True))
    assert list(names.values()) == ["p1", "p2"]
    assert (record["winner"], record["left"]) == (names[truth["winner"]], truth["left"])
    assert fouls(record) == [(names[by], ruling) for by, ruling in fouls(truth)] != []
    assert "later_matches" not in record


def fouls(record):
    pairs = zip(record["moves"], record["rulings"], strict=True)
    return [(move["by"], ruling["ruling"]) for move, ruling in pairs if ruling["ruling"] != "ok"]


def test_a_video_may_start_before_the_deal_and_hold_two_matches(cardref, demo_video, tmp_path):
    film, game = demo_video("speed")
    bare = [bare_table(film)] * (3 * FPS)
    pictures = chain(bare, pictures_of(game), bare, islice(pictures_of(game), 7 * FPS))
    save(path := tmp_path / "evening.mp4", pictures, film.size)
    truth = json.loads(json.dumps(film.truth).replace('"Ann"', '"p1"').replace('"Bo"', '"p2"'))
    first = replayed(cardref, path)
    [second] = first["later_matches"]
    assert (told(first), first["winner"]) == (told(truth), truth["winner"])
    second_deal = film.duration + 6
    assert told(second, second_deal + 6) == told(truth, 6)
    assert second["moves"][0]["t"] == pytest.approx(second_deal + truth["moves"][0]["t"], abs=0.5)
    added = cardref("add", path, "--game", "speed")[1].split()
    exported = [json.loads(cardref("export", match)[1]) for match in added]
    assert list(map(told, exported)) == [told(first), told(second)]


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
    frames = [change(demo_film.picture(n / FPS)) for n in range(FPS * 7)]
    save(tmp_path / name, frames, frames[0].shape[1::-1], **settings)
    assert told(replayed(cardref, tmp_path / name), 6) == told(demo_film.truth, 6)


def test_a_truncated_video_is_refereed_as_far_as_it_goes(cardref, demo_film, tmp_path):
    save(tmp_path / "whole.mkv", [demo_film.picture(n / FPS) for n in range(FPS * 10)], demo_film.size)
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
        pytest.param(b"", "--game vandtia --players a", "players", id="one-player"),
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
