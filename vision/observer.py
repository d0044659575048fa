"""Turns frames into observations, running the detector only where the picture changed."""

from typing import Final

import numpy as np

from vision.arms import find_arms
from vision.bumps import Bumps
from vision.cards import Assembler
from vision.cover import Cover
from vision.detector import Detector
from vision.frames import Frame
from vision.lettering import JOKER, Lettering
from vision.motion import Motion
from vision.search import Search
from vision.sightings import WHITE, Index, Observation, Sighting
from vision.tracks import Tracks

_OFF_WHITE: Final = 0.22


class Observer:
    def __init__(self, detector: Detector) -> None:
        self._detector = detector
        self._view: _View | None = None

    def observe(self, frame: Frame) -> Observation:
        if self._view is None or self._view.size != frame.size:
            self._view = _View(self._detector, frame)
        return self._view.observe(frame)


class _View:
    """All that is remembered about a picture of one size."""

    def __init__(self, detector: Detector, frame: Frame) -> None:
        self.size = frame.size
        self._motion = Motion(frame)
        self._cover, self._bumps = Cover(self._motion), Bumps()
        self._search = Search(detector.finder, self._motion)
        self._tracks, self._assembler = Tracks(detector.reader, Lettering(detector.lettering)), Assembler()
        self._indices: tuple[Index, ...] = ()
        self._cards: tuple[Sighting, ...] = ()

    def observe(self, frame: Frame) -> Observation:
        motion, t = self._motion, frame.t
        motion.update(frame)
        bump = self._bumps.update(motion, t)
        if bump is not None:
            self._cover.follow(np.column_stack([bump[:, :2], bump[:, 2] / motion.cell]), motion)
        cover = self._cover.update(motion, t)
        self._tracks.check(frame, motion, self._cover.held)
        if finds := self._search.finds(frame, self._cover.held):
            self._tracks.add(frame, np.concatenate(finds))
        if self._tracks.indices != self._indices:
            self._indices = self._tracks.indices
            self._cards = self._assembler.cards(index for index in self._indices if index.card != JOKER)
            self._search.learn(self._cards, t)
        paper = None if self._search.paper is None else motion.white(self._search.paper, _OFF_WHITE) & 1
        if paper is not None:
            cover = np.where(cover & paper, np.uint8(WHITE), cover)
        joker = any(i.card == JOKER and i.confidence > 0.9 and t - i.still_since > 0.3 for i in self._indices)
        arms = find_arms(cover, frame.size)
        return Observation(t, frame.size, self._cards, cover, bump, self._tracks.mirrored, joker, arms, paper)
