"""Finds the players' rows of face-up cards, which say how many play and where they sit."""

import cmath
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Final

from referee.rules import Seat
from referee.table.spread import Stay
from referee.table.view import View

# In card heights: within this distance a card is on a place in a row, and within the second, next to it.
ON_PLACE: Final = 0.6
_NEXT_TO: Final = 1.6
_ASKEW: Final = 0.65  # radians


@dataclass(frozen=True, slots=True)
class Row:
    dealt: tuple[Stay, ...]  # the first card at each of its places

    @property
    def centre(self) -> complex:
        return sum(stay.centre for stay in self.dealt) / len(self.dealt)

    def behind(self, middle: complex, heights: float) -> complex:
        """A point on the owner's side. A row lies square to its owner."""
        along = max((one.centre - other.centre for one, other in combinations(self.dealt, 2)), key=abs)
        back = 1j * along / abs(along) * self.dealt[0].sighting.height
        return self.centre + heights * (back if ((self.centre - middle) / back).real > 0 else -back)

    def has_behind(self, point: complex, middle: complex) -> bool:
        """Whether a point is between the row and its owner."""
        step = (point - self.centre) / (self.behind(middle, 1) - self.centre)
        return step.real > 0.3 and abs(step.imag) < 2

    def apart(self, point: complex) -> float:
        return min(stay.apart(point) for stay in self.dealt)


class FaceUp:
    """The cards that have lain in each player's row."""

    def __init__(self, rows: Mapping[Seat, Row], stays: Sequence[Stay]) -> None:
        self.stays = {
            seat: [s for s in stays if row.apart(s.centre) < ON_PLACE] for seat, row in rows.items()
        }

    def shows(self, seat: Seat, t: float) -> bool:
        """Whether one plainly lay there at a time, though an arm may have been over it just then."""
        return any(
            stay.laying.t < t - 2 < stay.laying.last_seen and (stay.left is None or stay.left > t)
            for stay in self.stays.get(seat, ())
            if stay.laying.left_lying and stay.laying.well_read
        )


def places_of(rows: Iterable[Row], within: float = ON_PLACE) -> list[tuple[complex, float]]:
    """The middle of each place, and how many pixels from it so many card heights reach."""
    return [(stay.centre, within * stay.sighting.height) for row in rows for stay in row.dealt]


def is_on(point: complex, places: Iterable[tuple[complex, float]]) -> bool:
    return any(abs(point - centre) < radius for centre, radius in places)


def find_rows(stays: Sequence[Stay], size: int) -> list[Row]:
    """Cards side by side and the same way up, nearest first. One card of a row may be unreadable."""
    firsts: list[Stay] = []
    for stay in sorted(stays, key=lambda stay: (round(stay.laying.t), not stay.laying.whole)):
        if (
            stay.laying.well_read
            and stay.laying.released
            and all(first.apart(stay.centre) > ON_PLACE for first in firsts)
        ):
            firsts.append(stay)
    rows: dict[Stay, tuple[Stay, ...]] = {stay: (stay,) for stay in firsts}
    for one, other in sorted(combinations(firsts, 2), key=lambda pair: pair[0].apart(pair[1].centre)):
        joined = rows[one] + rows[other]
        reach = _NEXT_TO if len(joined) > 2 or size < 3 else 2.4
        if rows[one] is not rows[other] and len(joined) <= size and _side_by_side(one, other, reach):
            rows.update(dict.fromkeys(joined, joined))
    return [Row(row) for row in dict.fromkeys(rows.values()) if len(row) > 1]


def in_seat_order(rows: Sequence[Row], middle: complex, view: View) -> list[Row]:
    """Clockwise from the bottom edge. A seat at the corner gives way to one that is squarely there."""
    backs = {row: row.behind(middle, 1) - row.centre for row in rows}
    seated = sorted(
        rows, key=lambda row: view.clockwise(middle, view.to_edge(row.centre, backs[row]) - middle)
    )
    askew = [abs(cmath.phase(backs[row] / 1j)) for row in seated]
    at_corner = len(rows) > 2 and askew[0] > _ASKEW > 1.5 * askew[1]
    return seated[at_corner:] + seated[:at_corner]


def _side_by_side(one: Stay, other: Stay, reach: float) -> bool:
    down = one.sighting.down
    step = (other.centre - one.centre) / down
    parallel = abs(cmath.phase((other.sighting.down / down) ** 2)) < 1.0
    return parallel and abs(step) < reach and abs(step.real) < 0.2 + 0.3 * abs(step.imag)
