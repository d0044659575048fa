"""What is wrong with the camera's view of the table, as codes with figures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Final, Literal

import cv2
import numpy as np

from cardref.marks import outline
from vision.arrays import Picture
from vision.frames import Frame
from vision.sightings import Index, Observation, Sighting

Code = Literal["too-dark", "too-far", "blurred", "glare", "slow", "cut-off"]

_EVERY_S: Final = 1.0
_CHECKS_TO_CHANGE: Final = 3
_MARGIN: Final = 0.04  # a complaint stands until its figure is this much on the good side
_MOST_INDICES: Final = 12
_SMALL_SIDE: Final = 480
_CLIPPED: Final = 232  # studio white is 235


@dataclass(frozen=True, slots=True)
class Complaint:
    code: Code
    value: float
    limit: float

    def holds(self, margin: float) -> bool:
        if self.code in ("too-dark", "too-far", "slow"):
            return self.value < self.limit * (1 + margin)
        return self.value > self.limit * (1 - margin)


class SetupCheck:
    """Give it every frame. It counts them, and looks at one a second."""

    def __init__(self) -> None:
        self.complaints: tuple[Complaint, ...] = ()
        self.figures: dict[Code, float] = {}  # the latest, good or bad
        self._checked_at: float | None = None
        self._frames = 0
        self._against: Counter[Code] = Counter()

    def update(self, frame: Frame, observation: Observation) -> bool:
        """Whether a complaint has come or gone, or its figure has changed."""
        if self._checked_at is None:
            self._checked_at = frame.t
            return False
        self._frames += 1
        if (passed := frame.t - self._checked_at) < _EVERY_S:
            return False
        measured = [*_measures(frame, observation), Complaint("slow", round(self._frames / passed), 13)]
        self._checked_at, self._frames = frame.t, 0
        self.figures = {measure.code: measure.value for measure in measured}
        before, self.complaints = self.complaints, self._steadied(measured)
        return before != self.complaints

    def _steadied(self, measured: list[Complaint]) -> tuple[Complaint, ...]:
        standing = {complaint.code: complaint for complaint in self.complaints}
        found = {m.code: m for m in measured if m.holds(_MARGIN * (m.code in standing))}
        self._against = Counter({code: self._against[code] + 1 for code in found.keys() ^ standing.keys()})
        for code, checks in self._against.items():
            if checks >= _CHECKS_TO_CHANGE:
                self._against[code] = 0
                if standing.pop(code, None) is None:
                    standing[code] = found[code]
        return tuple(found[c] if c in found and found[c].holds(0) else old for c, old in standing.items())


def _measures(frame: Frame, observation: Observation) -> Iterator[Complaint]:
    lying = [card for card in observation.cards if frame.t - card.still_since > 0.5]
    indices = [index for card in lying for index in card.indices]
    zoom = min(1, _SMALL_SIDE / max(frame.size))
    small = cv2.resize(frame.luma, None, fx=zoom, fy=zoom)
    patches = [p for index in indices[:_MOST_INDICES] if (p := _patch(frame, index)).size]
    if not patches:  # perhaps for one of these very reasons
        yield Complaint("too-dark", _percent(float(np.percentile(small, 99.8))), 14)
        yield Complaint("glare", _clipped(small, [], zoom), 12)
        if (width := _edge_width(small, 15, least_contrast=60)) is not None:
            yield Complaint("blurred", round(width / zoom, 1), round(4 / zoom, 1))
        return
    paper = median(float(np.percentile(patch, 90)) for patch in patches)
    length = median(abs(index.down) for index in indices)
    yield Complaint("too-dark", _percent(paper), 22)
    yield Complaint("too-far", round(length), 20)
    if widths := [w for patch in patches if (w := _edge_width(patch, 15, least_contrast=12)) is not None]:
        yield Complaint("blurred", round(median(widths), 1), round(max(4.0, length / 8), 1))
    if paper < _CLIPPED - 8:
        yield Complaint("glare", _clipped(small, [], zoom), 2)
    else:  # the cards themselves are pure white, and so are any that were not read
        yield Complaint("glare", _clipped(small, observation.cards, zoom), 12)
    yield Complaint("cut-off", sum(_cut_off(card, observation) for card in lying), 0)


def _percent(luma: float) -> int:
    return max(0, round((luma - 16) / 2.19))


def _patch(frame: Frame, index: Index) -> Picture:
    x, y, reach = round(index.middle.real), round(index.middle.imag), round(abs(index.down) * 0.55)
    return frame.luma[max(0, y - reach) : max(0, y + reach), max(0, x - reach) : max(0, x + reach)]


def _edge_width(luma: Picture, reach: int, least_contrast: int) -> float | None:
    """In pixels: the greatest contrast over the steepest slope. None where there is no edge to go by."""
    contrast = int(cv2.morphologyEx(luma, cv2.MORPH_GRADIENT, np.ones((reach, reach), np.uint8)).max())
    if contrast < least_contrast:
        return None
    slope = cv2.magnitude(cv2.Sobel(luma, cv2.CV_32F, 1, 0), cv2.Sobel(luma, cv2.CV_32F, 0, 1)).max() / 8
    return contrast / max(1.0, float(slope))


def _clipped(small: Picture, but: Sequence[Sighting], zoom: float) -> float:
    """The percentage of the picture that is burnt out."""
    clipped = (small >= _CLIPPED).astype(np.uint8)
    for card in but:
        cv2.fillConvexPoly(clipped, outline(card, zoom), 0)
    return round(100 * float(clipped.mean()), 1)


def _cut_off(card: Sighting, observation: Observation) -> bool:
    """Players hold their own cards at the edge, so one with an arm at it does not count."""
    (width, height), cover = observation.size, observation.cover
    beyond = max(max(-c.real, c.real - width, -c.imag, c.imag - height) for c in card.outline)
    if card.whole or beyond < 0.15 * card.height:
        return False
    corners = outline(card, cover.shape[1] / width).clip(0)
    (left, top), (right, bottom) = corners.min(0), corners.max(0)
    return not cover[top : bottom + 1, left : right + 1].any()
