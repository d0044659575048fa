"""The two stages together, and reading the cards in a photo."""

from pathlib import Path
from typing import Final

import numpy as np

from vision.arrays import Picture
from vision.cards import Assembler
from vision.finder import Finder, distinct
from vision.lettering import CARDS, GLYPHS, JOKER, Lettering
from vision.networks import SHIPPED
from vision.patches import upright_patch
from vision.reader import Reader, Readings
from vision.sightings import Index, Sighting

# An index counts from the first confidence; a card is reported from the second.
PLAUSIBLE: Final = 0.4
ACCEPTED: Final = 0.7
MIRROR_VOTES: Final = 2
_MOST_FINDS: Final = 400
_NAMES: Final = (*CARDS, JOKER)


def named(readings: Readings, lettering: Lettering, still_since: float = 0.0) -> list[Index]:
    """Each reading as its likeliest card."""
    cards = (lettering.ranks(readings.glyphs)[:, :, None] * readings.suits[:, None]).reshape(-1, len(CARDS))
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
    def __init__(self, folder: Path | None = None, lettering: str | None = None) -> None:
        self.finder = Finder(folder or SHIPPED)
        self.reader = Reader(folder or SHIPPED)
        self.lettering = lettering

    def cards(self, photo: Picture) -> list[Sighting]:
        """The cards in a photo of any size, most confident first."""
        return [card for card in self.cards_and_jokers(photo) if card.card != JOKER]

    def cards_and_jokers(self, photo: Picture) -> list[Sighting]:
        finds = [self.finder.find(photo, zoom) for zoom in _zooms(max(photo.shape[:2]))]
        ends, scores = (np.concatenate(column) for column in zip(*finds, strict=True))
        best = np.argsort(-scores)[:_MOST_FINDS]
        if not len(best):
            return []
        ends, scores = ends[best], scores[best]
        patches = [upright_patch(photo, each) for each in ends]
        mirrored = self.reader.mirror_votes(patches[:8], ends[:8]) >= MIRROR_VOTES
        readings = self.reader.read(patches, ends, mirrored)
        # A second look, centred by the first.
        hopeful = readings.glyphs.sum(1) > 0.1
        if not hopeful.any():
            return []
        ends, scores = readings.ends[hopeful], scores[hopeful]
        readings = self.reader.read([upright_patch(photo, each) for each in ends], ends, mirrored)
        # Something that the finder barely noticed is more often ornament than the reader knows.
        glyphs = readings.glyphs * np.minimum(1, 0.5 + scores * 1.5)[:, None]
        readings = Readings(readings.ends, glyphs, readings.suits, readings.on_right)
        readings = readings[distinct(readings.ends, readings.confidence + scores / 4)]
        lettering = Lettering(self.lettering)
        lettering.learn(readings.glyphs[readings.glyphs.sum(1) > 0.5])
        indices = [index for index in named(readings, lettering) if index.confidence >= PLAUSIBLE]
        cards = [card for card in Assembler().cards(indices) if card.confidence >= ACCEPTED]
        return sorted(cards, key=lambda card: -card.confidence)


def _zooms(longest_side: int) -> list[float]:
    """A pyramid that brings every index, from tiny to photo-filling, into the finder's range."""
    zooms = [min(1.6, 1600 / longest_side)]
    while zooms[-1] * longest_side > 260:
        zooms.append(zooms[-1] / 2)
    return zooms
