"""The Speed watcher: finds the two piles, and names what is laid on them as plays and flips."""

from dataclasses import dataclass
from itertools import combinations, permutations

from referee.table.flips import TARDY_S, TOGETHER_S, Flipped, Played, name_acts
from referee.table.place import Place
from referee.table.seats import Seats
from referee.table.table import Table
from referee.table.take_backs import notice_take_back
from vision.sightings import Observation


@dataclass(frozen=True, slots=True)
class Account:
    """What has happened in a round, as far as can be told by now."""

    acts: tuple[Played | Flipped, ...]
    seats: Seats
    waiting: bool  # time alone may change it: it is not yet known whether a card was half of a flip

    @property
    def plays(self) -> list[Played]:
        return [act for act in self.acts if isinstance(act, Played)]


class SpeedWatcher:
    """Watches one round."""

    def __init__(self) -> None:
        self._table = Table()
        self._size, self._mirrored = (1, 1), False
        self.revision = 0
        self.piles: tuple[Place, Place] | None = None

    def update(self, observation: Observation) -> None:
        self._table.update(observation)
        self._size, self._mirrored = observation.size, observation.mirrored
        if self._table.revision != self.revision:
            self.piles = self._find_piles()
            for pile, other in permutations(self.piles or (), 2):
                notice_take_back(pile, other)
            self.revision = self._table.revision

    def _find_piles(self) -> tuple[Place, Place] | None:
        """Two places side by side: those most played on or, at first, most central and opened together."""
        middle = complex(*self._size) / 2

        def merit(pair: tuple[Place, Place]) -> float:
            played = sum(min(sum(laying.whole for laying in place.history), 10) for place in pair)
            played += 3 * (
                set(pair) == set(self.piles or ()) and played > 2
            )  # in play, and not given up lightly
            off_centre = sum(abs(place.centre - middle) / place.height for place in pair)
            return played - off_centre - min(2, abs(pair[0].history[0].t - pair[1].history[0].t))

        opened = [place for place in self._table.places if place.history]
        pairs = [pair for pair in combinations(opened, 2) if self._could_be_piles(*pair)]
        if not pairs:
            return None
        one, other = max(pairs, key=merit)
        if self.piles and {one, other} == set(self.piles) and len(one.history) + len(other.history) > 4:
            return self.piles  # a row on the diagonal must not change its order as it creeps
        row = other.centre - one.centre
        in_order = (row.real > 0) != self._mirrored if abs(row.real) >= abs(row.imag) else row.imag > 0
        return (one, other) if in_order else (other, one)

    def _could_be_piles(self, one: Place, other: Place) -> bool:
        """Near each other, away from the edges where players hold cards, and both in use."""
        inside = all(self._margin(place.centre) > 0.75 * place.height for place in (one, other))
        starts = one.history[0], other.history[0]
        together = abs(starts[0].t - starts[1].t) < 2 * TARDY_S and any(start.whole for start in starts)
        in_use = min(sum(laying.whole for laying in place.history) for place in (one, other)) > 1
        return inside and (together or in_use) and 0.6 < abs(one.centre - other.centre) / one.height < 3.5

    def _margin(self, point: complex) -> float:
        return min(point.real, point.imag, self._size[0] - point.real, self._size[1] - point.imag)

    def account(self, now: float, until: float = float("inf")) -> Account | None:
        """Everything laid before `until`. None until both piles are open."""
        if self.piles is None:
            return None
        piles, opened = self.piles, max(pile.history[0].t for pile in self.piles)
        # If one start card was missed, the game is joined from when that pile is first read.
        missed = [sum(laying.t < opened - TOGETHER_S for laying in pile.history[1:]) for pile in piles]
        left, right = (pile.history[count] for pile, count in zip(piles, missed, strict=True))
        opening = Flipped((left, right), in_full=not any(missed) and bool(left.reach or right.reach))
        laid = [
            (laying, n) for n in (0, 1) for laying in piles[n].history[missed[n] + 1 :] if laying.t < until
        ]
        acts, waiting = name_acts(sorted(laid, key=lambda each: each[0].t), piles, opened, now)
        reaches = [laying.reach for laying in (left, right, *dict(laid)) if laying.reach]
        seats = Seats.learn(reaches, (piles[0].centre + piles[1].centre) / 2, self._size, self._mirrored)
        return Account((opening, *acts), seats, waiting)
