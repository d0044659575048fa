import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture
def dashboard():
    """Starts a live command in a process of its own, and gives the page's address."""
    processes = []

    def start(*arguments):
        command = [sys.executable, "-m", "cardref", *map(str, arguments), "--port", "0", "--no-browser"]
        processes.append(
            subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", errors="replace")
        )
        return re.search(r"http://\S+", processes[-1].stderr.readline())[0]

    yield start
    for process in processes:
        process.terminate()
        assert "Traceback" not in process.communicate()[1]


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-quic"]
        )
        page, errors = browser.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        browser.close()
    assert errors == []
