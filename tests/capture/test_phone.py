import shutil
from pathlib import Path

import av
import cv2
import numpy as np
from playwright.sync_api import expect, sync_playwright
from starlette.staticfiles import StaticFiles

from cardref import web
from cardref.capture.deck_check import DeckCheck
from cardref.web.phone_routes import phone_routes
from cardref.web.server import Server, new_app
from tests.capture.feeding import take
from vision.observer import Observer


def test_a_paired_phone_films_the_table(feed, detector, demo_film, tmp_path):
    flip = demo_film.truth["moves"][0]
    with av.open(str(tmp_path / "table.y4m"), "w") as video:
        stream = video.add_stream("rawvideo", 10)
        stream.cctx.width, stream.cctx.height = demo_film.size
        for number in range(4):
            picture = demo_film.picture(flip["t"] + 0.6 + number / 30)
            video.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="bgr24")))
    server, app = Server(tmp_path, 0, "127.0.0.1"), new_app()
    app.include_router(phone_routes(feed))
    app.mount("/", StaticFiles(directory=Path(web.__file__).parent / "static"))
    camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={tmp_path}/table.y4m"]
    with server.serving(app), sync_playwright() as playwright:
        server.open_network()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=camera)
        page = browser.new_page(
            ignore_https_errors=True,
            permissions=["camera"],
            locale="sv-SE",
            viewport={"width": 430, "height": 700},
        )
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.set_content(f'<img src="{server.invitations[0].camera.qr}">')
        shown = cv2.imdecode(np.frombuffer(page.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
        page.goto(cv2.QRCodeDetectorAruco().detectAndDecode(shown)[0])
        heading = page.get_by_role("heading")
        expect(heading).to_have_text("Den här telefonen är kameran", timeout=30_000)
        assert "key" not in page.url
        assert page.locator("video").evaluate("video => video.srcObject.getAudioTracks().length") == 0

        observer, deck = Observer(detector), DeckCheck()

        def both_read(frames):
            if frames and (frame := frames.pop()):
                deck.update(observer.observe(frame))
            return set(flip["cards"].split()) <= set(deck.read)

        take(feed, both_read)
        assert feed.state.kind == "phone"
        feed.switch(None)
        expect(heading).to_have_text("En annan kamera har valts", timeout=30_000)
        assert page.locator("video").evaluate("video => video.srcObject.active") is False
        page.get_by_role("button").click()
        expect(heading).to_have_text("Den här telefonen är kameran", timeout=30_000)
        server.close_network()
        expect(heading).to_have_text("Ingen kontakt med datorn", timeout=30_000)
        browser.close()
    assert errors == []
