"""The Vändtia watcher: finds the rows and the pile, and calls what happens at them."""

from referee.remarks import Remark, Topic
from referee.rules import DECK, Card, Move, Seat, Status, Zone, parse_card, unseen, vandtia
from referee.sheet import Sheet
from referee.table.laying import Laying, card_of
from referee.table.seats import Seats
from referee.table.stops import Stops
from referee.watchers.vandtia import mending
from referee.watchers.vandtia.calling import Account, call_game
from referee.watchers.vandtia.face_up import row_acts
from referee.watchers.vandtia.hands import Hands
from referee.watchers.vandtia.layout import Layout
from referee.watchers.vandtia.rows import ON_PLACE, FaceUp, Row
from referee.watchers.vandtia.runs import pile_acts
from referee.watchers.vandtia.seating import seat_behind
from referee.watchers.watcher import Spot, Watcher
from vision.sightings import Observation


class VandtiaWatcher(Watcher[vandtia.Position]):
    force = staticmethod(mending.force)

    def __init__(self, options: vandtia.Options, seats: int | None) -> None:
        super().__init__(options, seats)
        self._options = options
        self._layout, self._stops = Layout(options.table_cards), Stops()
        self._table = self._layout.table
        self._seats: Seats | None = None

    def update(self, observation: Observation) -> None:
        self._layout.update(observation)
        if self.dealt:
            self._stops.update(self._table.arms, self._layout.middle, self._layout.height)
        if self._table.revision == self.revision:
            return
        self.revision, options = self._table.revision, self._options
        if not self.seats_known:
            most = min(vandtia.GAME.players[-1], options.decks_for(8) * len(DECK) // options.dealt_each)
            self.seats = max(2, min(len(self._layout.rows), most))
        for place in self._table.places:
            place.stack.has_twins = options.decks_for(self.seats) > 1

    def _seating(self) -> tuple[Seats, dict[Seat, Row]]:
        rows, middle = self._layout.rows, self._layout.middle
        plays = [laying for heap in self._layout.heaps for laying in heap.history]
        if len(rows) != self.seats:  # some have been played, or cannot be read
            seats = Seats.learn(
                [play.reach for play in plays if play.reach], middle, self._table.view, [self.seats]
            )
            return seats, {seats.at(row.behind(middle, 2)): row for row in rows}
        seated = dict(enumerate(rows))
        own = [(play.reach, seat) for play, seat in self._from_rows(seated).items() if play.reach]
        return seat_behind(rows, plays, own, middle), seated

    def _from_rows(self, rows: dict[Seat, Row]) -> dict[Laying, Seat]:
        """The cards of the pile that had just left a row. One that left before the opening was swapped."""
        opened = self._layout.pile.history[0].t if self._layout.pile else 0
        gone = [
            (stay, seat)
            for stay in sorted(self._table.spread.stays, key=lambda stay: stay.laying.last_seen)
            if (stay.left or 0) > opened and stay.laying.released
            for seat, row in rows.items()
            if row.apart(stay.centre) < ON_PLACE
        ]
        owners: dict[Laying, Seat] = {}
        for laying in (laying for heap in self._layout.heaps for laying in heap.history):
            alike = [(stay, seat) for stay, seat in gone if stay.card == laying.card]
            if left := [each for each in alike if 0 < laying.t - each[0].laying.last_seen < 2]:
                owners[laying] = left[0][1]
                gone.remove(left[0])  # with two decks, its twin may follow from another row
        return owners

    @property
    def _joined(self) -> bool:
        """Whether the game had begun before the camera saw it."""
        pile = self._layout.pile
        began = min((stay.laying.t for stay in self._table.spread.stays), default=0)
        return pile is not None and (pile.history[0].t < began + 0.5 or len(self._layout.rows) < self.seats)

    @property
    def layout(self) -> vandtia.Layout | None:
        if not self.dealt:
            return None
        rows = (
            dict(enumerate(self._layout.rows)) if len(self._layout.rows) == self.seats else self._seating()[1]
        )
        up: list[Zone] = [
            tuple(parse_card(stay.card) for stay in rows[seat].dealt) if seat in rows else ()
            for seat in range(self.seats)
        ]
        if not self._joined:
            up = [cards + unseen(self._options.table_cards - len(cards)) for cards in up]
        return vandtia.Layout(up=mending.possible(up, self._options.decks_for(self.seats)))

    def call(self, sheet: Sheet[vandtia.Position], now: float, until: float) -> Sheet[vandtia.Position]:
        if not self.dealt:
            return sheet
        layout, (seats, rows) = self._layout, self._seating()
        hands, self._seats = Hands(self._stops, seats, layout, rows), seats
        at_pile = pile_acts(layout.heaps, self._from_rows(rows), seats, hands, self._options.insert)
        face_up = FaceUp(rows, self._table.spread.stays)
        at_rows = row_acts(rows, face_up, seats, at_pile[0].t if at_pile else until)
        if at_pile and len(layout.rows) > self.seats:
            sheet.remarks.append(Remark(at_pile[0].t, Topic.SEATS))
        return call_game(sheet, Account(at_pile, at_rows, hands, face_up, self._joined), now)

    def glimpse(self, position: vandtia.Position, now: float) -> tuple[float, Move] | None:
        laying = self._layout.pile.landing(now) if self._layout.pile else None
        if (
            laying is None
            or position.turn is None
            or not self._seats
            or self._seats.count != len(position.left)
        ):
            return None
        card, by = card_of(laying), self._seats.whose(laying.reach)
        if not (by.certain and isinstance(card, Card) and position.pile.fits(card.rank, position.options)):
            return None
        kind = vandtia.Play if position.players[by.seat].source else vandtia.Blind
        return laying.t, kind(by.seat, (card,))

    def as_it_lies(self, position: vandtia.Position) -> Move | None:
        top = next((card_of(heap.top) for heap in self._layout.heaps if heap.top), None)
        if position.status is Status.PLAYING and (top is None or isinstance(top, Card)):
            return mending.resync(mending.with_top(position, top))
        return None

    @property
    def spots(self) -> tuple[Spot, ...]:
        lying = [stay for stay in self._table.spread.lying if self._layout.in_row(stay.centre)]
        return (
            *(Spot(heap.centre, heap.height, heap.stack.names(1)) for heap in self._layout.heaps),
            *(Spot(stay.centre, stay.sighting.height, (stay.card,)) for stay in lying),
        )

    @property
    def dealt(self) -> bool:
        return self._layout.dealt

    @property
    def dealt_afresh(self) -> bool:
        return self._layout.has_full_rows

    @property
    def seen_at(self) -> float:
        return max([self._table.spread.seen_at, *(heap.seen_at for heap in self._layout.heaps)])

    def remains(self, since: float) -> bool:
        return self._table.spread.remains(since)
