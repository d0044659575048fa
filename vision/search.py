"""Decides where in a frame the finder must look: at ink on paper that has changed, and is now still."""

from collections import deque
from collections.abc import Sequence
from statistics import median
from typing import Final

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.finder import Finder
from vision.frames import Frame
from vision.motion import Motion, square
from vision.second_looks import SecondLooks
from vision.sightings import Sighting
from vision.tracks import HELD_EVERY_S

# Crops are zoomed until indices are this long: smaller is faster, and the reader sees the original anyway.
_INDEX_PX: Final = 19
_CLOSE_PX: Final = 28
_SEARCH_EVERY_S: Final = 0.05
# Until a whole card has shown the size of an index, a search costs ten times as much, and no game is on.
_BLIND_EVERY_S: Final = 0.19
# Now and then everything is searched, in case a short cut missed something.
_SWEEP_EVERY_S: Final = 3.0
_PAPER_MEMORY_S: Final = 3.0
_ROUND_A_CARD: Final = 1.2  # card heights


class Search:
    def __init__(self, finder: Finder, motion: Motion) -> None:
        self._finder, self._motion = finder, motion
        self._second_looks = SecondLooks(motion)
        self._searched_at = np.full_like(motion.changed_at, -np.inf)
        self._last_search = self._last_sweep = self._last_held = -np.inf
        self._lengths: deque[float] = deque(maxlen=60)
        self._papers: deque[tuple[float, Floats]] = deque()
        self._any_card = False
        # Where a card may be played: the middle of the picture, and round any that has lain further out.
        self._in_play: Mask = (~motion.rim).astype(np.uint8)
        self.paper: Floats | None = None  # the colour of the cards lately, where they are darkest

    def learn(self, cards: Sequence[Sighting], t: float) -> None:
        """Whole cards tell how large an index is, and how white paper is."""
        self._any_card = bool(cards)
        corners = [card.indices[0] for card in cards if card.whole]
        if not corners:
            return
        self._lengths.extend(abs(index.down) for index in corners)
        if not self._papers or t - self._papers[-1][0] > 0.2:
            self._papers.append((t, np.min([self._motion.paper_at(index.middle) for index in corners], 0)))
            while t - self._papers[0][0] > _PAPER_MEMORY_S:
                self._papers.popleft()
            self.paper = np.min([paper for _, paper in self._papers], 0)
            cell = float(self._motion.cell[0])
            for card in (card for card in cards if card.whole):
                middle = round(card.centre.real / cell), round(card.centre.imag / cell)
                cv2.circle(self._in_play, middle, round(_ROUND_A_CARD * card.height / cell), 1, -1)

    def finds(self, frame: Frame, motion: Motion, held: Mask) -> list[Floats]:
        """The ends of what may be indices, for each region that was searched."""
        self._motion = motion
        return self._quick_finds(frame, held) + self._close_finds(frame, held)

    def _close_finds(self, frame: Frame, held: Mask) -> list[Floats]:
        motion = self._motion
        if self.paper is None or not self._second_looks.is_due(frame.t):
            return []
        cells = self._second_looks.take(motion, frame.t, self._open_to_play(held))
        cells &= self._near_paper(self.paper, 0.3)
        if not cells.any():
            return []
        length = median(self._lengths)
        boxes = self._boxes(cells & motion.inked(), 1.4 * length)
        return [self._find(frame, box, min(2, _CLOSE_PX / length)) for box in boxes]

    def _quick_finds(self, frame: Frame, held: Mask) -> list[Floats]:
        if frame.t - self._last_search < (_SEARCH_EVERY_S if self._lengths else _BLIND_EVERY_S):
            return []
        sweep = frame.t - self._last_sweep >= _SWEEP_EVERY_S
        cells = self._due(frame.t, held, sweep)
        if not cells.any():
            return []
        # With no card in sight the size of an index is unknown, or may have changed.
        if self._lengths and (self._any_card or not sweep):
            length = median(self._lengths)
            zooms = [min(1.6, _INDEX_PX / length)]
        else:
            length = max(frame.size) / 32
            zooms = [min(1.3, 1280 / max(frame.size)) / step for step in (1, 2.5)]
        boxes = self._boxes(cells & self._motion.inked(), length)
        return [self._find(frame, box, zoom) for box in boxes for zoom in zooms]

    def _due(self, t: float, held: Mask, sweep: bool) -> Mask:
        motion = self._motion
        if sweep:
            self._last_sweep, self._searched_at[:] = t, -np.inf
        due: Mask = (motion.changed_at >= self._searched_at) & (cv2.dilate(motion.moving, square(3)) == 0)
        # What the players hold is never still. It is searched seldom, and all at once: each little part
        # would need a margin of its own.
        if sweep or t - self._last_held > HELD_EVERY_S:
            self._last_held = t
        else:
            due &= self._open_to_play(held)
        if due.any():
            self._searched_at[due], self._last_search = np.nextafter(t, np.inf), t
        if self.paper is not None and (self._any_card or not sweep):
            due &= self._near_paper(self.paper, 0.6 if sweep else 0.3)
        return due

    def _open_to_play(self, held: Mask) -> Mask:
        free: Mask = self._in_play > cv2.dilate(held.view(np.uint8), square(7))
        return free

    def _near_paper(self, paper: Floats, darker: float) -> Mask:
        """Ink darkens a cell, so the paper is looked for beside it."""
        near: Mask = cv2.dilate(self._motion.white(paper, darker), square(3)) > 0
        return near

    def _boxes(self, cells: Mask, index_length: float) -> list[Floats]:
        """Rectangles round the cells, with room for a whole index."""
        cell = self._motion.cell
        around = square(2 * max(1, round(0.8 * index_length / cell[0])) + 1)
        outlines, _ = cv2.findContours(
            cv2.dilate(cells.view(np.uint8), around), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )
        return [np.array([(x, y), (x + w, y + h)]) * cell for x, y, w, h in map(cv2.boundingRect, outlines)]

    def _find(self, frame: Frame, box: Floats, zoom: float) -> Floats:
        left, top, right, bottom = box.astype(int).ravel().tolist()
        crop, corner = frame.crop((left, top, right, bottom))
        ends: Floats = self._finder.find(crop, zoom, threshold=0.2)[0] + corner
        return ends
