"""How quick and how idle `cardref watch` is, on a quiet machine: `python -m benchmarks.live [--keep DIR]`.

It renders games that are full of fouls, and sends them as a network camera would, which needs mediamtx on the
PATH. Video is kept, and a second client takes the picture, as a page does.
"""

import argparse
import json
import math
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

import av
import numpy as np
import psutil
from websockets.exceptions import ConnectionClosed

from benchmarks.broadcasting import Broadcast, broadcasting
from benchmarks.scoring import Record
from benchmarks.watching import Watch, watching
from cardref.archive.archive import Archive
from cardref.simulator import CALM, FILMS, Incident, Style
from referee.rules import parse_card
from vision.sightings import Observation
from vision.videos import Video

SEED = 2000
RATES = {"speed": 60, "vandtia": 30}
FOULING = replace(CALM, incidents={Incident.FOUL: 12}, short=True, deadlocks=(0, 2))
STILL_S = 12
SETTLING_S = 3


def filmed(game: str, style: Style, video: Path, quick: bool = False) -> Record:
    """The truth of a game for two, which is rendered unless it is there already."""
    if not video.with_suffix(".json").exists():
        film = FILMS[game](SEED, style, None, 2)
        film.save(video, quick=quick)
        video.with_suffix(".json").write_text(json.dumps(film.truth), "utf-8")
    return json.loads(video.with_suffix(".json").read_bytes())


def look_on(watch: Watch) -> list[float]:
    """Takes the pictures on a thread. The list gets the time of each."""
    times = []

    def take() -> None:
        with suppress(ConnectionClosed), watch.socket("picture") as pictures:
            times.extend(time.perf_counter() for _ in pictures)

    threading.Thread(target=take, daemon=True).start()
    return times


def follow(watch: Watch, camera: Broadcast) -> tuple[dict[str, list[float]], list[float], int]:
    """In the film's time, when each card came on screen and when the whistle blew; and the most memory."""
    shown: dict[str, list[float]] = {}
    whistles: dict[int, float] = {}
    process, before, memory = psutil.Process(watch.process.pid), set(), 0
    for now, board in watch.boards():
        if camera.over.is_set():
            break
        if board["camera"]["condition"] == "live":
            camera.play(SETTLING_S)  # what came while cardref was starting may be skipped
        match = board["match"]
        cards = [card for move in board["moves"] for card in move["move"].get("cards", "").split()]
        on_screen = {(parse_card(c).pretty, cards[:n].count(c)) for n, c in enumerate(cards) if c != "??"}
        if glimpse := match["glimpse"]:
            on_screen.add((glimpse["card"], -1))
        for card, _ in on_screen - before:
            shown.setdefault(card, []).append(now - camera.playing)
        before, memory = on_screen, max(memory, process.memory_info().rss)
        for said in match["announcements"]:
            if said["kind"] == "foul":
                whistles.setdefault(said["number"], now - camera.playing)
    return shown, list(whistles.values()), memory


def report_delays(truth: Record, shown: dict[str, list[float]], whistles: list[float]) -> None:
    """From the sending of the first frame in which a card at rest shows an index, to a WebSocket client."""
    fps = truth["film"]["fps"]
    plays = zip(truth["moves"], (each["ruling"] for each in truth["rulings"]), strict=True)
    plays = [(move, ruling) for move, ruling in plays if move["do"] == "play" and "??" not in move["cards"]]
    for title, legal in (("a legal play on screen", True), ("a foul's whistle", False)):
        delays, missed = [], []
        for move, ruling in (play for play in plays if (play[1] == "ok") == legal and play[1] != "too-late"):
            t = math.ceil(round(move["t_visible"] * fps, 1)) / fps
            times = shown.get(parse_card(move["cards"].split()[-1]).pretty, []) if legal else whistles
            if soon := [when - t for when in times if -0.5 < when - t < 3]:
                delays.append(min(soon))
            else:
                missed.append(f"{move['cards']} at {t:.1f} s ({ruling})")
        if delays:
            median, p95, most = np.percentile(delays, (50, 95, 100)) * 1000
            print(f"{title}: median {median:.0f} ms, p95 {p95:.0f} ms, most {most:.0f} ms, of {len(delays)}")
        print(f"{title} did not come within 3 s for: {', '.join(missed) or 'none'}")


def report_losses(archive: Archive, camera: Broadcast) -> None:
    """The match's log has the time of every frame that was refereed. The film is the last of them."""
    (match,) = archive.matches()
    times = np.array([entry.t for entry in archive.log(match.id) if isinstance(entry, Observation)])
    seen = np.round((times - times[-1]) * camera.fps) + camera.frames - 1
    lost = np.setdiff1d(np.arange(camera.frames), seen) / camera.fps
    seconds = ", ".join(f"{second} s" for second in sorted(set(lost.astype(int))))
    print(f"frames lost: {len(lost)} of {camera.frames}" + f", at {seconds}" * bool(seconds))


def in_play(video: Path, truth: Record, folder: Path, data: Path) -> None:
    options = [f"{key}={json.dumps(value).strip(chr(34))}" for key, value in truth["options"].items()]
    with broadcasting(video, folder) as camera, watching(camera.url, truth["game"], data, options) as watch:
        look_on(watch)
        shown, whistles, memory = follow(watch, camera)
    report_delays(truth, shown, whistles)
    report_losses(Archive(data), camera)
    print(f"memory: {memory / 1e6:.0f} MB")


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
        stream.cctx.width, stream.cctx.height = frame.size
        for number in range((STILL_S + SETTLING_S + 2) * 30):
            output.mux(stream.encode(av.VideoFrame.from_ndarray(noisy[number % 7], format="bgr24")))
        output.mux(stream.encode())
    start = time.process_time()
    sum(1 for _ in islice(Video(path), STILL_S * 30))
    decoding = (time.process_time() - start) / STILL_S
    with watching(path, truth["game"], data) as watch:
        pictures = look_on(watch)
        time.sleep(SETTLING_S)
        process = psutil.Process(watch.process.pid)
        share = process.cpu_percent(STILL_S) / 100
    print(f"still table: {share:.1%} of a core, {share - decoding:.1%} beyond decoding")
    print(f"start to the first frame's picture: {pictures[0] - watch.launched:.2f} s")


def measure(game: str, films: Path) -> None:
    print(f"{game}, live at {RATES[game]} frames/s:", flush=True)
    video = films / f"{game}-fouls.mp4"
    truth = filmed(game, replace(FOULING, rates=(RATES[game],)), video, quick=True)
    with tempfile.TemporaryDirectory() as name:
        Archive(data := Path(name, "data")).change_settings(keep_video="yes")
        in_play(video, truth, Path(name), data)
        still_table(video, truth, Path(name), data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=RATES, action="append", help="both by default")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the films here, and use them again")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        (films := given.keep or Path(name)).mkdir(parents=True, exist_ok=True)
        for game in given.game or RATES:
            measure(game, films)


if __name__ == "__main__":
    main()
