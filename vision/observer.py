"""Turns frames into observations, running the detector only where the picture changed."""

from collections.abc import Iterable, Iterator
from typing import Final

import numpy as np

from vision.arms import Arms
from vision.batches import batches
from vision.cards import Assembler
from vision.colours import Colours
from vision.detector import Detector
from vision.far_corners import FarCorners
from vision.frames import Frame
from vision.glances import Glance, Glances
from vision.lettering import JOKER, Lettering
from vision.search import Search
from vision.sightings import WHITE, Index, Observation, Sighting
from vision.tracks import Tracks

_OFF_WHITE: Final = 0.22


class Observer:
    def __init__(self, detector: Detector) -> None:
        self._detector, self._glances = detector, Glances()
        self._view: _View | None = None

    def observe(self, frame: Frame) -> Observation:
        return self._look(self._glances.take(frame))

    def observe_all(self, frames: Iterable[Frame]) -> Iterator[Observation]:
        return (observation for _, observation in self.observe_each(frames))

    def observe_each(self, frames: Iterable[Frame]) -> Iterator[tuple[Frame, Observation]]:
        """The same observations as `observe` gives, sooner, for frames that nobody is waiting for."""
        for batch in batches(frames):
            # One step for all of them and then the next, which keeps each step in the processor's cache.
            glances = [self._glances.take(frame) for frame in batch]
            yield from [(glance.frame, self._look(glance)) for glance in glances]

    def _look(self, glance: Glance) -> Observation:
        if self._view is None or self._view.size != glance.frame.size:
            self._view = _View(self._detector, glance)
        return self._view.observe(glance)


class _View:
    """All that is remembered about the cards in a picture of one size."""

    def __init__(self, detector: Detector, glance: Glance) -> None:
        self.size = glance.frame.size
        self._search = Search(detector.finder, glance.motion)
        self._tracks, self._assembler = Tracks(detector.reader, Lettering(detector.lettering)), Assembler()
        self._far_corners, self._colours = FarCorners(self._assembler), Colours()
        self._indices: tuple[Index, ...] = ()
        self._cards: tuple[Sighting, ...] = ()

    def observe(self, glance: Glance) -> Observation:
        frame, motion, cover, t = glance.frame, glance.motion, glance.cover, glance.frame.t
        self._tracks.check(frame, motion, glance.held)
        if finds := self._search.finds(frame, motion, glance.held):
            self._tracks.add(frame, np.concatenate(finds))
        for card, ends in self._far_corners.due(self._cards, t):
            self._tracks.seek(frame, card, ends)
        if self._tracks.indices != self._indices:
            self._indices = self._tracks.indices
            self._cards = self._assembler.cards(index for index in self._indices if index.card != JOKER)
            self._search.learn(self._cards, t)
        paper = None if self._search.paper is None else motion.white(self._search.paper, _OFF_WHITE) & 1
        if paper is not None:
            cover = np.where(cover & paper, np.uint8(WHITE), cover)
        joker = any(i.card == JOKER and i.confidence > 0.9 and t - i.still_since > 0.3 for i in self._indices)
        arms = Arms(cover, frame.size)
        mirrored, colours = self._tracks.mirrored, self._colours.look(motion.colours, t)
        return Observation(
            t, frame.size, self._cards, cover, glance.bump, mirrored, joker, arms, paper, colours
        )
