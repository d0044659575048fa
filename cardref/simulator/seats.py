"""Where the players sit, and what lies within their reach."""

import cmath
from dataclasses import dataclass
from typing import NamedTuple

from cardref.simulator.camera import View, to_edge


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


class Place(NamedTuple):
    """What a player faces: their own row of cards, if the game has one."""

    at: complex
    right: complex
    aside: float = 0.0


@dataclass(frozen=True, slots=True)
class Floor:
    """How a game is laid out, before there is a camera over it."""

    name: str
    places: tuple[Place, ...]  # clockwise from the bottom edge, which is gone round from right to left
    reach: tuple[
        float, float
    ]  # from a place to its player's front: players lean in where the picture is wide
    free_spots: tuple[complex, ...]  # for clutter, clear of the cards
    size: tuple[int, int]  # of the picture, unless the style says otherwise
    span: float  # how many card heights the game needs from the top of the picture to the bottom
    fill: float = 0.0  # the least share of the picture's height that the span takes
    corners: tuple[complex, ...] = ()  # what must stay in the picture
    middle: complex = 0

    def chairs(self, view: View) -> list[Chair]:
        chairs = []
        for at, right, aside in self.places:
            back = 1j * right
            edge = to_edge(view.homography, view.size, at, back)
            reach = min(max(edge, self.reach[0]), self.reach[1])
            chairs.append(Chair(at + reach * back, complex(right), edge - reach, aside))
        return chairs
