"""Where the players sit, learnt from where their arms come into the picture."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Final

import numpy as np

from referee.table.arms import Reach
from referee.table.view import View

# Arms that come from directions closer than this (the chord of about 40 degrees) may all be one player's.
_APART: Final = 0.7
_ASTRAY: Final = 0.45
_CLEAR: Final = 0.2


@dataclass(frozen=True, slots=True)
class Credit:
    seat: int
    clarity: float  # 0 to 1

    @property
    def certain(self) -> bool:
        return self.clarity > _CLEAR

    def odds(self, seats: int) -> list[float]:
        """How likely each seat is."""
        wrong = 1 - 0.97 * min(1, self.clarity / 0.8) ** 0.4
        return [wrong / seats + (1 - wrong) * (seat == self.seat) for seat in range(seats)]

    def other(self) -> Credit:
        """The other of two seats, which is then only a guess."""
        return guess(1 - self.seat)


def likeliest(odds: Sequence[float]) -> Credit:
    second, first = sorted(odds)[-2:]
    return Credit(odds.index(first), max(0, 2 * (first - second) / sum(odds) - 1))


def guess(seat: int) -> Credit:
    return Credit(seat, _CLEAR / 2)


@dataclass(frozen=True, slots=True)
class Homes:
    """Where each player holds their cards, in a game whose layout tells."""

    fronts: tuple[complex, ...]
    height: float  # of a card

    def of(self, reach: Reach) -> int | None:
        """The seat that a hand plainly set out from."""
        if reach.home is None:
            return None
        (first, seat), (second, _) = sorted((abs(reach.home - at), n) for n, at in enumerate(self.fronts))[:2]
        return seat if second > first + 0.7 * self.height else None


@dataclass(frozen=True, slots=True)
class Seats:
    middle: complex
    bearings: tuple[complex, ...]  # the directions that arms come from
    seats: tuple[int, ...]  # of each: clockwise, from the seat at the bottom edge or the first after it
    sureness: tuple[float, ...]  # of that, from 0 to 1
    homes: Homes | None = None

    @classmethod
    def learn(cls, reaches: Sequence[Reach], middle: complex, view: View, counts: Sequence[int]) -> Seats:
        """Group the directions that arms came from. Seats that none came from go in the widest gaps."""
        arms = _bearings(reaches, middle) or [1j]
        groupings = _groupings(arms, max(counts))
        distinct = [g for g in groupings if _distinct(g, len(arms), sure=len(g) <= min(counts))]
        seats = [_unit(group) for group in distinct[-1]]
        while len(seats) < min(counts):
            seats.append(max(_COMPASS, key=lambda way: min(abs(way - seat) for seat in seats)))
        seats.sort(key=lambda bearing: view.clockwise(middle, bearing))
        return cls(middle, tuple(seats), tuple(range(len(seats))), (1.0,) * len(seats))

    @property
    def count(self) -> int:
        return max(self.seats) + 1

    def whose(self, reach: Reach | None) -> Credit:
        if reach is None:
            return Credit(0, clarity=0)
        # What seems to come from where nobody sits is more likely a shadow, or the next pile.
        if reach.rival and self._off(reach.entry) > max(_ASTRAY, 2 * self._off(reach.rival)):
            reach = Reach(reach.rival, _CLEAR * (1.5 if reach.clarity < 0.4 else 0.5))
        bearing = _unit(reach.entry - self.middle)
        ranked = sorted(
            zip((abs(bearing - b) for b in self.bearings), self.seats, self.sureness, strict=True)
        )
        (first, seat, sureness), second = (
            ranked[0],
            next(far for far, other, _ in ranked if other != ranked[0][1]),
        )
        between = 1 - first / second if second else 0  # 0 for an arm midway between two seats
        settled = min(sureness, between if between < 0.3 else 1.5 * between)
        # Where the hand set out confirms the arm, or decides if the arm's direction is in doubt.
        home = self.homes.of(reach) if self.homes else None
        if home == seat:
            settled = max(settled, 0.8)
        elif home is not None:
            seat, settled = (home, 0.5) if settled < 0.6 else (seat, min(settled, 0.65))
        return Credit(seat, min(reach.clarity, settled))

    def is_settled(self, reach: Reach | None) -> bool:
        """Whether it is well known whose an arm from that direction is, however dimly this one was seen."""
        return reach is not None and self.whose(replace(reach, clarity=1, rival=None)).clarity > 0.7

    def off_by(self, reach: Reach, seat: int) -> float:
        """By about what angle, in radians, an arm misses the nearest direction that is a seat's."""
        own = (bearing for bearing, each in zip(self.bearings, self.seats, strict=True) if each == seat)
        return min(abs(_unit(reach.entry - self.middle) - bearing) for bearing in own)

    def _off(self, entry: complex) -> float:
        return min(abs(_unit(entry - self.middle) - bearing) for bearing in self.bearings)

    def at(self, entry: complex) -> int:
        return self.whose(Reach(entry, 1)).seat


_COMPASS: Final = [1j * cmath.rect(1, cmath.tau * n / 48) for n in range(48)]


def _unit(point: complex) -> complex:
    return point / abs(point) if point else 1j


def _bearings(reaches: Sequence[Reach], middle: complex) -> list[complex]:
    return [_unit(reach.entry - middle) for reach in reaches if reach.clarity > _CLEAR]


def _distinct(groups: list[complex], arms: int, sure: bool) -> bool:
    """Whether the groups are different players. Unless there surely are so many, a stray arm makes none."""
    apart = 0.3 if sure else 0.55
    spaced = all(
        abs(_unit(a) - _unit(b)) > apart * min(1, 5 / len(groups)) for a, b in combinations(groups, 2)
    )
    wide = all(abs(_unit(a) - _unit(b)) > _APART for a, b in combinations(groups, 2))
    least = max(0.9 if sure and arms < 6 else 1.5, 0.3 * arms / len(groups))
    return spaced and ((sure and wide) or min(map(abs, groups)) > least)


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
