"""What has happened in a game of four alike, as far as can be told by now."""

from dataclasses import dataclass

from referee.table.seats import Seats
from referee.table.spread import Stay
from referee.watchers.four_alike.centre import Fan
from referee.watchers.four_alike.lapses import Lapses
from referee.watchers.four_alike.lifts import TwoPiles
from referee.watchers.four_alike.swaps import Swapped


@dataclass(frozen=True, slots=True)
class Account:
    watched: list[tuple[float, float]]  # the stretches of time without a pause, from the deal on
    centre: list[Stay]
    swaps: list[Swapped]
    fans: list[Fan]
    two_piles: list[TwoPiles]
    seats: Seats
    at_rest: bool  # no hand is at the centre
    short_s: float  # for how long the centre has been seen to hold three cards, and nothing else
    lapses: Lapses
    berths: list[complex]  # where the piles lie
