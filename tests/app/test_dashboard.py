import json
import socket

import cv2
import httpx
import numpy as np
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from cardref.live.preview import Preview
from tests.vision.layouts import photo_of, spot
from vision.frames import Frame
from vision.observer import Observer

PATIENCE_MS = 120_000
# Tested at every repaint, since a foul lies only for a second or two.
VERDICT_SAYS = "parts => parts.every(part => document.getElementById('verdict').textContent.includes(part))"


def test_the_demo_shows_a_foul_a_deadlock_and_the_win(page, dashboard, demo_film):
    page.goto(dashboard("demo"))
    page.get_by_role("button", name="Turn sound on").click()
    verdict = page.locator("#verdict")
    for title, text in (
        ("Foul!", "Bo played K♠ on a 7"),
        ("Stuck?", "Nobody has played"),
        ("Bo wins!", "3♣"),
    ):
        page.wait_for_function(VERDICT_SAYS, arg=[title, text], timeout=PATIENCE_MS)
    expect(verdict).to_have_attribute("data-kind", "win")
    expect(page.locator("#moves li")).to_have_count(len(demo_film.truth["moves"]))
    expect(page.locator("#moves li.foul")).to_contain_text("Taken back")
    expect(page.locator(".left b")).to_have_text([str(left) for left in demo_film.truth["left"]])
    expect(page.locator("#tops .card").last).to_have_text("3♣")
    expect(page.locator("#picture")).to_have_js_property("naturalWidth", 960)


def test_a_match_is_started_from_the_page_and_names_stay_text(
    page, dashboard, demo_film, tmp_path, data_folder
):
    demo_film.save(tmp_path / "game.mp4", end=20)
    page.goto(dashboard("watch", tmp_path / "game.mp4"))
    first, second = page.locator("[name=player]").all()
    for field in (first, second):
        field.fill("<i>Åsa</i>")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#refusal")).to_contain_text("two players are called")
    second.fill("Bo")
    page.locator("[name=match]").select_option("best-of-3")
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".name")).to_have_text(["<i>Åsa</i>", "Bo"])
    expect(page.locator("#notice")).to_have_text("The video has ended.", timeout=PATIENCE_MS)
    expect(page.locator("#moves")).to_contain_text("<i>Åsa</i> played")
    (saved,) = (data_folder / "records").glob("*.json")
    assert json.loads(saved.read_text())["options"] == {"match": "best-of-3"}


def test_other_sites_are_kept_out(dashboard, opening_clip):
    address = dashboard("watch", opening_clip)
    sockets = address.replace("http", "ws")
    with httpx.Client(base_url=address, trust_env=False, timeout=30) as client:
        assert client.get("api/board").json()["status"] is None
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


def test_cards_away_from_the_piles_are_hidden_in_the_picture(detector):
    frame = Frame.of(0, photo_of("2H 3C 9D KS 5H"))
    piles = tuple((complex(*spot(n)), 190, card) for n, card in enumerate(["2H", "3C"]))
    jpeg = Preview(frame, Observer(detector).observe(frame), piles).jpeg
    shown = {
        card.card for card in detector.cards(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))
    }
    assert shown - {"9D"} == {"2H", "3C"}  # the nine all but touches a pile
