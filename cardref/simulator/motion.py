"""Where a card or a hand is at any moment.

A point of the table is a complex number, in card heights from the middle: x to the right and y down the
picture. Angles are in radians, clockwise.
"""

import cmath
import math
from bisect import bisect_right
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vision.arrays import Floats

type Points = NDArray[np.complex128]
_SWAYS = (0.035, 0.9), (0.012, -2.3)  # a radius, and radians a second
_PHASE = 0.3 - 0.4j  # it goes by place, so that a hand and the cards in it sway as one


class Pose(NamedTuple):
    at: complex
    angle: float = 0.0
    lift: float = 0.0  # 0 on the table, 1 well above it
    turn: float = 0.0  # a card from face down to face up; a hand from flat to pinching
    sway: float = 0.0  # 1 in a hand that is not trying to keep still

    def towards(self, other: Pose, share: float) -> Pose:
        rest = (a + (b - a) * share for a, b in zip(self[1:], other[1:], strict=True))
        return Pose(self.at + (other.at - self.at) * share, *rest)

    def nearest(self, other: Pose) -> Pose:
        """A card looks the same either way round, so it never has to spin further than a right angle."""
        return self._replace(angle=other.angle + math.remainder(self.angle - other.angle, math.pi))


def ease(share: float) -> float:
    """From 0 to 1, starting and stopping gently."""
    share = min(1.0, max(0.0, share))
    return share * share * (3 - 2 * share)


class Path(NamedTuple):
    """Poses at many times."""

    at: Points
    angle: Floats
    lift: Floats
    turn: Floats
    moving: NDArray[np.bool_]


class _Leg(NamedTuple):
    start: float
    end: float
    origin: Pose
    goal: Pose


class Track:
    """A continuous path. Each leg sets out from wherever the thing is, so nothing can jump."""

    def __init__(self, pose: Pose) -> None:
        self._legs = [_Leg(-1.0, -1.0, pose, pose)]

    @property
    def last(self) -> Pose:
        return self._legs[-1].goal

    def move(self, start: float, end: float, goal: Pose) -> None:
        """Add a leg, giving up whatever was planned after its start."""
        origin = self.planned(start)
        self._legs[self._number(start) + 1 :] = [_Leg(start, end, origin, goal)]

    def moving(self, t: float) -> bool:
        return t < self._legs[self._number(t)].end

    def pose(self, t: float) -> Pose:
        pose = self.planned(t)
        if not pose.sway:
            return pose
        phase = t + (_PHASE * pose.at).real
        drift = sum(cmath.rect(radius, rate * phase) for radius, rate in _SWAYS)
        return pose._replace(at=pose.at + pose.sway * drift)

    def sample(self, times: Floats) -> Path:
        """As `pose` and `moving`, for all these times at once."""
        starts, ends, origins, goals = (np.array(column) for column in zip(*self._legs, strict=True))
        legs = np.searchsorted(starts, times, "right") - 1
        poses, moving = goals[legs], times < ends[legs]
        legs = legs[moving]
        share = ((times[moving] - starts[legs]) / (ends - starts)[legs])[:, None]
        poses[moving] = origins[legs] + (goals - origins)[legs] * share * share * (3 - 2 * share)
        at, (angle, lift, turn, sway) = poses[:, 0].astype(complex), poses[:, 1:].real.T
        swaying = sway > 0
        phase = times[swaying] + (_PHASE * at[swaying]).real
        at[swaying] += sway[swaying] * sum(radius * np.exp(1j * rate * phase) for radius, rate in _SWAYS)
        return Path(at, angle, lift, turn, moving)

    def _number(self, t: float) -> int:
        return bisect_right(self._legs, t, key=lambda leg: leg.start) - 1

    def planned(self, t: float) -> Pose:
        """The pose without its sway."""
        start, end, origin, goal = self._legs[self._number(t)]
        return goal if t >= end else origin.towards(goal, ease((t - start) / (end - start)))
