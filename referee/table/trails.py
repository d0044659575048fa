"""Follows a hand back to where it set out, which tells neighbours apart when their arms do not."""

import cmath
from collections.abc import Sequence
from typing import Final

from vision.sightings import Arm, Observation

# In card heights.
_STEP: Final = 1.3  # the most that a hand moves from one frame to the next
_SWAY: Final = 2.0  # and its arm, along the picture's edge
_AWAY: Final = 2.1  # anything nearer is the stock, or the next pile
_TURNED: Final = 0.7  # by so much it has come back, where its way doubles

_LOST_S: Final = 0.12


def set_out_from(
    spot: complex, entry: complex, height: float, frames: Sequence[Observation]
) -> complex | None:
    """For the hand that is at a spot in the last of these frames, on an arm from about `entry`."""
    last: Arm | None = None
    # It may have left the spot a moment before the card was read.
    farthest, seen_at = spot, frames[-1].t - 0.15 if frames else 0
    for seen in reversed(frames):
        tip = last.tip if last else spot
        arms = (arm for arm in seen.arms if abs(arm.tip - tip) < _STEP * height)
        same = [
            arm
            for arm in arms
            if (abs(arm.entry - last.entry) < _SWAY * height if last else _points(arm, entry))
        ]
        if same:
            last, seen_at = min(same, key=lambda arm: abs(arm.tip - tip)), seen.t
            farthest = max(farthest, last.tip, key=lambda point: abs(point - spot))
            if abs(farthest - spot) > max(_AWAY * height, abs(last.tip - spot) + _TURNED * height):
                break  # before that, it was coming home from some other errand
        elif seen.t < seen_at - _LOST_S:
            break
    return farthest if abs(farthest - spot) > _AWAY * height else None


def _points(arm: Arm, entry: complex) -> bool:
    return abs(cmath.phase((arm.entry - arm.tip) * (entry - arm.tip).conjugate())) < 0.5
