"""Turns frames into observations, running the detector only where the picture changed."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Final

import numpy as np

from vision.cards import Assembler
from vision.colours import Colours
from vision.detector import Detector
from vision.frames import Frame
from vision.glances import Glance, Glances
from vision.lettering import JOKER, Lettering
from vision.search import Search
from vision.sightings import WHITE, Index, Observation, Sighting
from vision.tracks import Tracks

_OFF_WHITE: Final = 0.22
_AHEAD: Final = 8  # frames


class Observer:
    def __init__(self, detector: Detector) -> None:
        self._detector, self._glances = detector, Glances()
        self._view: _View | None = None

    def observe(self, frame: Frame) -> Observation:
        return self._look(self._glances.take(frame))

    def observe_all(self, frames: Iterable[Frame]) -> Iterator[Observation]:
        """The same observations, sooner: a second thread decodes the next frames and glances at them."""
        glances = map(self._glances.take, frames)
        with ThreadPoolExecutor(1, "glances") as thread:
            ahead = deque(thread.submit(next, glances, None) for _ in range(_AHEAD))
            while glance := ahead.popleft().result():
                ahead.append(thread.submit(next, glances, None))
                yield self._look(glance)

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
        self._colours = Colours()
        self._indices: tuple[Index, ...] = ()
        self._cards: tuple[Sighting, ...] = ()

    def observe(self, glance: Glance) -> Observation:
        frame, motion, cover, t = glance.frame, glance.motion, glance.cover, glance.frame.t
        self._tracks.check(frame, motion, glance.held)
        if finds := self._search.finds(frame, motion, glance.held):
            self._tracks.add(frame, np.concatenate(finds))
        if self._tracks.indices != self._indices:
            self._indices = self._tracks.indices
            self._cards = self._assembler.cards(index for index in self._indices if index.card != JOKER)
            self._search.learn(self._cards, t)
        paper = None if self._search.paper is None else motion.white(self._search.paper, _OFF_WHITE) & 1
        if paper is not None:
            cover = np.where(cover & paper, np.uint8(WHITE), cover)
        joker = any(i.card == JOKER and i.confidence > 0.9 and t - i.still_since > 0.3 for i in self._indices)
        mirrored, colours = self._tracks.mirrored, self._colours.look(motion.colours, t)
        return Observation(
            t, frame.size, self._cards, cover, glance.bump, mirrored, joker, glance.arms, paper, colours
        )
