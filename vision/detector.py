"""The networks together, and reading the cards in a photo."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Final

import cv2
import numpy as np

from vision.agreement import agreed
from vision.arrays import Floats, Picture
from vision.cards import Assembler
from vision.counter import Counter, opposite_corners
from vision.counting import counted
from vision.finder import Finder, distinct
from vision.glare import deepened
from vision.lettering import CARDS, GLYPHS, JOKER, Lettering, each_card
from vision.networks import SHIPPED
from vision.patches import surroundings, upright_patch
from vision.reader import Reader, Readings
from vision.sightings import Index, Sighting
from vision.speller import Speller
from vision.suspects import weighed

# An index counts from the first confidence; a card is reported from the second.
PLAUSIBLE: Final = 0.4
ACCEPTED: Final = 0.7
MIRROR_VOTES: Final = 2
_MOST_FINDS: Final = 400
_LARGE: Final = 1000
# The weight of "no index" in a photo. The reader is trained to be wary enough for one look at a frame.
_REFUSAL: Final = 0.6
_SCORES: Final = ("glyphs", "suits", "on_right")
_NAMES: Final = (*CARDS, JOKER)


def named(readings: Readings, lettering: Lettering, still_since: float = 0.0) -> list[Index]:
    """Each reading as its likeliest card."""
    return _likeliest(readings, each_card(lettering.ranks(readings.glyphs), readings.suits), still_since)


def _likeliest(readings: Readings, cards: Floats, still_since: float = 0.0) -> list[Index]:
    scores = np.column_stack([cards, readings.glyphs[:, GLYPHS.index(JOKER)]])
    tops, bottoms = (readings.ends @ (1, 1j)).T
    columns = zip(
        scores.argmax(1).tolist(),
        scores.max(1).tolist(),
        ((tops + bottoms) / 2).tolist(),
        (bottoms - tops).tolist(),
        (readings.on_right > 0.5).tolist(),
        strict=True,
    )
    return [
        Index(_NAMES[card], confidence, middle, down, on_right, still_since)
        for card, confidence, middle, down, on_right in columns
    ]


class Detector:
    def __init__(self, folder: Path | None = None, lettering: str | None = None, spells: bool = True) -> None:
        self._folder, self._spells = folder or SHIPPED, spells
        self.finder = Finder(self._folder)
        self.reader = Reader(self._folder)
        self.counter = Counter(self._folder)
        self.lettering = lettering

    @cached_property
    def _speller(self) -> Speller | None:
        """Video needs none. A fine-tuned detector has none, since it would dispute what was learnt."""
        path = self._folder / "speller.onnx"
        return Speller(path) if self._spells and path.exists() else None

    def cards(self, photo: Picture) -> list[Sighting]:
        """The cards in a photo of any size, most confident first."""
        return [card for card in self.cards_and_jokers(photo) if card.card != JOKER]

    def cards_and_jokers(self, photo: Picture) -> list[Sighting]:
        photo = deepened(photo)
        ends, scores = (np.concatenate(column) for column in zip(*self._finds(photo), strict=True))
        best = np.argsort(-scores)[:_MOST_FINDS]
        read = self._read(photo, ends[best], scores[best]) if len(best) else None
        return self._cards(photo, *read) if read else []

    def _finds(self, photo: Picture) -> Iterator[tuple[Floats, Floats]]:
        """At each zoom. A large photo is slow to shrink, so the coarser levels share one small copy."""
        size, source, shrunk = np.array(photo.shape[1::-1]), photo, 1.0
        for zoom in _zooms(size.max()):
            if zoom <= 0.5 and max(source.shape) > _LARGE:
                wanted = np.maximum(size * zoom, 1).round().astype(int).tolist()
                source, shrunk = cv2.resize(photo, wanted, interpolation=cv2.INTER_AREA), zoom
            ends, scores = self.finder.find(source, zoom / shrunk)
            yield (ends + 0.5) * (size / source.shape[1::-1]) - 0.5, scores

    def _cards(self, photo: Picture, alone: Readings, readings: Readings) -> list[Sighting]:
        lettering = Lettering(self.lettering, one_look=True)
        lettering.learn(readings.glyphs[readings.glyphs.sum(1) > 0.5])
        ranks = lettering.ranks(readings.glyphs)
        scores, opposite = counted(self.counter, photo, readings.ends, ranks, readings.suits, alone.suits)
        indices = _likeliest(readings, agreed(scores, readings.ends, readings.on_right, opposite))
        plausible = [n for n, index in enumerate(indices) if index.confidence >= PLAUSIBLE]
        if not plausible:
            return []
        clarity = float(alone.confidence[plausible].mean())
        cards = weighed(Assembler().cards(indices[n] for n in plausible), ACCEPTED, clarity)
        return sorted(cards, key=lambda card: -card.confidence)

    def _read(self, photo: Picture, ends: Floats, scores: Floats) -> tuple[Readings, Readings] | None:
        """Each index among the finds, which come best first: read alone, and with its surroundings."""
        patches = [upright_patch(photo, each) for each in ends]
        mirrored = self.reader.mirror_votes(patches[:8], ends[:8]) >= MIRROR_VOTES
        first = self.reader.read(patches, ends, mirrored)
        # The reader's correction of the ends means nothing where it sees no index.
        legible = first.glyphs.sum(1) > 0.1
        ends = np.where(legible[:, None, None], first.ends, ends)
        keep = np.array(distinct(ends, first.confidence + scores), int)
        # What is illegible may still mark out a card, together with the corner opposite.
        pairs = keep[opposite_corners(ends[keep])]
        keep = keep[legible[keep] | np.isin(keep, pairs[(legible | (scores > 0.3))[pairs].any(1)])]
        if not len(keep):
            return None
        # Centred by the first look, and from nearer and further: a true reading holds, a lucky one not.
        ends = ends[keep]
        middles = ends.mean(1, keepdims=True)
        views = [middles + (ends - middles) * scale for scale in (1, 0.9, 1.12)]
        looks = [self.reader.read([upright_patch(photo, e) for e in view], view, mirrored) for view in views]
        glyphs, suits, on_right = (np.mean([getattr(look, part) for look in looks], 0) for part in _SCORES)
        # What the finder barely noticed is more often texture than the reader knows.
        glyphs *= np.minimum(1, 0.4 + scores[keep] * 1.3)[:, None]
        glyphs /= _REFUSAL + (1 - _REFUSAL) * glyphs.sum(1, keepdims=True)
        ends = np.where(legible[keep, None, None], looks[0].ends, ends)
        alone, wide = Readings(ends, glyphs, suits, on_right), surroundings(ends, on_right)
        if self._speller:
            alone = self._speller.corrected(alone, [upright_patch(photo, each) for each in ends], mirrored)
        around = self.reader.read([upright_patch(photo, each) for each in wide], wide, mirrored).suits
        # Less than a full vote: it sees the index again, and the large pip may be another card's.
        suits = alone.suits * (around + 0.02) ** 0.8
        return alone, replace(alone, suits=suits / suits.sum(1, keepdims=True))


def _zooms(longest_side: int) -> list[float]:
    """A pyramid that brings every index, from tiny to photo-filling, into the finder's range."""
    zooms = [min(1.6, 1600 / longest_side)]
    while zooms[-1] * longest_side > 260:
        zooms.append(zooms[-1] / 2)
    return zooms
