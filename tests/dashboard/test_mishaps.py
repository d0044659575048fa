"""A lost stream, a stalled browser and a killed referee."""

import json
import socket
from functools import cache

from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.capture.streaming import PASSWORD
from tests.dashboard.appliance import PATIENCE_S, until
from vision.videos import Video


def boards(socket):
    while True:
        yield json.loads(socket.recv(PATIENCE_S))


def test_a_stream_that_stops_in_mid_game_pauses_the_match_and_is_picked_up_again(
    appliance, visit, stream_server, demo_film, data_folder
):
    flip, play = (move["t"] for move in demo_film.truth["moves"][:2])
    picture, scene = cache(demo_film.picture), [flip + 0.6]
    stream_server.play(lambda _: picture(scene[0]), fps=10)
    appliance.archive.change_settings(keep_video="no")
    page = visit(appliance.address + "#camera")
    page.get_by_text("A network camera").click()
    page.get_by_label("The stream's address").fill(stream_server.url)
    page.keyboard.press("Enter")
    until(lambda: appliance.board()["camera"]["condition"] == "live")
    appliance.begin()
    page.get_by_role("link", name="Play").click()
    expect(page.locator("#moves li")).to_have_count(1)

    stream_server.stop()
    expect(page.locator("#title")).to_have_text("Paused")
    expect(page.locator("#notice")).to_contain_text("Trying again")
    scene[0] = play + 0.1
    stream_server.start()
    expect(page.locator("#tops [data-card]").first).to_have_attribute("data-card", "5♠")
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator("#moves li.foul")).to_have_count(0)
    shown = page.content() + appliance.api.get("board").text + appliance.api.get("matches").text
    stored = b"".join(file.read_bytes() for file in data_folder.glob("matches.sqlite*"))
    assert (PASSWORD in shown, PASSWORD.encode() in stored, appliance.archive.count()) == (False, False, 1)


def test_a_stalled_browser_holds_up_neither_the_referee_nor_another_viewer(appliance, opening_clip):
    host, port = appliance.address.split("/")[2].split(":")
    handshake = (
        f"Host: {host}:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13"
    )
    appliance.load(Video(opening_clip, 15))
    appliance.begin(players=("A" * 500_000, "Bo"))  # so that a few boards fill every buffer on the way
    with socket.socket() as board, socket.socket() as picture:
        for stalled, path in ((board, "board"), (picture, "picture")):
            stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            stalled.connect((host, int(port)))
            key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="
            stalled.sendall(f"GET /ws/{path} HTTP/1.1\r\n{handshake}\r\n{key}\r\n\r\n".encode())
            assert stalled.recv(12) == b"HTTP/1.1 101"
        with connect(appliance.sockets + "board", proxy=None, max_size=None, max_queue=None) as viewer:
            appliance.wind()
            received = 0
            for last in boards(viewer):
                received += len(json.dumps(last))
                if last["camera"]["condition"] == "ended":
                    break
            assert (len(last["moves"]) > 3, received > 10_000_000) == (True, True)
        assert appliance.api.get("picture").content.startswith(b"\xff\xd8")


def test_after_a_kill_the_verdicts_are_there_and_the_match_is_resumed(command, visit, opening_clip):
    first = command("watch", opening_clip, "--game", "speed", "--players", "Ann,Bo")
    with connect(first.address.replace("http", "ws") + "ws/board", proxy=None) as viewer:
        shown = next(board["moves"] for board in boards(viewer) if len(board["moves"]) > 1)
        first.kill()
    first.wait()
    page = visit(command("watch", opening_clip).address)
    expect(page.locator(".banner")).to_contain_text("A match was cut short. Speed · Ann, Bo")
    page.get_by_role("button", name="Resume").click()
    expect(page.locator(".name")).to_have_text(["Ann", "Bo"])
    expect(page.locator("#moves li").last).to_contain_text(shown[0]["text"])
    expect(page.locator("#moves")).to_contain_text("5♠")
