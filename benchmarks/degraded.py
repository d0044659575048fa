"""Reads labelled photos again after spoiling them: `python -m benchmarks.degraded PHOTOS`.

The sizes and places of indices are those of the detector's correct reads of each clean photo. A read is
wrong if the photo has no such card, or if another card was read at that place in the clean photo.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import cv2
import numpy as np

from vision.arrays import Picture
from vision.detector import Detector
from vision.evaluation.scores import Outcome, as_labelled
from vision.labelled.sets import find_sets
from vision.scenes.sprites import Sprite, rotation
from vision.sightings import Index, Sighting

CONFIDENT = 0.9
# Of each fault, when all come at once. It was set by another detector's figures; see docs/training.md.
STRENGTH = 0.85
Spoiler = Callable[[Picture, Sequence[Index], Random], Picture]


def length(indices: Sequence[Index]) -> float:
    return median(abs(index.down) for index in indices)


def shrunk(photo: Picture, indices: Sequence[Index], pixels: float) -> Picture:
    """Never enlarged."""
    zoom = min(1, pixels / length(indices))
    return cv2.resize(photo, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)


def blurred(photo: Picture, index_length: float) -> Picture:
    return cv2.GaussianBlur(photo, (0, 0), 0.05 * index_length)


def dim_and_warm(photo: Picture, rng: Random, strength: float = 1) -> Picture:
    grain = np.random.default_rng(rng.getrandbits(32)).standard_normal(photo.shape, np.float32) * 3 * strength
    return (photo * np.float32([0.2, 0.32, 0.4]) ** strength + grain).clip(0, 255).astype(np.uint8)


def compressed(photo: Picture, quality: int) -> Picture:
    return cv2.imdecode(cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR)


def all_at_once(photo: Picture, indices: Sequence[Index], rng: Random, strength: float) -> Picture:
    small = blurred(shrunk(photo, indices, 20), min(20, length(indices)) * strength)
    return compressed(dim_and_warm(small, rng, strength), round(100 - 60 * strength))


def half_hidden(photo: Picture, indices: Sequence[Index], rng: Random) -> Picture:
    """A blank edge of a card is laid up to the middle of every index, from any side."""
    covered, blank = photo.copy(), np.full((120, 120, 3), 255, np.uint8)
    for index in indices:
        middle, size = np.array([index.middle.real, index.middle.imag]), abs(index.down)
        paper = cv2.getRectSubPix(photo, (int(size), int(size)), middle.tolist()).reshape(-1, 3)
        blank[:] = np.median(paper[paper.sum(1) >= np.percentile(paper.sum(1), 70)], 0)
        angle = np.angle(index.down) + rng.randrange(4) * np.pi / 2 + rng.gauss(0, 0.2)
        linear = rotation(angle) * size * 1.5 / len(blank)
        Sprite.card(blank).draw(covered, linear, middle - linear @ (0, len(blank) / 2), shadow=0.4)
    return covered


CONDITIONS: dict[str, Spoiler] = {
    "clean": lambda photo, indices, rng: photo,
    "small, 14 px": lambda photo, indices, rng: shrunk(photo, indices, 14),
    "blurred": lambda photo, indices, rng: blurred(photo, length(indices)),
    "dim and warm": lambda photo, indices, rng: dim_and_warm(photo, rng),
    "compressed": lambda photo, indices, rng: compressed(photo, 12),
    "all at once, 20 px": partial(all_at_once, strength=STRENGTH),
    "all at once, harsher": partial(all_at_once, strength=1),
    "half hidden": half_hidden,
}


def is_wrong(read: Sighting, zoom: float, truth: frozenset[str], clean: Sequence[Index]) -> bool:
    place = read.indices[0].middle / zoom
    there = {
        as_labelled(each.card, truth) for each in clean if abs(each.middle - place) < 0.25 * abs(each.down)
    }
    return as_labelled(read.card, truth) not in (there or truth)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="as for `cardref evaluate`")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every nth photo, for a quick look")
    flags = parser.parse_args()
    cv2.setNumThreads(1)
    detector, used = Detector(flags.model), 0
    examples = [example for each in find_sets(flags.photos) for example in each.examples][:: flags.every]
    counts = {name: Counter[str]() for name in CONDITIONS}
    for example in examples:
        photo, truth = example.photo(), example.cards
        right = [read for read in detector.cards(photo) if as_labelled(read.card, truth) in truth]
        indices = [index for read in right for index in read.indices]
        if not indices:
            continue
        used += 1
        for name, spoil in CONDITIONS.items():
            spoilt = spoil(photo, indices, Random(f"{name} {example.image.name}"))
            reads = detector.cards(spoilt)
            wrong = [read for read in reads if is_wrong(read, len(spoilt) / len(photo), truth, indices)]
            counts[name].update(
                cards=len(truth),
                right=len(Outcome.of((read.card for read in reads), truth).right),
                accepted=len(reads),
                wrong=len(wrong),
                confident=sum(read.confidence >= CONFIDENT for read in reads),
                confidently_wrong=sum(read.confidence >= CONFIDENT for read in wrong),
            )
    if not used:
        parser.error("no card was read in any clean photo")
    print(f"{used} photos; {len(examples) - used} more had no correct read to take the index size from")
    print(
        f"{'condition':<20}{'recall':>8}{'accepted':>10}{'wrong':>7}{f'{CONFIDENT} or more':>13}{'wrong':>7}"
    )
    for name, n in counts.items():
        share = n["confidently_wrong"] / max(1, n["accepted"])
        recall = n["right"] / n["cards"]
        print(
            f"{name:<20}{recall:>8.3f}{n['accepted']:>10}{n['wrong']:>7}"
            f"{n['confident']:>13}{n['confidently_wrong']:>7}{share:>8.2%} of accepted"
        )


if __name__ == "__main__":
    main()
