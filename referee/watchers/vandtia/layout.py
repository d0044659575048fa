"""Where the pile and the rows of a game of Vändtia are. The deal shows it; nobody draws any zones."""

from typing import Final

from referee.table.arms import Arms
from referee.table.heap import Heap
from referee.table.table import Table
from referee.watchers.vandtia.rows import ON_PLACE, Row, find_rows, in_seat_order, is_on, places_of
from vision.sightings import Observation, Sighting

# In card heights: how far from where it was a new pile may be started.
_MIDDLE: Final = 1.3


class Layout:
    def __init__(self, row_size: int) -> None:
        self.table = Table(Heap, arms=Arms(follows=True))
        self.rows: list[Row] = []  # in the order of the seats
        self.pile: Heap | None = None
        self._row_size = row_size
        self._sorted: tuple[tuple[Sighting, ...], list[Sighting], list[Sighting]] = ((), [], [])

    def update(self, observation: Observation) -> None:
        revision = self.table.revision
        if observation.cards is not self._sorted[0]:
            self._sorted = observation.cards, *self._sort(observation.cards)
        self.table.update(observation, *self._sorted[1:])
        if self.table.revision != revision and not self._settled:
            self._find()

    @property
    def dealt(self) -> bool:
        return self.pile is not None or self.has_full_rows

    @property
    def has_full_rows(self) -> bool:
        return sum(len(row.dealt) == self._row_size for row in self.rows) > 1

    @property
    def middle(self) -> complex:
        return self.pile.centre if self.pile else self.table.view.middle

    @property
    def height(self) -> float:
        """Of a card."""
        return self.pile.height if self.pile else self.rows[0].dealt[0].sighting.height

    @property
    def heaps(self) -> list[Heap]:
        """The pile, and the places near it where it was started anew after being cleared."""
        heaps = [self.pile] if self.pile else []
        for place in self.table.places if self.pile else ():
            if place is not self.pile and place.history and self._in_middle(place.centre):
                began = place.history[0].t
                ends = [clearing.t for heap in heaps for clearing in heap.clearings if clearing.t < began]
                laid = [laying.t for heap in heaps for laying in heap.history if laying.t < began]
                if (
                    ends
                    and max(ends) > max(laid, default=0)
                    and any(laying.whole for laying in place.history)
                ):
                    heaps.append(place)
        return heaps

    def in_row(self, point: complex) -> bool:
        return is_on(point, places_of(self.rows))

    def _in_middle(self, point: complex) -> bool:
        return abs(point - self.middle) < _MIDDLE * self.height

    @property
    def _settled(self) -> bool:
        return self.pile is not None and _played_on(self.pile)

    def _sort(self, cards: tuple[Sighting, ...]) -> tuple[list[Sighting], list[Sighting]]:
        """Those that may be in the pile, and those that may be in rows."""
        places = places_of(self.rows)
        in_rows = [is_on(card.centre, places) for card in cards]
        others = [card for card, in_row in zip(cards, in_rows, strict=True) if not in_row]
        if not self._settled:
            return others, list(cards)
        return [card for card in others if self._in_middle(card.centre)], [
            c for c, r in zip(cards, in_rows, strict=True) if r
        ]

    def _find(self) -> None:
        table, view = self.table, self.table.view
        piles = [place for place in table.places if _played_on(place) or place.stack.has_strangers]
        piles += [self.pile] if self.pile and self.has_full_rows and len(self.pile.history) > 2 else []
        stays = [stay for stay in table.spread.stays if all(stay.apart(pile.centre) > 0.8 for pile in piles)]
        rows = find_rows(stays, self._row_size)
        table.places = [p for p in table.places if all(row.apart(p.centre) > ON_PLACE for row in rows)]
        full = [row for row in rows if len(row.dealt) == self._row_size]
        middle = sum(row.centre for row in full) / len(full) if len(full) > 2 else view.middle

        def merit(place: Heap) -> float:
            return (
                min(sum(laying.whole for laying in place.history), 4)
                - abs(place.centre - middle) / place.height
            )

        # Cards that players hold show at the edges, and behind the rows.
        places = [
            place for place in table.places if place.history and view.margin(place.centre) > place.height
        ]
        places = [p for p in places if not any(row.has_behind(p.centre, middle) for row in full)]
        pile = max(places, key=merit, default=None)
        # A lone card is the first of a row that is being dealt, unless others have been laid on it.
        self.pile = pile if pile and (len(full) > 1 or len(pile.history) > 1) else None
        self.rows = in_seat_order(rows, self.middle, view)


def _played_on(place: Heap) -> bool:
    return (
        len({laying.card[:-1] for laying in place.history if laying.card and laying.reach and laying.whole})
        > 2
    )
