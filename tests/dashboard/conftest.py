import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.capture.streaming import stream_server  # noqa: F401
from tests.dashboard.appliance import PATIENCE_S, Appliance
from vision.videos import Video

expect.set_options(timeout=30_000)


@pytest.fixture
def command():
    """Starts a live command in a process of its own, and gives the process, with the page's `address`."""
    processes = []

    def start(*arguments):
        line = [sys.executable, "-m", "cardref", *map(str, arguments), "--port", "0", "--no-browser"]
        process = subprocess.Popen(line, stderr=subprocess.PIPE, encoding="utf-8", errors="replace")
        processes.append(process)
        process.address = re.search(r"http://\S+", process.stderr.readline())[0]
        return process

    yield start
    for process in processes:
        process.terminate()
        assert "Traceback" not in process.communicate()[1]


@pytest.fixture
def appliance(data_folder, detector):
    with Appliance(data_folder, detector) as appliance:
        yield appliance
    assert appliance.referee.failure is None


@pytest.fixture
def opened(appliance, opening_clip):
    """Ann and Bo have made the first plays of a game of Speed, and its video is kept."""
    appliance.archive.change_settings(keep_video="yes")
    appliance.load(Video(opening_clip, 15))
    appliance.begin()
    appliance.wind(6.5)
    return appliance


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-quic"]
        )
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a page. An error in its scripts fails the test."""
    errors, contexts = [], []

    def visit(address, script="", **options):
        contexts.append(browser.new_context(**{"locale": "en-GB", "ignore_https_errors": True} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_S * 1000 / 3)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        page.add_init_script(script)
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []
