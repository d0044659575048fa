"""Where two players sit, learnt from where their arms come into the picture."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from referee.table.arms import Reach
from referee.table.view import View

# Arms that come from directions closer than this (the chord of about 40 degrees) may all be one player's.
_APART: Final = 0.7
_CLEAR: Final = 0.2


@dataclass(frozen=True, slots=True)
class Credit:
    seat: int
    clarity: float  # 0 to 1

    @property
    def certain(self) -> bool:
        return self.clarity > _CLEAR

    def other(self) -> "Credit":
        """The other seat, which is then only a guess."""
        return Credit(1 - self.seat, _CLEAR / 2)


@dataclass(frozen=True, slots=True)
class Seats:
    middle: complex
    bearings: tuple[complex, complex]  # clockwise, from the seat at the bottom edge or the first after it

    @classmethod
    def learn(cls, reaches: Sequence[Reach], middle: complex, view: View, count: int) -> "Seats":
        """Split the directions that arms came from in two. With one direction, the other seat is opposite."""
        bearings = [_unit(reach.entry - middle) for reach in reaches if reach.clarity > _CLEAR] or [1j]
        bearings.sort(key=cmath.phase)
        one, other = _split(bearings)
        if abs(one - other) < _APART:
            one = _unit(sum(bearings))
            other = -one
        first, second = sorted((one, other), key=lambda bearing: view.clockwise(middle, bearing))
        return cls(middle, (first, second))

    def whose(self, reach: Reach | None) -> Credit:
        if reach is None:
            return Credit(0, clarity=0)
        first, second = (abs(_unit(reach.entry - self.middle) - bearing) for bearing in self.bearings)
        between = 1 - min(first, second) / max(first, second)  # 0 for an arm midway between the seats
        return Credit(int(second < first), min(reach.clarity, between if between < 0.3 else 1))


def _unit(point: complex) -> complex:
    return point / abs(point) if point else 1j


def _split(bearings: list[complex]) -> tuple[complex, complex]:
    """The means of the two arcs of the circle that hold the sorted bearings most tightly."""
    sums = [0j]
    for bearing in bearings:
        sums.append(sums[-1] + bearing)
    arcs = (sums[end] - sums[start] for end in range(1, len(bearings)) for start in range(end))
    arc = max(arcs, key=lambda arc: abs(arc) + abs(sums[-1] - arc), default=sums[-1] / 2)
    return _unit(arc), _unit(sums[-1] - arc)
