"""How well filmed games of Speed are refereed: `python -m benchmarks.films [--folder DIR]`.

It renders games with the simulator or, given a folder, takes each NAME.mp4 that has its truth in NAME.json.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2

from benchmarks.scoring import Record, called_moves, score
from cardref.simulator import CALM, FAST, MESSY, SpeedFilm
from referee.match import Match
from referee.rules import speed
from vision.detector import Detector
from vision.observer import Observer
from vision.scenes.art import Art
from vision.videos import Video

COLUMNS = ("films", "winners", "moves", "read", "credited", "unsure", "invented", "fouls", "caught", "false")


def rendered(seeds: range, art: Art) -> Iterator[tuple[str, Path, Record]]:
    with tempfile.TemporaryDirectory() as folder:
        for seed in seeds:
            for style in (CALM, FAST, MESSY):
                film, path = SpeedFilm(seed, style, art), Path(folder, f"{style.name}-{seed}.mp4")
                film.save(path)
                yield style.name, path, film.truth
                path.unlink()


def stored(folder: Path) -> Iterator[tuple[str, Path, Record]]:
    for path in sorted(folder.glob("*.mp4")):
        truth = json.loads(path.with_suffix(".json").read_bytes())
        if truth["game"] == "speed":
            yield truth["film"]["difficulty"], path, truth


def referee(path: Path, truth: Record, detector: Detector) -> Counter[str]:
    match, observer = Match("speed", truth["players"], speed.Options()), Observer(detector)
    whistled, shown = [], match.calls
    for frame in Video(path):
        match.observe(observer.observe(frame))
        if match.calls != shown:
            shown = match.calls
            whistled += [move for move in called_moves(match.record()) if move["foul"]]
    match.finish()
    whistled += [move for move in called_moves(match.record()) if move["foul"]]
    return score(truth, match.record(), whistled)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs=2, default=(1000, 1006), metavar=("FIRST", "BEYOND"))
    parser.add_argument("--art", type=Path, action="append", default=[])
    parser.add_argument("--model", type=Path)
    given = parser.parse_args()
    cv2.setNumThreads(1)
    # The shipped detector cannot read Russian letters.
    art = Art.gather(given.art, without=["russian-atlas"])
    detector, totals = Detector(given.model), defaultdict(Counter)

    def row(name: str, counts: Counter[str]) -> None:
        print(f"{name:14}", *(f"{counts[column]:8}" for column in COLUMNS), flush=True)

    print(" " * 14, *(f"{column:>8}" for column in COLUMNS))
    for style, path, truth in stored(given.folder) if given.folder else rendered(range(*given.seeds), art):
        counts = referee(path, truth, detector)
        row(path.stem, counts)
        for group in (f"all {style}", "total"):
            totals[group].update(counts)
    for group, counts in sorted(totals.items()):
        row(group, counts)


if __name__ == "__main__":
    main()
