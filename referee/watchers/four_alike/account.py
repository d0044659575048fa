"""What has happened in a game of four alike, as far as can be told by now."""

from dataclasses import dataclass, field

from referee.table.exchanges import Exchange
from referee.table.seats import Seats
from referee.table.spread import Stay
from referee.watchers.four_alike.centre import Fan
from referee.watchers.four_alike.lifts import TwoPiles
from referee.watchers.four_alike.swaps import Swapped


@dataclass(frozen=True, slots=True)
class Whistled:
    """The fouls that have been called. What the cards do afterwards is no reason to read those anew."""

    exchanges: list[Exchange] = field(default_factory=list)
    fans: list[Fan] = field(default_factory=list)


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
    whistled: Whistled
