import json
import os
import socket
import ssl
import subprocess
import sys
from datetime import timedelta
from types import SimpleNamespace

import cv2
import httpx
import numpy as np
import pytest
from cryptography import x509
from fastapi import Request, WebSocket
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from cardref.errors import InputError
from cardref.web import pairing
from cardref.web.credentials import certificate
from cardref.web.network_routes import network_routes
from cardref.web.phone_routes import phone_routes
from cardref.web.server import Server, new_app
from tests.capture.feeding import some, take


@pytest.fixture
def home(feed, tmp_path, capfd, caplog):
    """A server with its network on, a client on the computer, and one on a phone that is not yet paired."""
    server, app = Server(tmp_path / "network", 0, "127.0.0.1"), new_app()
    app.include_router(network_routes(server))
    app.include_router(phone_routes(feed))

    @app.post("/upload")
    async def upload(request: Request) -> int:
        return len(await request.body())

    @app.websocket("/echo")
    async def echo(socket: WebSocket):
        await socket.accept()
        async for text in socket.iter_text():
            await socket.send_text(text)

    with (
        server.serving(app, {"/upload": 1000}) as address,
        httpx.Client(base_url=address, trust_env=False, verify=False) as local,
    ):
        assert local.get("api/network").json() == {"on": False, "local": True, "invitations": []}
        assert not (tmp_path / "network").exists()
        (invitation,) = local.put("api/network", json={"on": True}).json()["invitations"]
        link, trust = invitation["camera"]["url"], ssl.create_default_context()
        trust.load_verify_locations(tmp_path / "network" / "certificate.pem")
        origin = link.split("/pair")[0]
        with httpx.Client(base_url=origin, verify=trust, trust_env=False) as phone:
            secret = httpx.URL(link).params["key"]

            def open_socket(**headers):
                url = origin.replace("https", "wss") + "/echo"
                return connect(url, ssl=trust, proxy=None, additional_headers=headers)

            yield SimpleNamespace(**locals())
    assert capfd.readouterr() == ("", "")
    assert caplog.get_records("call") == []


def test_the_network_needs_the_secret_everywhere(home):
    for path in ("/", "/phone.html", "/api/network", "/openapi.json", "/pair", "/pair?key=å", "/?key="):
        assert home.phone.get(path).status_code == 401
    assert home.phone.post("/api/phone").status_code == 401
    with pytest.raises(InvalidStatus):
        home.open_socket()
    welcome = home.phone.get(home.link)
    assert welcome.headers["location"] == "/phone.html"
    assert {"HttpOnly", "Secure"} <= set(welcome.headers["set-cookie"].split("; "))
    assert home.phone.get("/api/network").json() == {"on": True, "local": False, "invitations": []}
    assert home.phone.put("/api/network", json={"on": False}).status_code == 403


def test_the_secret_does_not_let_another_site_in(home):
    home.phone.get(home.link)
    for client in (home.local, home.phone):
        for header in ({"Host": "rebound.example"}, {"Origin": "https://other.example"}, {"Origin": "null"}):
            assert client.get("/api/network", headers=header).status_code == 403
        assert "default-src 'self'" in client.get("/api/network").headers["content-security-policy"]
    with pytest.raises(InvalidStatus):
        home.open_socket(Authorization=f"Bearer {home.secret}", Origin="https://other.example")


def test_switching_off_hangs_up_and_unpairs(home):
    home.phone.get(home.link)
    with home.open_socket(Authorization=f"Bearer {home.secret}") as echo:
        assert home.local.put("api/network", json={"on": False}).json()["on"] is False
        with pytest.raises(ConnectionClosed):
            echo.recv(10)
    (again,) = home.local.put("api/network", json={"on": True}).json()["invitations"]
    assert (
        home.phone.get(httpx.URL(again["dashboard"]["url"]).copy_with(path="/", query=None)).status_code
        == 401
    )
    assert home.phone.get(again["dashboard"]["url"]).headers["location"] == "/"


def test_bodies_and_messages_have_limits(home):
    assert home.local.post("upload", content=bytes(1000)).json() == 1000
    assert home.local.post("upload", content=bytes(1001)).status_code == 413
    assert home.local.post("upload", content=iter([bytes(600)] * 2)).status_code == 413
    with home.open_socket(Authorization=f"Bearer {home.secret}") as echo:
        echo.send("hej")
        assert echo.recv(10) == "hej"
        echo.send("x" * 70_000)
        with pytest.raises(ConnectionClosed):
            echo.recv(10)


def test_the_last_phone_is_the_camera_and_its_pictures_stay_in_order(home, feed):
    def send(visit, t, size=(32, 32)):
        jpeg = cv2.imencode(".jpg", np.full(size, int(t * 100), np.uint8))[1].tobytes() if size else b"no"
        headers = {"Content-Type": "image/jpeg"}
        return home.local.post(f"api/phone/{visit}?t={t}", content=jpeg, headers=headers).status_code

    assert send("before-a-restart", 1) == 404
    first, second = (home.local.post("api/phone").json()["id"] for _ in range(2))
    assert [send(first, 1), send(second, 1, None), send(second, 1, (16, 5000))] == [409, 400, 400]
    assert [send(second, t) for t in (1, 1.1, 1.05, 1.2)] == [204] * 4
    assert [frame.t for frame in take(feed, some(3))] == pytest.approx([0, 0.1, 0.2])


def test_a_phone_that_has_not_yet_accepted_the_certificate_is_no_error(home):
    for url in (home.link, home.link.replace("https", "http")):
        with pytest.raises(httpx.TransportError):
            httpx.get(url, trust_env=False)
    assert home.phone.get(home.link).status_code == 303


def test_the_certificate_suits_an_iphone_and_is_kept_until_the_address_changes(tmp_path):
    path = certificate(tmp_path / "network", ["127.0.0.1"])
    pem = path.read_bytes()
    made = x509.load_pem_x509_certificate(pem)
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(398)
    assert (
        x509.ExtendedKeyUsageOID.SERVER_AUTH
        in made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    )
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0
    assert certificate(path.parent, ["127.0.0.1"]).read_bytes() == pem
    assert certificate(path.parent, ["127.0.0.2"]).read_bytes() != pem
    path.write_text("damaged")
    assert b"PRIVATE KEY" in certificate(path.parent, ["127.0.0.2"]).read_bytes()


def test_only_home_addresses_are_offered(monkeypatch, tmp_path):
    cards = {
        "docker0": "172.17.0.1",
        "lo": "127.0.0.1",
        "eth0": "203.0.113.9",
        "en0": "10.0.0.7",
        "en1": ("::1", 0, 0),
    }
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in cards.items()]
    monkeypatch.setattr(pairing.ifaddr, "get_adapters", lambda: adapters)
    assert pairing.home_addresses() == ["10.0.0.7"]
    for address in ("0.0.0.0", "my laptop"):
        with pytest.raises(InputError, match="home network"):
            Server(tmp_path, 0, address)


AUDITED = """
import sys
outward = ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname")
def note(event, what):
    if event in outward and not isinstance(what[-1], str):  # a path is the desktop's own bus
        print(event, what)
sys.addaudithook(note)
from cardref.cli import main
main()
"""


def test_a_match_sends_nothing_anywhere_and_logs_no_secret(demo_film, tmp_path, data_folder):
    demo_film.save(tmp_path / "game.mp4", end=0.5)
    flags = ["--game=speed", "--json", "--no-browser", "--port=0", "--network", "--network-address=127.0.0.1"]
    with socket.create_server(("127.0.0.1", 0)) as collector:
        telemetry = {
            "FASTAPI_OTEL_AUTO_CONFIGURE": "true",
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{collector.getsockname()[1]}",
        }
        command = [sys.executable, "-c", AUDITED, "watch", tmp_path / "game.mp4", *flags]
        run = subprocess.run(command, capture_output=True, text=True, env=os.environ | telemetry, check=True)
    assert json.loads(run.stdout)["game"] == "speed"  # and there is no other line
    assert (data_folder / "network" / "secret").read_text() not in run.stderr
