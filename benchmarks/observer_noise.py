"""Measures how the real observer errs, for the simulator's fast mode: `python -m benchmarks.observer_noise`.

It renders a part of each film, puts it through H.264 and the observer, and compares each frame with what was
there to see. `--write` makes the result the fast mode's rates.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import combinations, islice
from pathlib import Path
from statistics import fmean, median

import cv2
import numpy as np

from benchmarks.filming import DIFFICULTIES, add_film_arguments, gather_art
from cardref.simulator import FILMS, Film, fast
from cardref.simulator.fast.grids import Shown, draw_grids
from cardref.simulator.fast.noise import LEVELS, RATES, Noise, Quantiles, Reading
from cardref.simulator.fast.spells import Sight, Spell, find_spells
from cardref.simulator.fast.take import Take
from vision.detector import Detector
from vision.observer import Observer
from vision.sightings import Index, Observation
from vision.tracks import HELD_EVERY_S
from vision.videos import Video

LONG_ENOUGH_S = 0.35  # a shorter spell cannot tell late from missed
NEAR = 0.45  # index lengths, within which a read index is taken for a true one


@dataclass
class Tally:
    """Lists of single measurements, by name."""

    lists: defaultdict[str, list] = field(default_factory=lambda: defaultdict(list))

    def add(self, **measures: object) -> None:
        for name, value in measures.items():
            self.lists[name].append(value)

    def mean(self, name: str) -> float:
        return round(fmean(self.lists[name] or [0]), 4)

    def spread(self, name: str) -> Quantiles:
        return tuple(np.quantile(self.lists[name] or [0], LEVELS).round(3).tolist())

    def reading(self, kind: str) -> Reading:
        return Reading(
            missed=self.mean(f"{kind}_missed"),
            misread=self.mean(f"{kind}_misread"),
            late_s=self.spread(f"{kind}_late"),
            confidence=self.spread(f"{kind}_confidence"),
        )

    def noise(self) -> Noise:
        one, other = np.array(self.lists["pair_missed"], float).T
        return Noise(
            clear=self.reading("clear"),
            held=self.reading("held"),
            partial=self.reading("partial"),
            alike=round(max(0, np.corrcoef(one, other)[0, 1]), 2) if one.std() and other.std() else 0,
            astray=round(median(self.lists["astray"]) / 1.177, 3),  # the median of a round normal's radius
            wrong_confidence=self.spread("wrong_confidence"),
            wrong_suit=self.mean("wrong_suit"),
            phantoms=round(len(self.lists["phantom_s"]) / sum(self.lists["spells"]), 4),
            phantom_s=self.spread("phantom_s"),
            phantom_confidence=self.spread("phantom_confidence"),
            holes=self.spread("holes"),
            **{name: self.spread(name) for name in ("ink", "backs", "arms", "mottle", "shading")},
        )


def watch(film: Film, seconds: float, detector: Detector) -> list[Observation]:
    observer = Observer(detector)
    with tempfile.TemporaryDirectory() as folder:
        film.save(Path(folder, "film.mp4"), end=seconds, quick=True)
        return [observer.observe(frame) for frame in Video(Path(folder, "film.mp4"))]


def compare_indices(take: Take, seen: list[Observation], tally: Tally) -> None:
    read = [[index for card in observation.cards for index in card.indices] for observation in seen]
    del read[len(take.times) :]
    names, pixels = np.array([piece.card for piece in take.stage.pieces]), take.pixels(take.at)
    card_px = abs(np.diff(take.pixels(np.array([[0, 1j]]), slice(1))).item())

    def is_there(frame: int, index: Index) -> bool:
        """Or was just now: the index of a card in hand is looked at only so often, and lags behind it."""
        lately = pixels[max(0, frame - round(HELD_EVERY_S * take.fps)) : frame + 1, names == index.card]
        return (np.abs(lately - index.middle) < card_px).any()

    spells, explained = find_spells(take), set()
    missed_by_card = defaultdict(dict)
    tally.add(spells=len(spells))
    for spell in spells:
        card, kind = take.stage.pieces[spell.piece].card, spell.sight.name.lower()
        hits = [
            (frame, index)
            for frame in range(spell.first, min(spell.beyond, len(read)))
            for index in read[frame]
            if abs(index.middle - spell.middle) < NEAR * abs(spell.down)
            # On a pile, another card's index may be as near.
            and (index.card == card or not is_there(frame, index))
        ]
        if spell.beyond - spell.first < LONG_ENOUGH_S * take.fps:
            continue
        name = Counter(index.card for _, index in hits).most_common(1)[0][0] if hits else None
        tally.add(**{f"{kind}_missed": not hits, f"{kind}_misread": name not in (card, None)})
        if spell.sight is Sight.CLEAR:
            missed_by_card[spell.piece, spell.lie][spell.corner] = not hits
        if hits:
            hits = [(frame, index) for frame, index in hits if index.card == name]
            explained.update((index.card, index.still_since) for _, index in hits if name != card)
            _tally_hits(take, spell, card, hits, tally)
    for corners in missed_by_card.values():
        tally.lists["pair_missed"] += combinations(corners.values(), 2)

    phantoms = defaultdict(list)
    for frame, indices in enumerate(read):
        for index in indices:
            if not is_there(frame, index) and (index.card, index.still_since) not in explained:
                phantoms[index.card, index.still_since].append(index.confidence)
    for confidences in phantoms.values():
        tally.add(phantom_s=len(confidences) / take.fps, phantom_confidence=median(confidences))


def _tally_hits(take: Take, spell: Spell, card: str, hits: list[tuple[int, Index]], tally: Tally) -> None:
    kind, (first, index) = spell.sight.name.lower(), hits[0]
    confidence = median(index.confidence for _, index in hits)
    # One that was already being followed says nothing of how long it takes to find one.
    if index.still_since >= (spell.first - 1) / take.fps:
        tally.add(**{f"{kind}_late": (first - spell.first) / take.fps})
    if index.card == card:
        tally.add(**{f"{kind}_confidence": confidence})
        tally.add(astray=abs(hits[-1][1].middle - spell.middle) / abs(spell.down))
    else:
        tally.add(wrong_confidence=confidence, wrong_suit=index.card[:-1] == card[:-1])


def compare_grids(take: Take, seen: list[Observation], tally: Tally) -> None:
    """Away from outlines, where a polygon is not the shape of a hand; and from the rim, where hands rest."""
    cells = Counter()
    for observation, (cover, shown) in zip(seen, draw_grids(take), strict=False):
        faces = (shown == Shown.FACE).view(np.uint8)
        arms = cv2.erode(cover & (1 - faces), np.ones((3, 3)))[12:-12, 12:-12] > 0
        cells.update(arms=arms.sum(), holes=(observation.cover[12:-12, 12:-12][arms] == 0).sum())
        if observation.paper is not None:
            cells.update(faces=faces.sum(), ink=(observation.paper[faces > 0] == 0).sum())
    tally.add(holes=cells["holes"] / max(1, cells["arms"]), ink=cells["ink"] / max(1, cells["faces"]))


def compare_colours(take: Take, seen: list[Observation], tally: Tally) -> None:
    """Cells that show one thing only, and keep still, in two frames of each second."""
    measures = defaultdict(list)
    for observation, (_, shown) in islice(zip(seen, draw_grids(take), strict=False), 9, None, 15):
        colours, still = observation.colours[..., :3].astype(np.float32), observation.colours[..., 3] > 0
        share = {kind: cv2.resize((shown == kind).astype(np.float32), still.shape[::-1]) for kind in Shown}
        bare = still & (cv2.erode(share[Shown.CLOTH], np.ones((3, 3))) == 1)
        near, far = (
            cv2.blur(colours * bare[..., None], (side, side))
            / cv2.blur(bare.astype(np.float32), (side, side)).clip(1e-6)[..., None]
            for side in (3, 21)
        )
        if bare.any():
            measures["mottle"].append((near - far)[bare].std())
            measures["shading"].append(far[bare].mean(1).std())
        for name, kind in (("backs", Shown.BACK), ("arms", Shown.ARM)):
            if (cells := still & (share[kind] == 1)).any():
                measures[name].append(np.linalg.norm((colours - far)[cells].mean(0)))
    tally.add(**{name: float(median(values)) for name, values in measures.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_film_arguments(parser, seeds=(8000, 8002))
    parser.add_argument("--seconds", type=float, default=90, help="of each film, at most")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--write", action="store_true")
    given = parser.parse_args()
    cv2.setNumThreads(1)
    art, detector, rates = gather_art(given), Detector(given.model), {}
    for style in DIFFICULTIES:
        tally = Tally()
        for game in given.game or FILMS:
            for seed in range(*given.seeds):
                film = FILMS[game](seed, style, art)
                seconds = min(given.seconds, film.duration)
                take, seen = (
                    Take(film.stage, film.set.camera, seconds, film.fps),
                    watch(film, seconds, detector),
                )
                compare_indices(take, seen, tally)
                compare_grids(take, seen, tally)
                compare_colours(take, seen, tally)
        rates[style.name] = tally.noise()
        counts = (len(tally.lists[f"{kind}_missed"]) for kind in ("clear", "held", "partial"))
        print(style.name, "from {} clear, {} held and {} partly hidden spells:".format(*counts))
        print(rates[style.name].model_dump_json(), flush=True)
    if given.write:
        lines = (
            f" {json.dumps(name)}: {json.dumps(noise)}" for name, noise in RATES.dump_python(rates).items()
        )
        Path(fast.__file__).with_name("rates.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
