"""`cardref watch` and `cardref demo`, and the interface that other programs rely on."""

import json
import socket

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.dashboard.appliance import PATIENCE_S


def test_the_demo_referees_the_game_that_is_asked_for_and_keeps_nothing(command, data_folder):
    demo = command("demo", "--game", "vandtia")
    with connect(demo.address.replace("http", "ws") + "ws/board", proxy=None) as viewer:
        while not (board := json.loads(viewer.recv(PATIENCE_S)))["moves"]:
            pass
    assert (board["match"]["game"], board["source"]) == ("vandtia", "A rendered game")
    assert list(data_folder.iterdir()) == []


def test_a_scoreboard_finds_the_fields_and_routes_that_are_documented(opened):
    board = opened.board()
    assert (board["source"], board["notice"], board["status"]) == ("A rendered game", "", "playing")
    assert set(board["headline"]) == {"kind", "title", "text", "advice"}
    assert board["players"][0].items() >= {"name": "Ann", "score": 0}.items()
    assert board["moves"][0].items() >= {"verdict": "legal", "text": "6♠ and 7♦ were turned up."}.items()
    assert all(top[-1] in "♠♥♦♣" for top in board["tops"])
    assert "redeal" in opened.api.get("options").json()["properties"]
    schemas = opened.api.get(opened.address + "openapi.json").json()["components"]["schemas"]
    assert set(schemas["Board"]["properties"]) == set(board)
    refused = opened.api.post("match", json={"players": ["Ann", "Ann"]})
    assert (refused.status_code, "two players are called" in refused.json()["detail"]) == (400, True)
    opened.wind()
    assert opened.board()["notice"] == "The video has ended."
    assert opened.api.post("match", json={"players": ["Ann", "Bo"]}).status_code == 409


def test_other_sites_are_kept_out(opened):
    address = opened.address
    sockets = address.replace("http", "ws")
    with httpx.Client(base_url=address, trust_env=False, timeout=30) as client:
        assert client.get("api/board").json()["status"] == "playing"
        assert client.get("api/board", headers={"Host": "rebound.example"}).status_code == 403
        foreign = {"Origin": "http://elsewhere.example"}
        assert client.post("api/match", json={"players": ["a", "b"]}, headers=foreign).status_code == 403
    with pytest.raises(InvalidStatus):
        connect(sockets + "ws/picture", origin="http://elsewhere.example", proxy=None)
    with connect(sockets + "ws/picture", origin=address.rstrip("/"), proxy=None) as pictures:
        assert pictures.recv(30).startswith(b"\xff\xd8")


def test_watching_a_file_calls_what_replaying_it_does(cardref, opening_clip):
    flags = ("--game", "speed", "--json")
    watched = cardref("watch", opening_clip, *flags, "--port", 0, "--no-browser")
    assert watched[:2] == cardref("replay", opening_clip, *flags)[:2]
    assert len(json.loads(watched[1])["moves"]) > 3


def test_a_busy_port_gets_one_line(cardref, opening_clip):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = cardref("watch", opening_clip, "--port", taken.getsockname()[1], "--no-browser")
    assert (status, err.count("\n"), "--port" in err) == (2, 1, True)


def test_a_streams_password_is_not_shown(cardref):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"rtsp://ann:se@cret@127.0.0.1:{silent.getsockname()[1]}/live?key=cret"
        status, _, err = cardref("watch", url, "--no-browser")
    assert (status, "127.0.0.1" in err, "cret" in err) == (2, True, False)
