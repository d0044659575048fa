"""Where the players sit, and what lies within their reach."""

import cmath
from dataclasses import dataclass

from cardref.simulator.camera import View, to_edge
from cardref.simulator.style import Seating

_REACH = 2.15, 3.3  # from the middle to a player's front: players lean in where the picture is wide


@dataclass(frozen=True, slots=True)
class Chair:
    """A player's own frame of reference."""

    front: complex  # where the player holds their cards: at the edge of the picture, if that is in reach
    right: complex  # the direction of the player's right hand
    to_edge: float  # from the front to the edge of the picture
    aside: float  # how far to the right of the front the body is: neighbours need elbow room

    @property
    def angle(self) -> float:
        """Of a card that is upright for this player."""
        return cmath.phase(self.right)

    def point(self, across: float, back: float) -> complex:
        """To the player's right of the front, and towards the player."""
        return self.front + complex(across, back) * self.right


def seat_players(seating: Seating, view: View) -> list[Chair]:
    """Two chairs, clockwise. The bottom edge is gone round from right to left."""
    places = {
        Seating.TOP_AND_BOTTOM: ((0, 1), (0, -1)),
        Seating.LEFT_AND_RIGHT: ((0, 1j), (0, -1j)),
        Seating.SIDE_BY_SIDE: ((1.7, 1), (-1.7, 1)),
    }
    chairs = []
    for middle, right in places[seating]:
        back = 1j * right
        edge = to_edge(view.homography, view.size, middle, back)
        reach = min(max(edge, _REACH[0]), _REACH[1])
        chairs.append(Chair(middle + reach * back, complex(right), edge - reach, aside=1.2 * middle))
    return chairs


def free_spots(seating: Seating) -> list[complex]:
    """Places for clutter, clear of the cards."""
    if seating is Seating.LEFT_AND_RIGHT:
        return [3.4 + 1.9j, -3.4 - 1.9j, -3.7 + 2j, 3.7 - 2j]
    return [3.3 - 1.2j, -3.3 - 1.1j, 3.5 + 0.2j, -3.5 + 0.3j]
