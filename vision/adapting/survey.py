"""Everything in a photo that might be an index, whether or not the detector can read it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np

from vision.arrays import Floats, Picture
from vision.detector import Detector
from vision.finder import distinct
from vision.lettering import Lettering
from vision.patches import upright_patch
from vision.reader import Readings

# Lower than in play, since an odd deck's indices may be only faintly noticed.
_FAINTEST: Final = 0.04
_MOST_FINDS: Final = 1000
# A whole deck is in one photo, so its indices are smaller than any that play needs.
_LONGEST_SIDE: Final = 2400


@dataclass(frozen=True)
class Survey:
    """Parallel arrays, one row for each find. Points are complex numbers."""

    photo: Picture
    readings: Readings
    scores: Floats  # the finder's

    @cached_property
    def middles(self) -> Floats:
        middles: Floats = self.readings.ends.mean(1) @ (1, 1j)
        return middles

    @cached_property
    def downs(self) -> Floats:
        downs: Floats = np.diff(self.readings.ends @ (1, 1j))[:, 0]
        return downs

    @cached_property
    def cards(self) -> Floats:
        """The chance of each rank (second axis) in each suit (third)."""
        cards: Floats = Lettering().ranks(self.readings.glyphs)[:, :, None] * self.readings.suits[:, None]
        return cards


def survey(photo: Picture, detector: Detector) -> Survey:
    side = max(photo.shape[:2])
    closest = min(1.6, _LONGEST_SIDE / side)
    zooms = [closest / 2**n for n in range(5) if n == 0 or side * closest / 2**n > 130]
    finds = [detector.finder.find(photo, zoom, _FAINTEST) for zoom in zooms]
    ends, scores = (np.concatenate(column) for column in zip(*finds, strict=True))
    best = np.argsort(-scores)[:_MOST_FINDS]
    ends, scores = ends[best], scores[best]
    if not len(best):
        return Survey(photo, _read(photo, np.array([[[0.0, 0], [0, 9]]]), detector)[[]], scores)
    first = _read(photo, ends, detector)
    # The reader's correction of the ends means nothing where it sees no index.
    ends = np.where((first.glyphs.sum(1) > 0.3)[:, None, None], first.ends, ends)
    second = _read(photo, ends, detector)
    keep = distinct(ends, scores + second.confidence / 2)
    return Survey(photo, Readings(ends, second.glyphs, second.suits, second.on_right)[keep], scores[keep])


def _read(photo: Picture, ends: Floats, detector: Detector) -> Readings:
    return detector.reader.read([upright_patch(photo, each) for each in ends], ends)
