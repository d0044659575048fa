"""The four-alike watcher: finds the centre, and calls the swaps and the finished piles."""

from referee.rules import UNSEEN, Move, Resync, four_alike, parse_card
from referee.rules.four_alike.position import PILE
from referee.sheet import Sheet
from referee.table.place import Place
from referee.table.seats import Seats
from referee.table.spread import Stay
from referee.table.table import Table
from referee.watchers.four_alike import piles
from referee.watchers.four_alike.account import Account
from referee.watchers.four_alike.calling import Caller
from referee.watchers.four_alike.centre import Fan, find_centre, sort_stays
from referee.watchers.four_alike.swaps import find_swaps
from referee.watchers.watcher import Spot, Watcher
from vision.sightings import Observation


class FourAlikeWatcher(Watcher[four_alike.Position]):
    judge = staticmethod(piles.judge)
    force = staticmethod(piles.force)
    for_the_record = staticmethod(piles.with_lifts)

    def __init__(self, options: four_alike.Options, seats: int | None) -> None:
        super().__init__(options, seats)
        self._table = Table(Place)
        self._dealt: list[Stay] = []
        self._centre: list[Stay] = []
        self._fans: list[Fan] = []
        self._watched: list[tuple[float, float]] = []
        self._sorted_at = 0
        self._state: object = None
        self._seating: Seats | None = None

    def update(self, observation: Observation) -> None:
        table, t = self._table, observation.t
        goes_on = bool(self._watched) and t - self._watched[-1][1] < 1
        self._watched.append((self._watched.pop()[0] if goes_on else t, t))
        table.update(observation, spread=observation.cards)
        if table.revision == self._sorted_at:
            return
        self._sorted_at = table.revision
        if len(self._dealt) < PILE and all(stay.left is None for stay in self._dealt):
            self._dealt = find_centre([s for s in table.spread.lying if s.laying.released], table.view)
        if not self._dealt:
            return
        self._centre, self._fans = sort_stays(table.spread.stays, self._dealt)
        # Cards that show in the players' hands come and go all the time, and change nothing.
        public = [*self._centre, *(stay for fan in self._fans for stay in fan.stays)]
        if (state := [(stay, stay.left, stay.laying.standing) for stay in public]) != self._state:
            self._state, self.revision = state, self.revision + 1
            reaches = [r for stay in self._centre for r in (stay.laying.reach, stay.taker) if r]
            middle = sum(stay.centre for stay in self._dealt) / len(self._dealt)
            counts = [self.seats] if self.seats_known else four_alike.GAME.players
            self._seating = Seats.learn(reaches, middle, table.view, counts)
            self.seats = self._seating.count

    @property
    def layout(self) -> four_alike.Layout | None:
        cards = tuple(parse_card(stay.card) for stay in self._dealt)
        return four_alike.Layout(cards + (UNSEEN,) * (PILE - len(cards))) if cards else None

    def call(self, sheet: Sheet[four_alike.Position], now: float, until: float) -> Sheet[four_alike.Position]:
        if self._seating and self._dealt:
            swaps = find_swaps(self._centre, self._dealt, self._fans, self._seating)
            began = max(stay.laying.t for stay in self._dealt)
            watched = [(max(start, began), end) for start, end in self._watched]
            at_rest = not any(self._table.arms.touch(s.centre, s.sighting.height) for s in self._centre[-5:])
            Caller(sheet, Account(watched, self._centre, swaps, self._fans, self._seating, at_rest), now)
        return sheet

    def as_it_lies(self, position: four_alike.Position) -> Move | None:
        if position.winner is not None:
            return None
        after = piles.with_centre(position, [parse_card(s.card) for s in self._centre if s.left is None])
        return Resync(four_alike.Layout(after.centre, tuple(own.piles for own in after.players)))

    @property
    def spots(self) -> tuple[Spot, ...]:
        lying = [
            *self._centre[-6:],
            *(stay for fan in self._fans if not (fan.taken_back or fan.maybe_held) for stay in fan.stays),
        ]
        lying += [stay for stay in self._centre[:-6] if stay.left is None]
        return tuple(Spot(s.centre, s.sighting.height, (s.card,) if s.left is None else ()) for s in lying)

    @property
    def dealt(self) -> bool:
        return bool(self._dealt)

    @property
    def seen_at(self) -> float:
        return self._table.spread.seen_at

    def remains(self, since: float) -> bool:
        return self._table.spread.remains(since)
