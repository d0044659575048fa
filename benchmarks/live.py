"""How quick and how idle `cardref watch` is, on a quiet machine: `python -m benchmarks.live [VIDEO]`.

VIDEO is a game with its truth beside it, as NAME.json; without one, a game of Speed is rendered. Video is
kept, and a second client takes the picture, as a page does.
"""

import argparse
import json
import tempfile
import threading
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

import av
import numpy as np
import psutil
from websockets.exceptions import ConnectionClosed

from benchmarks.scoring import Record
from benchmarks.watching import Watch, watching
from cardref.archive.archive import Archive
from cardref.simulator import CALM, SpeedFilm
from referee.rules import parse_card
from vision.videos import Video

STILL_S = 12
SETTLING_S = 3


def look_on(watch: Watch) -> list[float]:
    """Takes the pictures on a thread. The list gets the time of each."""
    times = []

    def take() -> None:
        with suppress(ConnectionClosed), watch.socket("picture") as pictures:
            times.extend(time.perf_counter() for _ in pictures)

    threading.Thread(target=take, daemon=True).start()
    return times


def delays(video: Path, truth: Record, data: Path) -> None:
    """From a card first showing an index at rest, to its verdict or its whistle at a WebSocket client."""
    shown: dict[str, list[float]] = {}  # when each card came on screen
    whistles: dict[int, float] = {}
    options = [f"{key}={json.dumps(value).strip(chr(34))}" for key, value in truth["options"].items()]
    with watching(video, truth["game"], data, options) as watch:
        pictures, before = look_on(watch), set()
        for now, board in watch.boards():
            match = board["match"]
            cards = [card for move in board["moves"] for card in move["move"].get("cards", "").split()]
            on_screen = {(parse_card(c).pretty, cards[:n].count(c)) for n, c in enumerate(cards) if c != "??"}
            if glimpse := match["glimpse"]:
                on_screen.add((glimpse["card"], -1))
            for card, _ in on_screen - before:
                shown.setdefault(card, []).append(now - watch.playing)
            before = on_screen
            for said in match["announcements"]:
                if said["kind"] == "foul":
                    whistles.setdefault(said["number"], now - watch.playing)
        memory = psutil.Process(watch.process.pid).memory_info().rss
    late: dict[str, list[float]] = {"legal play on screen": [], "foul's whistle": []}
    missed = []
    for move, ruling in zip(truth["moves"], truth["rulings"], strict=True):
        if move["do"] != "play" or "??" in move["cards"] or ruling["ruling"] == "too-late":
            continue
        legal, t = ruling["ruling"] == "ok", move["t_visible"]
        times = shown.get(parse_card(move["cards"].split()[-1]).pretty, []) if legal else whistles.values()
        if soon := [when - t for when in times if -0.5 < when - t < 3]:
            late["legal play on screen" if legal else "foul's whistle"].append(min(soon))
        else:
            missed.append(f"{move['cards']} at {t} s")
    print(f"start to the first frame's picture: {pictures[0] - watch.launched:.2f} s")
    for kind, seconds in late.items():
        if seconds:
            median, p95, most = np.percentile(seconds, (50, 95, 100)) * 1000
            print(f"{kind}: median {median:.0f} ms, p95 {p95:.0f} ms, most {most:.0f} ms, of {len(seconds)}")
    print(f"not shown within 3 s: {', '.join(missed) or 'none'}; memory at the end: {memory / 1e6:.0f} MB")


def still_table(video: Path, truth: Record, folder: Path, data: Path) -> None:
    """The table just after the first move, with a sensor's noise."""
    frames, rng, path = Video(video), np.random.default_rng(0), folder / "still.mp4"
    frame = next(frame for frame in frames if frame.t > truth["moves"][0]["t"] + 0.6)
    picture = frame.resized(*frame.size)
    noisy = [
        (picture + rng.normal(0, 2, (*picture.shape[:2], 1))).clip(0, 255).astype(np.uint8) for _ in range(7)
    ]
    with av.open(str(path), "w") as output:
        stream = output.add_stream("libx264", 30, options={"preset": "ultrafast", "qp": "27"})
        stream.width, stream.height = frame.size
        for number in range((STILL_S + SETTLING_S + 2) * 30):
            output.mux(stream.encode(av.VideoFrame.from_ndarray(noisy[number % 7], format="bgr24")))
        output.mux(stream.encode())
    start = time.process_time()
    sum(1 for _ in islice(Video(path), STILL_S * 30))
    decoding = (time.process_time() - start) / STILL_S
    with watching(path, truth["game"], data) as watch:
        look_on(watch)
        time.sleep(SETTLING_S)
        process = psutil.Process(watch.process.pid)
        share = process.cpu_percent(STILL_S) / 100
    print(f"still table: {share:.1%} of a core, {share - decoding:.1%} beyond decoding")


def measure(video: Path, truth: Record, folder: Path) -> None:
    Archive(data := folder / "data").change_settings(keep_video="yes")
    delays(video, truth, data)
    still_table(video, truth, folder, data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path, nargs="?")
    video = parser.parse_args().video
    with tempfile.TemporaryDirectory() as name:
        if video:
            truth = json.loads(video.with_suffix(".json").read_bytes())
        else:
            film, video = SpeedFilm(2000, CALM), Path(name, "game.mp4")
            film.save(video)
            truth = film.truth
        measure(video, truth, Path(name))


if __name__ == "__main__":
    main()
