"""Whether an arm reaches a card, and from where. A forearm is a straight run of cover, so rays find it."""

from collections import deque
from dataclasses import dataclass
from typing import Final

import numpy as np

from vision.arrays import Floats, Mask
from vision.sightings import Observation

_MEMORY_S: Final = 3.0
_DIRECTIONS: Final = np.exp(2j * np.pi * np.arange(48) / 48)
# Distances from the middle of the card, in card heights: first the hand, then the forearm.
_HAND, _FOREARM = np.linspace(0.55, 0.95, 5), np.linspace(1.1, 2.6, 9)
_RAYS: Final = _DIRECTIONS[:, None] * np.concatenate([_HAND, _FOREARM])
_DISC: Final = np.concatenate([[0], _DIRECTIONS[::8] * 0.15, _DIRECTIONS[::4] * 0.3])


@dataclass(frozen=True, slots=True)
class Reach:
    """An arm over the table."""

    entry: complex  # where it comes into the picture
    clarity: float  # by how much it beats any arm from another side: 0 to about 1


@dataclass(frozen=True, slots=True)
class Exposure:
    """For how much of some moments each part of the picture was covered."""

    grid: Floats
    size: tuple[int, int]

    def at(self, centre: complex, height: float) -> float:
        return float(_sample(self.grid, self.size, centre + _DISC * height).mean())


def _sample(grid: Mask, size: tuple[int, int], points: Floats) -> Floats:
    """Past the picture's edge an arm is taken to go on as it was there."""
    rows, columns = grid.shape
    x = (points.real * (columns / size[0])).astype(int)
    y = (points.imag * (rows / size[1])).astype(int)
    sampled: Floats = grid[np.minimum(np.maximum(y, 0), rows - 1), np.minimum(np.maximum(x, 0), columns - 1)]
    return sampled


class Arms:
    def __init__(self) -> None:
        self._recent: deque[Observation] = deque()

    def update(self, observation: Observation) -> None:
        self._recent.append(observation)
        while observation.t - self._recent[0].t > _MEMORY_S:
            self._recent.popleft()

    def touch(self, centre: complex, height: float) -> bool:
        """Whether an arm is at a card now."""
        now = self._recent[-1]
        rays = _sample(now.cover, now.size, centre + _RAYS * height)
        hand, wrist = rays[:, : len(_HAND)].sum(1), rays[:, len(_HAND) : len(_HAND) + 4].sum(1)
        return bool(((hand >= 4) & (wrist >= 2)).any())

    def reach(self, centre: complex, height: float, t: float) -> Reach | None:
        """The arm that had just come to a card at a recent time."""
        points, size = centre + _RAYS * height, self._recent[-1].size
        then = _sample(self.exposure(t - 0.15, t + 0.04).grid, size, points)
        before = _sample(self.exposure(t - 0.55, t - 0.35).grid, size, points)
        # Of two arms, the one that brought the card is the one that was not there before.
        worth = then * (1 - 0.35 * before)
        scores = (worth[:, : len(_HAND)].mean(1) + worth[:, len(_HAND) :].mean(1)) / 2
        best = int(scores.argmax())
        if scores[best] < 0.2:
            return None
        near = (_DIRECTIONS / _DIRECTIONS[best]).real > 0.7
        direction = complex((_DIRECTIONS * np.maximum(scores - 0.7 * scores[best], 0))[near].sum())
        far = (_DIRECTIONS / _DIRECTIONS[best]).real < 0.4
        return Reach(_to_edge(centre, direction, size), float(scores[best] - scores[far].max()))

    def exposure(self, start: float, end: float) -> Exposure:
        now = self._recent[-1]
        seen = [o.cover for o in self._recent if start <= o.t <= end and o.size == now.size]
        nearest = min((o for o in self._recent if o.size == now.size), key=lambda o: abs(o.t - end))
        return Exposure(np.mean(seen or [nearest.cover], 0, dtype=np.float32), now.size)


def _to_edge(start: complex, direction: complex, size: tuple[int, int]) -> complex:
    steps = [
        ((side if way > 0 else 0) - at) / way
        for at, way, side in ((start.real, direction.real, size[0]), (start.imag, direction.imag, size[1]))
        if way
    ]
    return start + direction * min(steps, default=0)
