"""Where a card or a hand is at any moment.

A point of the table is a complex number, in card heights from the middle: x to the right and y down the
picture. Angles are in radians, clockwise.
"""

import cmath
import math
from bisect import bisect_right
from typing import NamedTuple


class Pose(NamedTuple):
    at: complex
    angle: float = 0.0
    lift: float = 0.0  # 0 on the table, 1 well above it
    turn: float = 0.0  # a card from face down to face up; a hand from flat to pinching
    sway: float = 0.0  # 1 in a hand that is not trying to keep still

    def towards(self, other: "Pose", share: float) -> "Pose":
        rest = (a + (b - a) * share for a, b in zip(self[1:], other[1:], strict=True))
        return Pose(self.at + (other.at - self.at) * share, *rest)

    def nearest(self, other: "Pose") -> "Pose":
        """A card looks the same either way round, so it never has to spin further than a right angle."""
        return self._replace(angle=other.angle + math.remainder(self.angle - other.angle, math.pi))


def ease(share: float) -> float:
    """From 0 to 1, starting and stopping gently."""
    share = min(1.0, max(0.0, share))
    return share * share * (3 - 2 * share)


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
        # The phase goes by place, so that a hand and the cards in it sway as one.
        phase = t + 0.3 * pose.at.real + 0.4 * pose.at.imag
        drift = cmath.rect(0.035, 0.9 * phase) + cmath.rect(0.012, -2.3 * phase)
        return pose._replace(at=pose.at + pose.sway * drift)

    def _number(self, t: float) -> int:
        return bisect_right(self._legs, t, key=lambda leg: leg.start) - 1

    def planned(self, t: float) -> Pose:
        """The pose without its sway."""
        start, end, origin, goal = self._legs[self._number(t)]
        return goal if t >= end else origin.towards(goal, ease((t - start) / (end - start)))
