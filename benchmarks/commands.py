"""How long the other commands and the pages take: `python -m benchmarks.commands [--keep DIR]`.

Small is an 8 s video, and a store of its one match. Large is a whole game, and a store of 1,000 such matches.
It needs Chromium, and the `train` extra.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from benchmarks.judge import long_game
from benchmarks.live import filmed
from benchmarks.watching import watching
from cardref.archive.archive import Archive
from cardref.archive.store import transaction
from cardref.simulator import CALM, demo_film


def command(title: str, *arguments: object) -> str:
    """Processor time counts every thread, and is less disturbed by other work. Windows gives 0."""
    start, before = time.perf_counter(), os.times()
    line = [sys.executable, "-m", "cardref", *map(str, arguments)]
    output = subprocess.run(line, capture_output=True, encoding="utf-8", check=True).stdout
    busy = sum(os.times()[2:4]) - sum(before[2:4])
    print(f"{title:28}{time.perf_counter() - start:7.2f} s, {busy:6.2f} s of processor", flush=True)
    return output


def multiply(archive: Archive, match: str, count: int) -> None:
    revision = archive.revision(match)
    with archive.store.reading() as db, transaction(db):
        for n in range(1, count):
            row = f"{n:08x}", time.time() - 3600 * n
            db.execute(
                "INSERT INTO matches (id, started, game, source, closed) VALUES (?, ?, 'speed', '', 1)", row
            )
            revision.save(db, row[0])


def pages(video: Path, data: Path, match: str) -> None:
    """With nothing cached, until the page's content is there, while a video is refereed."""
    with watching(video, "speed", data) as watch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in ("play", "new", "camera", "history", f"match/{match}", "standings", "settings"):
            with browser.new_context() as context:
                page, start = context.new_page(), time.perf_counter()
                page.goto(f"{watch.address}#{name}", wait_until="commit")
                page.wait_for_selector(f"main[data-page={name.split('/')[0]}]", state="attached")
                print(f"page {name.split('/')[0]:23}{time.perf_counter() - start:7.2f} s", flush=True)


def measure(video: Path, matches: int, moves: int, scenes: int, folder: Path) -> None:
    folder.mkdir()
    os.environ["CARDREF_DATA"] = str(data := folder / "data")
    (archive := Archive(data)).change_settings(keep_video="yes")
    (folder / "record.json").write_bytes(long_game("speed", moves, Random(0))[2])
    command(f"judge, {moves} moves", "judge", folder / "record.json")
    command("detect VIDEO", "detect", video)
    match = command("add", "add", video, "--game", "speed", "--players", "Ann,Bo").split()[0]
    multiply(archive, match, matches)
    command("matches", "matches")
    command("standings", "standings")
    command("standings --player", "standings", "--player", "Ann")
    command("show", "show", match)
    command("export", "export", match)
    command("export, as video", "export", match, "--out", folder / "annotated.mp4")
    command("judge-again", "judge-again", match)
    command("dataset --matches", "dataset", folder / "lessons", "--matches", match)
    command(f"dataset, {scenes} scenes", "dataset", folder / "scenes", "--count", scenes)
    tuning = "--photos", folder / "scenes", "--steps", 1
    command("train, one step on those", "train", folder / "model", *tuning)
    pages(video, data, match)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="as for benchmarks.pace")
    keep = parser.parse_args().keep
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (films := keep or folder).mkdir(parents=True, exist_ok=True)
        demo_film("speed").save(short := folder / "short.mp4", end=8)
        filmed("speed", replace(CALM, rates=(30,)), whole := films / "speed-30.mp4")
        print("small:")
        measure(short, 1, 100, 10, folder / "small")
        print("large:")
        measure(whole, 1000, 10_000, 100, folder / "large")


if __name__ == "__main__":
    main()
