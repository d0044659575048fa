"""Lays out a game in which each player has a row of cards, round something in the middle."""

import cmath
import math
from collections.abc import Sequence
from itertools import combinations, count
from random import Random
from typing import Final, NamedTuple

import cv2

from cardref.simulator.seats import Floor, Place
from cardref.simulator.style import Seating, Style

Sides = tuple[int, int, int, int]  # how many sit at the bottom, left, top and right

_TWO: Final[dict[Seating, Sides]] = {
    Seating.TOP_AND_BOTTOM: (1, 0, 1, 0),
    Seating.LEFT_AND_RIGHT: (0, 1, 0, 1),
    Seating.SIDE_BY_SIDE: (2, 0, 0, 0),
}
# None is a round table.
_MORE: Final[dict[int, tuple[Sides | None, ...]]] = {
    3: ((1, 1, 0, 1), (1, 1, 0, 1), (1, 1, 1, 0), (1, 0, 1, 1), (2, 0, 1, 0), None),
    4: ((1, 1, 1, 1), (1, 1, 1, 1), (2, 0, 2, 0), None),
    5: ((2, 1, 1, 1), (1, 1, 2, 1), (3, 0, 2, 0), None),
    6: ((2, 1, 2, 1), (2, 1, 2, 1), (3, 0, 3, 0), None),
    7: ((3, 1, 2, 1), (2, 1, 3, 1)),
    8: ((3, 1, 3, 1),),
}
_SIZE = 1920, 1080
_ROW_DEPTH = 1.25
_MARGIN = 0.6
_BETWEEN_ROWS = 0.45  # so that all can see whose cards are whose


class _Patch(NamedTuple):
    """A rectangle on the table."""

    at: complex
    right: complex
    size: complex  # width + depth * 1j

    @property
    def corners(self) -> list[complex]:
        half = self.size / 2
        return [
            self.at + self.right * corner for corner in (half, -half, half.conjugate(), -half.conjugate())
        ]

    def meets(self, other: _Patch) -> bool:
        one, two = (
            ((p.at.real, p.at.imag), (p.size.real, p.size.imag), math.degrees(cmath.phase(p.right)))
            for p in (self, other)
        )
        return cv2.rotatedRectangleIntersection(one, two)[0] != cv2.INTERSECT_NONE


def lay_out(players: int, row: float, middle: complex, style: Style, rng: Random) -> Floor:
    """`row` is how wide each player's cards lie, and `middle` the width + depth * 1j of what all share."""
    sides = _TWO[rng.choice(style.seatings)] if players == 2 else rng.choice(_MORE[players])
    gap, elbow_room = rng.uniform(0.1, 0.55), rng.uniform(0.5, 1.1)
    radii = middle / 2 + (_ROW_DEPTH / 2 + gap) * (1 + 1j) + rng.uniform(0, 0.8)
    # Nobody lays their cards quite where the others would.
    slips = [
        (complex(rng.uniform(-0.2, 0.2), rng.uniform(0, 0.12)), rng.gauss(0, 0.04)) for _ in range(players)
    ]
    for step in count():
        if sides:
            exact = _along_sides(sides, radii + step * (0.1 + 0.005j), row + elbow_room + step * 0.01)
        else:
            exact = _round(players, radii + step * (0.06 + 0.04j))
        places = [
            Place(at + slip * right, right * cmath.rect(1, twist), aside)
            for (at, right, aside), (slip, twist) in zip(exact, slips, strict=True)
        ]
        patches = [_Patch(0, 1, middle), *(_Patch(p.at, p.right, complex(row, _ROW_DEPTH)) for p in places)]
        rows = [patch._replace(size=patch.size + _BETWEEN_ROWS) for patch in patches[1:]]
        if not any(one.meets(other) for one, other in combinations([patches[0], *rows], 2)):
            break

    corners = [corner for patch in patches for corner in patch.corners]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    centre = complex(max(xs) + min(xs), max(ys) + min(ys)) / 2
    span = max(max(ys) - min(ys), (max(xs) - min(xs)) * _SIZE[1] / _SIZE[0]) + _MARGIN
    nearest = rng.uniform(1.6, 1.95)
    return Floor(
        name="-".join(map(str, sides)) if sides else "round",
        places=tuple(place._replace(at=place.at - centre) for place in places),
        reach=(nearest, nearest + 0.7),
        free_spots=tuple(spot - centre for spot in _free_spots(patches, centre, span)),
        size=_SIZE,
        span=span,
        fill=0.82,
        corners=tuple(corner - centre for corner in corners),
        middle=-centre,
    )


def _along_sides(sides: Sides, radii: complex, pitch: float) -> list[Place]:
    places = []
    for sitting, right in zip(sides, (1, 1j, -1, -1j), strict=True):
        away = radii.real if right.imag else radii.imag
        for number in range(sitting):
            across = ((sitting - 1) / 2 - number) * pitch
            places.append(Place(complex(across, away) * right, right, aside=0.35 * across))
    return places


def _round(players: int, radii: complex) -> list[Place]:
    backs = (1j * cmath.rect(1, math.tau * number / players) for number in range(players))
    return [Place(complex(back.real * radii.real, back.imag * radii.imag), back / 1j) for back in backs]


def _free_spots(patches: Sequence[_Patch], centre: complex, span: float) -> list[complex]:
    """Towards the corners of the picture, and not between a player and their cards."""
    taken = [patches[0], *(_Patch(p.at + 2j * p.right, p.right, p.size + 4j) for p in patches[1:])]
    spots = (centre + span * complex(x, y) for x in (-0.76, -0.52, 0.52, 0.76) for y in (-0.37, 0.37))
    return [spot for spot in spots if not any(_Patch(spot, 1, 1.5 + 1.5j).meets(patch) for patch in taken)]
