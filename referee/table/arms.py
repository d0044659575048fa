"""Whether an arm reaches a card, and from where. A forearm is a straight run of cover, so rays find it."""

import cmath
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from referee.table.trails import set_out_from
from referee.table.view import View
from vision.arrays import Floats, Mask
from vision.sightings import COVERED, WHITE, Observation

_MEMORY_S: Final = 3.0
# For this long after a knock to the camera, an arm may pass for table, and a card for an arm.
_SHAKEN_S: Final = 0.3
_TRAIL_S: Final = 1.6
_TO_SHOULDER: Final = 2  # card heights from the edge of the picture
_DIRECTIONS: Final = np.exp(2j * np.pi * np.arange(48) / 48)
# Distances from the middle of the card, in card heights: first the hand, then the forearm.
_RAYS: Final = _DIRECTIONS[:, None] * np.concatenate([np.linspace(0.4, 0.9, 6), np.linspace(1.1, 2.6, 9)])
_HAND, _FOREARM = slice(0, 6), slice(6, None)
_OVER_PILE: Final = (_DIRECTIONS[::3, None] * np.linspace(0.15, 0.6, 4)).ravel()
_ASIDE: Final = np.exp(1j * np.linspace(-0.6, 0.6, 41))
_BACK_ALONG: Final = np.exp(1j * np.linspace(-0.3, 0.3, 7))[:, None] * np.linspace(0.9, 2.8, 10)
_DISC: Final = np.concatenate([[0], _DIRECTIONS[::8] * 0.15, _DIRECTIONS[::4] * 0.3])


@dataclass(frozen=True, slots=True)
class Reach:
    """An arm over the table."""

    entry: complex  # where it comes from: about the shoulder, wherever on the table the hand is
    clarity: float  # by how much it beats any arm from another side: 0 to 1
    rival: complex | None = None  # where that one comes from
    home: complex | None = None  # where the hand had set out from

    def is_like(self, other: Reach, seen_from: complex) -> bool:
        """Whether the two may be one arm."""
        return abs(cmath.phase((self.entry - seen_from) / (other.entry - seen_from))) < 0.35


class Exposure:
    """For how much of some moments each part of the picture was covered."""

    def __init__(self, covers: Sequence[Mask], size: tuple[int, int], shaken: bool = False) -> None:
        self.shaken = shaken  # a knock to the camera spoilt some of them
        # Counted in bytes, since every card of a match keeps two of these.
        covers = covers[-255:]
        self._counts, self._frames = np.add.reduce(np.array(covers) > 0, dtype=np.uint8), len(covers)
        self._size = size

    def at(self, centre: complex, height: float) -> float:
        return float(sample(self._counts, self._size, centre + _DISC * height).mean()) / self._frames


def _cells(grid: Mask, size: tuple[int, int], points: Floats) -> Floats:
    """Past the picture's edge an arm is taken to go on as it was there."""
    rows, columns = grid.shape
    x = (points.real * (columns / size[0])).astype(int)
    y = (points.imag * (rows / size[1])).astype(int)
    cells: Floats = np.minimum(np.maximum(y, 0), rows - 1) * columns + np.minimum(
        np.maximum(x, 0), columns - 1
    )
    return cells


def sample(grid: Mask, size: tuple[int, int], points: Floats) -> Floats:
    """A grid's values at points of the picture."""
    sampled: Floats = grid.take(_cells(grid, size, points))
    return sampled


class Arms:
    def __init__(self, follows: bool = False) -> None:
        """Following an arm tells neighbours apart, but may stray onto another where several move at once."""
        self._follows = follows
        self._recent: deque[Observation] = deque()
        self._steady: deque[Observation] = deque()  # those of them that no knock to the camera had spoilt
        self._shaken_until = -1.0

    @property
    def shaken(self) -> bool:
        return self.now.t < self._shaken_until

    def update(self, observation: Observation) -> None:
        self._recent.append(observation)
        if observation.bump is not None:
            self._shaken_until = observation.t + _SHAKEN_S
        if self._steady and self._steady[-1].size != observation.size:
            self._steady.clear()
        if not (self.shaken and self._steady):
            self._steady.append(observation)
        while observation.t - self._steady[0].t > _MEMORY_S and len(self._steady) > 1:
            self._steady.popleft()
        while observation.t - self._recent[0].t > _MEMORY_S:
            self._recent.popleft()

    @property
    def now(self) -> Observation:
        return self._recent[-1]

    @property
    def earliest(self) -> Observation:
        """A few seconds ago."""
        return self._recent[0]

    def since(self, start: float, end: float) -> list[Observation]:
        """What was seen between two recent times."""
        return [seen for seen in self._recent if start <= seen.t <= end]

    def touch(self, centre: complex, height: float) -> bool:
        """Whether an arm is at a card now."""
        now = self.now
        x, y, side = (
            round(each * now.cover.shape[1] / now.size[0]) for each in (centre.real, centre.imag, height)
        )
        if not now.cover[max(y - side, 0) : y + side, max(x - side, 0) : x + side].any():
            return False
        rays = sample(now.cover, now.size, centre + _RAYS[:, 1:10] * height)
        hand, wrist = (rays[:, :5] > 0).sum(1), (rays[:, 5:] > 0).sum(1)
        # Fingertips may be lost in glare, or against a card. What is mostly white is cards held close by.
        unbroken = ((hand >= 4) & (wrist >= 2)) | ((hand >= 3) & (wrist == 4))
        return bool((unbroken & ((rays == WHITE).sum(1) < 5)).any())

    def forearm(self, reach: Reach, centre: complex, height: float, since: float) -> float:
        """At most how much has shown, since a time, of the forearm that came to a card: 0 to 1."""
        rays = centre + (reach.entry - centre) / abs(reach.entry - centre) * _BACK_ALONG * height
        covered = (sample(seen.cover, seen.size, rays) > 0 for seen in self.since(since, self.now.t))
        return max(float(each.mean(1).max()) for each in covered)

    def carry(self, centre: complex, height: float) -> bool:
        """Whether something as white as a card is moving over a pile now."""
        now = self.now
        return bool((sample(now.cover, now.size, centre + _OVER_PILE * height) == WHITE).mean() > 0.15)

    def joined(self, centre: complex, height: float) -> bool:
        """Whether a card is joined to the picture's edge by cover, as a hand of cards is."""
        now = self.now
        rays = centre + _DIRECTIONS[:, None] * np.linspace(0.3, 1.5, 10) * height
        return bool(sample(now.cover, now.size, rays).all(1).any())

    def reach(self, centre: complex, height: float, t: float, hidden_s: float = 0) -> Reach | None:
        """The arm that had just come to a card at a recent time."""
        reach = self._best(self._scores(centre, height, t, hidden_s), centre, height, 0.15)
        return self.follow(reach, centre, height, t) if reach and self._follows else reach

    def follow(self, reach: Reach, spot: complex, height: float, t: float) -> Reach:
        """An arm that was at a spot, traced to the picture's edge and back in time."""
        entry = self._traced(reach.entry, spot, height, t)
        frames = [seen for seen in self._steady if t - _TRAIL_S < seen.t <= t - 0.05]
        return replace(reach, entry=entry, home=set_out_from(spot, entry, height, frames))

    def _traced(self, entry: complex, centre: complex, height: float, t: float) -> complex:
        """Long rays tell its direction better than short ones, which a hand beside the card misleads."""
        view, ways = View(self.now.size), cmath.rect(1, cmath.phase(entry - centre)) * _ASIDE
        lengths = [max(abs(view.to_edge(centre, way) - centre), 2 * height) for way in ways.tolist()]
        rays = centre + ways[:, None] * np.linspace(1.3 * height, lengths, 16, axis=1)
        covers = self._covers(t - 0.28, t + 0.04, or_shaken=True)
        scores = np.mean([(sample(cover, view.size, rays) > 0).mean(1) ** 2 for cover in covers], 0)
        if scores.max() < 0.1:
            return entry
        return self._shoulder(ways, scores, centre, height)

    def second_reach(
        self, centre: complex, height: float, start: float, end: float, first: Reach
    ) -> Reach | None:
        """Another arm, from another direction, that came to a pile while it was hidden."""
        moments = np.arange(max(start, end - _MEMORY_S / 2), end, 0.1).tolist()
        # The fingers of the first reach out beyond the pile too, but they have no forearm.
        forearms = [
            self._share(centre, height, t - 0.1, t + 0.04)[:, _FOREARM].mean(1) > 0.75 for t in moments
        ]
        scores = np.max(np.multiply([self._scores(centre, height, t) for t in moments], forearms), 0)
        reach = self._best(scores * _away_from(first.entry - centre, 0.6), centre, height, 0.3)
        return reach and Reach(reach.entry, clarity=0)

    def _share(
        self, centre: complex, height: float, start: float, end: float, at_least: int = COVERED
    ) -> Floats:
        """For how much of the time each point of each ray was covered."""
        cells = _cells(self.now.cover, self.now.size, centre + _RAYS * height)
        share: Floats = (
            np.array([cover.take(cells) for cover in self._covers(start, end, or_shaken=True)]) >= at_least
        ).mean(0)
        return share

    def _scores(self, centre: complex, height: float, t: float, hidden_s: float = 0) -> Floats:
        """For each direction, how much it looks as if a card had just been brought from there."""

        def share(start: float, end: float, at_least: int) -> Floats:
            return self._share(centre, height, t + start, t + end, at_least)

        # An arm that has lain there all along did not bring the card, unless it has been hiding it.
        fresh = 1 - 0.4 * share(-0.5, -0.2, COVERED) ** 2 * (hidden_s < 0.4)
        arm = share(-0.28, 0.04, COVERED) * fresh
        # Nor did one that brushes past: a hand on the card fills the rays on both sides too. White does not
        # count as hand, since that is the card on the next pile.
        skin = arm - 0.85 * share(-0.28, 0.04, WHITE) * fresh
        hand, fingers = _spread(skin[:, _HAND].mean(1), 4), _spread(skin[:, :2].mean(1), 4)
        # The card itself came that way a moment before.
        trail = _spread(share(-0.41, -0.09, WHITE)[:, 3:6].mean(1), 1)
        scores: Floats = (
            np.sqrt(hand * (0.2 * hand + 0.8 * arm[:, _FOREARM].mean(1))) * (1 + fingers) * (1 + trail)
        )
        return scores

    def _best(self, scores: Floats, centre: complex, height: float, least: float) -> Reach | None:
        peak = float(scores.max())
        if peak < least:
            return None
        others = scores * _away_from(complex(_DIRECTIONS[scores.argmax()]), 0.4)
        rival = self._entry(others, centre, height) if others.max() > peak / 3 else None
        return Reach(self._entry(scores, centre, height), 1 - float(others.max()) / peak, rival)

    def _entry(self, scores: Floats, centre: complex, height: float) -> complex:
        near = ~_away_from(complex(_DIRECTIONS[scores.argmax()]), 0.7)
        return self._shoulder(_DIRECTIONS[near], scores[near], centre, height)

    def _shoulder(self, ways: Floats, scores: Floats, centre: complex, height: float) -> complex:
        direction = complex((ways * np.maximum(scores - 0.7 * scores.max(), 0)).sum())
        edge = View(self.now.size).to_edge(centre, direction)
        return edge + direction / abs(direction) * _TO_SHOULDER * height

    def exposure(self, start: float, end: float) -> Exposure:
        return Exposure(self._covers(start, end), self.now.size, shaken=start < self._shaken_until)

    def _covers(self, start: float, end: float, or_shaken: bool = False) -> list[Mask]:
        """Those between two times, or else the nearest."""
        within = [seen.cover for seen in self._steady if start <= seen.t <= end]
        if or_shaken and len(within) < 3:
            within = [seen.cover for seen in self.since(start, end) if seen.size == self.now.size]
        return within or [min(self._steady, key=lambda seen: abs(seen.t - end)).cover]


def _spread(by_direction: Floats, rays: int) -> Floats:
    """Averaged with so many rays on each side."""
    return np.convolve(np.pad(by_direction, rays, "wrap"), np.full(2 * rays + 1, 1 / (2 * rays + 1)), "valid")


def _away_from(direction: complex, cosine: float) -> Mask:
    away: Mask = (_DIRECTIONS * direction.conjugate()).real < cosine * abs(direction)
    return away
