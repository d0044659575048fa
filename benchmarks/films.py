"""How well filmed games are refereed: `python -m benchmarks.films [--folder DIR]`.

It renders games with the simulator or, given a folder, takes each NAME.mp4 that has its truth in NAME.json.
Either way the frames go through H.264, as a webcam's or a phone's would.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import cv2

from benchmarks.filming import DIFFICULTIES, add_film_arguments, gather_art
from benchmarks.refereeing import Report, referee
from benchmarks.scoring import Record, score
from cardref.simulator import FILMS
from vision.detector import Detector
from vision.observer import Observer
from vision.videos import Video


def rendered(given: argparse.Namespace) -> Iterator[tuple[Path, Record]]:
    art = gather_art(given)
    with tempfile.TemporaryDirectory() as scratch:
        folder = given.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for seed, game, style in product(range(*given.seeds), given.game or FILMS, DIFFICULTIES):
            film, path = FILMS[game](seed, style, art), folder / f"{game}-{style.name}-{seed}.mp4"
            film.save(path, quick=True)
            path.with_suffix(".json").write_text(json.dumps(film.truth), "utf-8")
            yield path, film.truth
            if not given.keep:
                path.unlink()


def stored(given: argparse.Namespace) -> Iterator[tuple[Path, Record]]:
    for path in sorted(given.folder.glob("*.mp4")):
        if path.with_suffix(".json").is_file():
            truth = json.loads(path.with_suffix(".json").read_bytes())
            if truth["game"] in (given.game or FILMS):
                yield path, truth


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_film_arguments(parser, seeds=(9608, 9612))
    parser.add_argument("--folder", type=Path)
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="leave the rendered films here, for --folder"
    )
    parser.add_argument("--model", type=Path)
    given = parser.parse_args()
    cv2.setNumThreads(1)
    detector, report = Detector(given.model), Report()
    for path, truth in stored(given) if given.folder else rendered(given):
        record, whistled = referee(Observer(detector).observe_all(Video(path)), truth)
        report.add(truth, score(truth, record, whistled), path.stem)
    report.close()


if __name__ == "__main__":
    main()
