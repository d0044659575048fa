"""Turns frames into observations, running the detector only where the picture changed."""

from collections import deque
from statistics import median
from typing import Final

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.bumps import Bumps
from vision.cards import Assembler
from vision.cover import Cover
from vision.detector import Detector
from vision.frames import Frame
from vision.lettering import JOKER, Lettering
from vision.motion import Motion, square
from vision.sightings import WHITE, Index, Observation, Sighting
from vision.tracks import HELD_EVERY_S, Tracks

# Crops are zoomed until indices are this long: smaller is faster, and the reader sees the original anyway.
_INDEX_PX: Final = 21
_SEARCH_EVERY_S: Final = 0.05
_SWEEP_EVERY_S: Final = 3.0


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
        self._finder = detector.finder
        self._motion = Motion(frame)
        self._cover, self._bumps = Cover(self._motion), Bumps()
        self._tracks, self._assembler = Tracks(detector.reader, Lettering(detector.lettering)), Assembler()
        self._searched_at = np.full_like(self._motion.changed_at, -np.inf)
        self._last_search = self._last_sweep = -np.inf
        self._lengths: deque[float] = deque(maxlen=60)
        self._indices: tuple[Index, ...] = ()
        self._paper: Floats | None = None
        self._cards: tuple[Sighting, ...] = ()

    def observe(self, frame: Frame) -> Observation:
        motion = self._motion
        motion.update(frame)
        bump = self._bumps.update(motion, frame.t)
        if bump is not None:
            self._cover.follow(np.column_stack([bump[:, :2], bump[:, 2] / motion.cell]), motion)
        cover = self._cover.update(motion, frame.t)
        self._tracks.check(frame, motion, self._cover.held)
        if frame.t - self._last_search >= _SEARCH_EVERY_S:
            self._search(frame)
        if self._tracks.indices != self._indices:
            self._indices = self._tracks.indices
            self._cards = self._assembler.cards(index for index in self._indices if index.card != JOKER)
            self._lengths.extend(abs(card.indices[0].down) for card in self._cards if card.whole)
            if whole := [card.indices[0].middle for card in self._cards if card.whole]:
                self._paper = np.min([motion.paper_at(point) for point in whole], 0)
        if self._paper is not None:
            cover = np.where(cover & motion.white(self._paper), np.uint8(WHITE), cover)
        joker = any(
            i.card == JOKER and i.confidence > 0.9 and frame.t - i.still_since > 0.3 for i in self._indices
        )
        return Observation(frame.t, frame.size, self._cards, cover, bump, self._tracks.mirrored, joker)

    def _search(self, frame: Frame) -> None:
        """Look for new indices where there is ink that has changed and is now still."""
        motion = self._motion
        sweep = frame.t - self._last_sweep >= _SWEEP_EVERY_S
        if sweep:  # in case something was missed
            self._last_sweep, self._searched_at[:] = frame.t, -np.inf
        ready = (motion.changed_at >= self._searched_at) & (cv2.dilate(motion.moving, square(3)) == 0)
        ready &= ~self._cover.held | (self._searched_at < frame.t - HELD_EVERY_S)
        if not ready.any():
            return
        self._searched_at[ready], self._last_search = np.nextafter(frame.t, np.inf), frame.t
        # With no card in sight the size of an index is unknown, or may have changed.
        if self._lengths and (self._cards or not sweep):
            length = median(self._lengths)
            zooms = [min(1.6, _INDEX_PX / length)]
        else:
            length = max(self.size) / 32
            zooms = [min(1.3, 1280 / max(self.size)) / step for step in (1, 2.5)]
        finds = [
            self._find(frame, box, zoom)
            for box in self._boxes(ready & motion.inked(), length)
            for zoom in zooms
        ]
        if finds:
            self._tracks.add(frame, np.concatenate(finds))

    def _boxes(self, cells: Mask, index_length: float) -> list[Floats]:
        """Rectangles round the cells, with room for a whole index."""
        cell = self._motion.cell
        reach = max(1, round(0.9 * index_length / cell[0]))
        _, _, stats, _ = cv2.connectedComponentsWithStats(
            cv2.dilate(cells.view(np.uint8), square(2 * reach + 1))
        )
        return [np.array([(x, y), (x + w, y + h)]) * cell for x, y, w, h, _ in stats[1:].tolist()]

    def _find(self, frame: Frame, box: Floats, zoom: float) -> Floats:
        left, top, right, bottom = box.astype(int).ravel().tolist()
        crop, corner = frame.crop((left, top, right, bottom))
        ends: Floats = self._finder.find(crop, zoom, threshold=0.2)[0] + corner
        return ends
