"""Runs `cardref learn-deck` on rendered photos of a deck: `python -m benchmarks.learn_deck`.

Cards are then counted, before and after, in new rendered scenes of that deck and of the others.
"""

import argparse
import resource
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cv2

from tests.training.tables import BY_SUIT, deal, layout, sprites
from vision.detector import Detector
from vision.evaluation.scores import total
from vision.networks import SHIPPED
from vision.scenes.art import Art


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deck", default="russian-atlas")
    parser.add_argument("--art", type=Path, action="append", default=[], help="more decks to try")
    parser.add_argument("--model", type=Path, default=SHIPPED)
    parser.add_argument("--rounds", type=int, default=5, help="how often each deck is dealt anew")
    parser.add_argument("--out", type=Path, help="keep the new detector here")
    flags = parser.parse_args()
    cv2.setNumThreads(1)
    decks = {deck.name: sprites(deck) for deck in Art.gather(flags.art).decks}
    with TemporaryDirectory() as scratch:
        photos, out, rng = Path(scratch), flags.out or Path(scratch) / "model", Random(0)
        for number, rows in enumerate((BY_SUIT, BY_SUIT[:2], BY_SUIT[2:])):
            cv2.imwrite(str(photos / f"{number}.jpg"), layout(decks[flags.deck], rows, rng, height=260))
        began = time.perf_counter()
        command = ["learn-deck", photos, "--model", flags.model, "--out", out]
        subprocess.run([sys.executable, "-m", "cardref", *command], check=True)
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        print(
            f"{used.ru_utime + used.ru_stime:.0f} s of CPU time, {time.perf_counter() - began:.0f} s in all"
        )
        detectors = {"before": Detector(flags.model), "after": Detector(out if out.exists() else flags.model)}
    print("Cards of 52 read in each round of new rendered scenes, and wrong cards in all rounds")
    for name, cards in decks.items():
        for when, detector in detectors.items():
            rounds = [total(deal(detector, cards, Random(seed))) for seed in range(1, flags.rounds + 1)]
            counts = " ".join(f"{tally.right:2}" for tally in rounds)
            print(f"{name:<22}{when:<8}{counts}   wrong {sum(tally.extra for tally in rounds)}")


if __name__ == "__main__":
    main()
