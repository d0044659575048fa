"""The Speed watcher: finds the two piles, and names what is laid on them as plays and flips."""

from dataclasses import dataclass
from itertools import combinations
from typing import Final

from referee.rules import UNSEEN, Card, Unseen, parse_card, speed
from referee.table.laying import Laying
from referee.table.place import Place
from referee.table.seats import Seats
from referee.table.table import Table
from vision.sightings import Observation

# Players pause at least this long before they agree that they are stuck.
_PAUSE_S: Final = 1.5
# The two cards of a flip land this close together, or, if both came from the reserves, the second.
_TOGETHER_S: Final = 1.0
_TARDY_S: Final = 2.5


@dataclass(frozen=True, slots=True)
class Played:
    laying: Laying
    pile: int
    half_flip: bool = False  # it may be one card of a flip, whose other card was not seen


@dataclass(frozen=True, slots=True)
class Flipped:
    layings: tuple[Laying, Laying]


@dataclass(frozen=True, slots=True)
class Account:
    """What has happened in a round, as far as can be told by now."""

    acts: tuple[Played | Flipped, ...]
    seats: Seats
    waiting: bool  # time alone may change it: it is not yet known whether a card was half of a flip


def card_of(laying: Laying | None) -> Card | Unseen:
    return parse_card(laying.card) if laying and laying.card else UNSEEN


def fits_its_pile(laying: Laying) -> bool:
    return speed.fits(card_of(laying), card_of(laying.on))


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
        revision = sum(place.revision for place in self._table.places)
        if revision != self.revision:
            self.revision, self.piles = revision, self._find_piles()

    def _find_piles(self) -> tuple[Place, Place] | None:
        """Two places side by side: those most played on or, at first, most central and opened together."""
        middle = complex(*self._size) / 2

        def merit(pair: tuple[Place, Place]) -> float:
            played = sum(min(len(place.history), 10) for place in pair)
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
        together = abs(one.history[0].t - other.history[0].t) < 2 * _TARDY_S
        in_use = min(sum(laying.whole for laying in place.history) for place in (one, other)) > 1
        return inside and (together or in_use) and 0.6 < abs(one.centre - other.centre) / one.height < 3.5

    def _margin(self, point: complex) -> float:
        return min(point.real, point.imag, self._size[0] - point.real, self._size[1] - point.imag)

    def account(self, now: float, until: float = float("inf")) -> Account | None:
        """Everything laid before `until`. None until both piles are open."""
        if self.piles is None:
            return None
        piles = self.piles
        acts: list[Played | Flipped] = [Flipped((piles[0].history[0], piles[1].history[0]))]
        queue = [Played(laying, n) for n in (0, 1) for laying in piles[n].history[1:] if laying.t < until]
        queue.sort(key=lambda played: played.laying.t)
        last, waiting = max(pile.history[0].t for pile in piles), False
        if queue and queue[0].laying.t < last - _TOGETHER_S:
            return None  # a game opens with two cards, so one of these places is something else
        while queue:
            played = queue.pop(0)
            laying, pause = played.laying, played.laying.t - last
            from_reserve = self._from_reserve(played, piles)
            partner = next(
                (p for p in queue[:2] if p.pile != played.pile and p.laying.on is not laying), None
            )
            if partner and self._is_flip(played, partner, pause, piles):
                queue.remove(partner)
                last = partner.laying.t
                acts.append(Flipped((partner.laying, laying) if played.pile else (laying, partner.laying)))
                continue
            # After a pause, a card is perhaps half of a flip until the other pile is seen to have got none.
            paused, age = pause >= _PAUSE_S and not laying.taken_back, now - laying.t
            grace_s = _TARDY_S if from_reserve else _TOGETHER_S / 2 if not fits_its_pile(laying) else 0
            open_question = paused and not piles[1 - played.pile].known_since(laying.t + grace_s)
            waiting |= open_question
            if open_question and not queue and age < _TARDY_S:
                break
            acts.append(Played(laying, played.pile, (paused and from_reserve) or open_question))
            last = last if laying.taken_back or laying.card is None else laying.t
        reaches = [
            laying.reach for pile in piles for laying in pile.history if laying.reach and laying.t < until
        ]
        seats = Seats.learn(reaches, (piles[0].centre + piles[1].centre) / 2, self._size, self._mirrored)
        return Account(tuple(acts), seats, waiting)

    @staticmethod
    def _from_reserve(played: Played, piles: tuple[Place, Place]) -> bool:
        """Whether a hand was at the reserve, the next place outwards in the row, just before."""
        own, other = piles[played.pile], piles[1 - played.pile]
        outwards = own.centre - other.centre
        return max(played.laying.approach.at(own.centre + outwards * n, own.height) for n in (0.9, 1.2)) > 0.4

    def _is_flip(self, first: Played, second: Played, pause: float, piles: tuple[Place, Place]) -> bool:
        """Weighs the signs. Two plays can land together too, but they fit, and come from the hands."""
        pair = first.laying, second.laying
        reserves = sum(self._from_reserve(played, piles) for played in (first, second))
        apart = second.laying.t - first.laying.t
        if apart > (_TARDY_S if reserves == 2 else _TOGETHER_S) or any(laying.taken_back for laying in pair):
            return False
        signs = (
            2 if pause > 2.5 else 0.5 if pause >= _PAUSE_S else -2,
            (-1.5, 0, 2.5)[reserves],
            (4, 0.5, -2.5)[sum(fits_its_pile(laying) and laying.card is not None for laying in pair)],
            -1 if apart > _TOGETHER_S / 2 else 0,
        )
        return sum(signs) > 0
