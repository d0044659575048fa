"""The Vändtia watcher: finds the rows and the pile, and calls what happens at them."""

from typing import Final

from referee.remarks import Remark, Topic
from referee.rules import DECK, Card, Move, Seat, Status, Zone, parse_card, unseen, vandtia
from referee.rules.vandtia.dealing import decks_and_stock
from referee.sheet import Sheet
from referee.table.heap import Heap
from referee.table.laying import card_of
from referee.table.seats import Seats
from referee.table.stops import Stops
from referee.table.table import Table
from referee.watchers.vandtia import mending
from referee.watchers.vandtia.calling import Account, Act, call_game
from referee.watchers.vandtia.face_up import row_acts
from referee.watchers.vandtia.hands import Hands
from referee.watchers.vandtia.rows import ON_PLACE, Row, find_rows
from referee.watchers.vandtia.runs import pile_acts
from referee.watchers.vandtia.seating import seat_behind
from referee.watchers.watcher import Spot, Watcher
from vision.sightings import Observation, Sighting

# In card heights: how far from where it was a new pile may be started.
_MIDDLE: Final = 1.3


class VandtiaWatcher(Watcher[vandtia.Position]):
    force = staticmethod(mending.force)

    def __init__(self, options: vandtia.Options, seats: int | None) -> None:
        super().__init__(options, seats)
        self._options = options
        self._table, self._stops = Table(Heap), Stops()
        self._rows: list[Row] = []
        self._pile: Heap | None = None
        self._seats: Seats | None = None
        self._sorted: tuple[tuple[Sighting, ...], list[Sighting], list[Sighting]] = ((), [], [])

    def update(self, observation: Observation) -> None:
        self._stops.update(observation)
        if observation.cards is not self._sorted[0]:
            self._sorted = observation.cards, *self._sort(observation.cards)
        self._table.update(observation, *self._sorted[1:])
        if self._table.revision != self.revision:
            if not self._in_play:
                self._find_layout()
            self.revision = self._table.revision

    @property
    def _in_play(self) -> bool:
        return self._pile is not None and sum(bool(laying.reach) for laying in self._pile.history) > 2

    def _sort(self, cards: tuple[Sighting, ...]) -> tuple[list[Sighting], list[Sighting]]:
        """Those that may be in the pile, and those that may be in rows."""
        if not (self._in_play and self._pile):
            return [c for c in cards if not self._in_row(c.centre)], list(cards)
        near = self._pile.centre, _MIDDLE * self._pile.height
        in_rows = [card for card in cards if self._in_row(card.centre)]
        return [c for c in cards if abs(c.centre - near[0]) < near[1] and not self._in_row(c.centre)], in_rows

    def _in_row(self, point: complex) -> bool:
        return any(row.apart(point) < ON_PLACE for row in self._rows)

    def _find_layout(self) -> None:
        view, size = self._table.view, self._options.table_cards
        played_on = [
            place
            for place in self._table.places
            if len({laying.card[:-1] for laying in place.history if laying.card}) > 2
        ]
        stays = [
            s for s in self._table.spread.stays if all(s.apart(place.centre) > 0.8 for place in played_on)
        ]
        rows = find_rows(stays, size)
        self._table.places = [
            p for p in self._table.places if all(r.apart(p.centre) > ON_PLACE for r in rows)
        ]
        places = [p for p in self._table.places if p.history and view.margin(p.centre) > p.height]
        full = [row for row in rows if len(row.dealt) == size]
        middle = sum(row.centre for row in full) / len(full) if len(full) > 2 else view.middle
        pile = max(
            places, key=lambda p: min(len(p.history), 4) - abs(p.centre - middle) / p.height, default=None
        )
        # A lone card is the first of a row that is being dealt, unless others have been laid on it.
        self._pile = pile if pile and (len(full) > 1 or len(pile.history) > 1) else None
        edges = {row: view.to_edge(row.centre, row.behind(self._middle, 1) - row.centre) for row in rows}
        self._rows = sorted(rows, key=lambda row: view.clockwise(self._middle, edges[row] - self._middle))
        if not self.seats_known:
            decks = 2 if self._options.decks == "auto" else self._options.decks
            self.seats = max(2, min(len(rows), vandtia.GAME.players[-1], decks * len(DECK) // (3 + 2 * size)))

    @property
    def _middle(self) -> complex:
        return self._pile.centre if self._pile else self._table.view.middle

    def _heaps(self) -> list[Heap]:
        """The pile, and the places near it where it was started anew after being cleared."""
        if self._pile is None:
            return []
        pile, heaps = self._pile, [self._pile]
        for place in self._table.places:
            if (
                place is not pile
                and place.history
                and abs(place.centre - pile.centre) < _MIDDLE * pile.height
            ):
                began = place.history[0].t
                ends = [c.t for heap in heaps for c in heap.clearings if c.t < began]
                laid = [laying.t for heap in heaps for laying in heap.history if laying.t < began]
                if ends and max(ends) > max(laid) and any(laying.whole for laying in place.history):
                    heaps.append(place)
        return heaps

    def _seating(self) -> tuple[Seats, dict[Seat, Row]]:
        plays = [laying for heap in self._heaps() for laying in heap.history]
        if len(self._rows) == self.seats:
            dealt = {
                stay.card: seat for seat, row in enumerate(self._rows) for stay in row.dealt if stay.left
            }
            left = {stay.card: stay.left or 0 for row in self._rows for stay in row.dealt}
            own = [
                (p.reach, dealt[p.card])
                for p in plays
                if p.reach and p.card in dealt and 0 < p.t - left[p.card] < 1.5
            ]
            return seat_behind(self._rows, plays, own, self._middle), dict(enumerate(self._rows))
        reaches = [laying.reach for laying in plays if laying.reach]
        seats = Seats.learn(reaches, self._middle, self._table.view, [self.seats])
        return seats, {seats.at(row.centre): row for row in self._rows}

    @property
    def _joined(self) -> bool:
        """Whether a card already lay in the middle when the camera first saw it."""
        first = self._pile.history[0] if self._pile else None
        began = min((stay.laying.t for stay in self._table.spread.stays), default=0)
        return first is not None and (first.t < began + 0.5 or len(self._rows) < self.seats)

    @property
    def layout(self) -> vandtia.Layout | None:
        if not self.dealt:
            return None
        size, complete = self._options.table_cards, len(self._rows) == self.seats
        rows = dict(enumerate(self._rows)) if complete else self._seating()[1]
        up: list[Zone] = [
            tuple(parse_card(stay.card) for stay in rows[seat].dealt) if seat in rows else ()
            for seat in range(self.seats)
        ]
        if not self._joined:
            up = [cards + unseen(size - len(cards)) for cards in up]
        return vandtia.Layout(up=mending.possible(up, decks_and_stock(self._options, self.seats)[0]))

    def call(self, sheet: Sheet[vandtia.Position], now: float, until: float) -> Sheet[vandtia.Position]:
        if not self.dealt:
            return sheet
        (seats, rows), heaps = self._seating(), self._heaps()
        self._seats = seats
        height = self._pile.height if self._pile else self._rows[0].dealt[0].sighting.height
        hands = Hands(self._stops, seats, self._middle, height, self._rows, self._table.view)
        acts: list[Act] = [*pile_acts(heaps, seats, hands, self._options.insert)]
        acts += row_acts(rows, self._table.spread.stays, seats, acts[0].t if acts else until)
        if self._pile and len(self._rows) > self.seats:
            sheet.remarks.append(Remark(self._pile.history[0].t, Topic.SEATS))
        acts.sort(key=lambda act: act.t)
        return call_game(sheet, Account(acts, seats, hands, self._joined), now)

    def glimpse(self, position: vandtia.Position, now: float) -> tuple[float, Move] | None:
        laying = self._pile.landing(now) if self._pile else None
        if laying is None or position.turn is None or not self._seats:
            return None
        card, by = card_of(laying), self._seats.whose(laying.reach)
        return (laying.t, vandtia.Play(by.seat, (card,))) if by.certain and isinstance(card, Card) else None

    def as_it_lies(self, position: vandtia.Position) -> Move | None:
        tops = [card_of(heap.top) for heap in self._heaps() if heap.top]
        if position.status is not Status.PLAYING or not all(isinstance(top, Card) for top in tops):
            return None
        return mending.resync(
            mending.with_top(position, next((t for t in tops if isinstance(t, Card)), None))
        )

    @property
    def spots(self) -> tuple[Spot, ...]:
        lying = [stay for stay in self._table.spread.lying if self._in_row(stay.centre)]
        return (
            *(Spot(heap.centre, heap.height, heap.stack.names(1)) for heap in self._heaps()),
            *(Spot(stay.centre, stay.sighting.height, (stay.card,)) for stay in lying),
        )

    @property
    def dealt(self) -> bool:
        return (
            self._pile is not None or sum(len(r.dealt) == self._options.table_cards for r in self._rows) > 1
        )

    @property
    def seen_at(self) -> float:
        return max(self._table.spread.seen_at, *(heap.seen_at for heap in self._heaps()), 0)

    def remains(self, since: float) -> bool:
        return any(stay.laying.t < since < stay.laying.last_seen for stay in self._table.spread.lying)
