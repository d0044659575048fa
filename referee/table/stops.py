"""Where hands have paused. A card from the stock is known by the hand having stopped there first."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Final

from referee.table.arms import Arms, Reach
from vision.sightings import Arm

_STILL: Final = 0.025  # of the picture's longer side
_SHORTEST_S: Final = 0.09


@dataclass(slots=True)
class Stop:
    start: float
    end: float
    tip: complex
    entry: complex
    off: complex  # from the pile as it then lay, in card heights
    reach: Reach  # the same arm, followed to its player
    withdrawn: float = float("inf")  # when the arm next went home


class Stops:
    def __init__(self) -> None:
        self.all: list[Stop] = []  # by their ends
        self.now = 0.0
        self._open: list[Stop] = []

    def update(self, arms: Arms, pile: complex, height: float) -> None:
        observation = arms.now
        t, near = observation.t, _STILL * max(observation.size)
        self.now = t
        for arm in observation.arms:
            if stop := next((stop for stop in self._open if abs(stop.tip - arm.tip) < near), None):
                if stop.end <= stop.start + _SHORTEST_S < t:
                    stop.reach = arms.follow(stop.reach, stop.tip, height, t)
                stop.end = t
            else:
                self._open.append(
                    Stop(t, t, arm.tip, arm.entry, (arm.tip - pile) / height, Reach(arm.entry, 1))
                )
        self.all += [stop for stop in self._open if stop.start + _SHORTEST_S < stop.end < t]
        for stop in self.all[-6:]:
            if stop.withdrawn > t and not any(_still_out(arm, stop, 10 * near) for arm in observation.arms):
                stop.withdrawn = t
        self._open = [stop for stop in self._open if stop.end == t]

    def ending(self, start: float, end: float) -> list[Stop]:
        """Those that ended between two times, or are still going on then."""
        first, last = (bisect_left(self.all, t, key=lambda stop: stop.end) for t in (start, end))
        lasting = [stop for stop in self._open if stop.start + _SHORTEST_S < stop.end < end]
        return self.all[first:last] + lasting


def _still_out(arm: Arm, stop: Stop, near: float) -> bool:
    return abs(arm.entry - stop.entry) < near and abs(arm.tip - arm.entry) > 0.55 * abs(stop.tip - stop.entry)
