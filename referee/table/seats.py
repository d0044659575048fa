"""Where the players sit, learnt from where their arms come into the picture."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from referee.table.arms import Reach
from referee.table.view import View

# Arms that come from directions closer than this (the chord of about 40 degrees) may all be one player's.
_APART: Final = 0.7
_CLEAR: Final = 0.2
# For how many arms a player's own cards count, in telling where that player sits.
_ROW_WEIGHT: Final = 1.5


@dataclass(frozen=True, slots=True)
class Credit:
    seat: int
    clarity: float  # 0 to 1

    @property
    def certain(self) -> bool:
        return self.clarity > _CLEAR

    def other(self) -> "Credit":
        """The other of two seats, which is then only a guess."""
        return guess(1 - self.seat)


def guess(seat: int) -> Credit:
    return Credit(seat, _CLEAR / 2)


@dataclass(frozen=True, slots=True)
class Seats:
    middle: complex
    bearings: tuple[complex, ...]  # clockwise, from the seat at the bottom edge or the first after it

    @classmethod
    def learn(cls, reaches: Sequence[Reach], middle: complex, view: View, counts: Sequence[int]) -> "Seats":
        """Group the directions that arms came from. Seats that none came from go in the widest gaps."""
        arms = _bearings(reaches, middle) or [1j]
        groupings = _groupings(arms, max(counts))
        distinct = [g for g in groupings if _distinct(g, len(arms), sure=len(g) <= min(counts))]
        seats = [_unit(group) for group in distinct[-1]]
        while len(seats) < min(counts):
            seats.append(max(_COMPASS, key=lambda way: min(abs(way - seat) for seat in seats)))
        return cls(middle, tuple(sorted(seats, key=lambda bearing: view.clockwise(middle, bearing))))

    @classmethod
    def behind(cls, rows: Sequence[complex], reaches: Sequence[Reach], middle: complex) -> "Seats":
        """Each player sits behind a row of cards, and reaches in a little to one side of it."""
        arms, fronts = (
            np.array(_bearings(reaches, middle), complex),
            np.array([_unit(r - middle) for r in rows]),
        )
        seats = fronts
        for _ in range(3):
            whose = np.abs(arms[:, None] - seats).argmin(1)
            side = _unit(complex(_ROW_WEIGHT + (arms / fronts[whose]).sum()))
            seats = np.array(
                [_unit(_ROW_WEIGHT * f * side + arms[whose == n].sum()) for n, f in enumerate(fronts)]
            )
        return cls(middle, tuple(seats.tolist()))

    def whose(self, reach: Reach | None) -> Credit:
        if reach is None:
            return Credit(0, clarity=0)
        bearing = _unit(reach.entry - self.middle)
        (first, seat), (second, _) = sorted((abs(bearing - b), n) for n, b in enumerate(self.bearings))[:2]
        between = 1 - first / second if second else 0  # 0 for an arm midway between two seats
        return Credit(seat, min(reach.clarity, between if between < 0.3 else 1))

    def at(self, entry: complex) -> int:
        return self.whose(Reach(entry, 1)).seat


_COMPASS: Final = [1j * cmath.rect(1, cmath.tau * n / 48) for n in range(48)]


def _unit(point: complex) -> complex:
    return point / abs(point) if point else 1j


def _bearings(reaches: Sequence[Reach], middle: complex) -> list[complex]:
    return [_unit(reach.entry - middle) for reach in reaches if reach.clarity > _CLEAR]


def _distinct(groups: list[complex], arms: int, sure: bool) -> bool:
    """Whether the groups are different players. Unless there surely are so many, a stray arm makes none."""
    apart = _APART * min(1, 4 / len(groups)) * (1 if sure else 1.3)
    spaced = all(abs(_unit(a) - _unit(b)) > apart for n, a in enumerate(groups) for b in groups[:n])
    return spaced and (sure or min(map(abs, groups)) > max(1.5, 0.06 * arms))


def _groupings(bearings: list[complex], most: int) -> list[list[complex]]:
    """For 1, 2 and more groups, the sums of the arcs of the circle that hold the bearings most tightly."""
    ring = np.array(sorted(bearings, key=cmath.phase))
    ring = np.roll(ring, -int(np.abs(ring - np.roll(ring, 1)).argmax()))  # cut it open at the widest gap
    sums = np.concatenate([[0], ring.cumsum()])
    arcs = np.where(np.tri(len(sums), k=-1, dtype=bool).T, np.abs(sums - sums[:, None]), -np.inf)
    best, cuts, found = arcs[0], [[0]] * len(sums), []
    for _ in range(min(most, len(ring))):
        found.append(np.diff(sums[[*cuts[-1], len(ring)]]).tolist())
        totals = best[:, None] + arcs
        best, cuts = totals.max(0), [[*cuts[cut], cut] for cut in totals.argmax(0).tolist()]
    return found
