"""The four-alike watcher: finds the centre, and calls the swaps and the finished piles."""

from typing import Final

from referee.remarks import Remark, Topic
from referee.rules import UNSEEN, Move, Resync, four_alike, parse_card
from referee.rules.four_alike.position import PILE
from referee.sheet import Sheet
from referee.table.place import Place
from referee.table.seats import Seats
from referee.table.spread import Stay
from referee.table.table import Table
from referee.watchers.four_alike import finishes, miscounts, piles
from referee.watchers.four_alike.account import Account
from referee.watchers.four_alike.calling import Caller
from referee.watchers.four_alike.centre import Fan, find_centre, sort_stays, with_called
from referee.watchers.four_alike.departures import BusySpread
from referee.watchers.four_alike.handling import whose_hands
from referee.watchers.four_alike.lapses import Lapses
from referee.watchers.four_alike.lifts import Lifts
from referee.watchers.four_alike.shortage import Shortage
from referee.watchers.four_alike.swaps import Pairer, Swapped
from referee.watchers.watcher import Spot, Watcher
from vision.sightings import Observation

# After so long, the two halves of a swap are not paired anew. Who made it may still be learnt.
_SETTLED_S: Final = 10.0


class FourAlikeWatcher(Watcher[four_alike.Position]):
    needs_colours = True
    judge = staticmethod(piles.judge)
    force = staticmethod(piles.force)
    for_the_record = staticmethod(piles.with_lifts)

    def __init__(self, options: four_alike.Options, seats: int | None) -> None:
        super().__init__(options, seats)
        self._spread = BusySpread()
        self._table = Table(Place, self._spread)
        self._dealt: list[Stay] = []
        self._centre: list[Stay] = []
        self._fans: list[Fan] = []
        self._watched: list[tuple[float, float]] = []
        self._sorted_at = 0
        self._state: object = None
        self._seating: Seats | None = None
        self._lifts: Lifts | None = None
        self._called: list[Fan] = []
        self._lapses = Lapses()
        self._pairer = Pairer(self._lapses)
        self._short = Shortage()

    def update(self, observation: Observation) -> None:
        table, t = self._table, observation.t
        goes_on = bool(self._watched) and t - self._watched[-1][1] < 1
        self._watched.append((self._watched.pop()[0] if goes_on else t, t))
        table.update(observation, spread=observation.cards)
        if table.revision != self._sorted_at:
            self._sorted_at = table.revision
            self._sort()
        if self._lifts:
            self._lapses.see(max(stay.laying.last_seen for stay in self._centre))
            self.revision += self._lifts.update(
                observation, table.view, self._fans, self.seats if self.seats_known else None
            )
            if (came := self._short.find_unread(observation, self._centre, table.spread.lying)) is not None:
                self._lapses.miss(came)
            if any(stay in self._centre for stay in self._spread.returned):
                self._lapses.miss(t)
            self._short.update(observation, self._centre, self._fans, self._lifts)

    def _sort(self) -> None:
        table = self._table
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
            self._lifts = self._lifts or Lifts(middle, self._dealt[0].sighting.height)

    @property
    def layout(self) -> four_alike.Layout | None:
        cards = tuple(parse_card(stay.card) for stay in self._dealt)
        return four_alike.Layout(cards + (UNSEEN,) * (PILE - len(cards))) if cards else None

    def call(self, sheet: Sheet[four_alike.Position], now: float, until: float) -> Sheet[four_alike.Position]:
        if self._seating and self._dealt and self._lifts:
            centre, seats = self._centre, self._seating
            self._called = with_called(
                self._fans, [fan for fan in self._called if finishes.was_called(sheet, fan)]
            )
            fans, swaps = self._called, self._pair(sheet, seats, now)
            began = max(stay.laying.t for stay in self._dealt)
            watched = [(max(start, began), end) for start, end in self._watched]
            at_rest = not any(self._table.arms.touch(s.centre, s.sighting.height) for s in self._centre[-5:])
            two_piles, short_s = self._lifts.fouls, self._short.seconds
            account = Account(
                watched,
                centre,
                swaps,
                fans,
                two_piles,
                seats,
                at_rest,
                short_s,
                self._lapses,
                self._lifts.berths,
            )
            Caller(sheet, account, now)
        return sheet

    def _pair(self, sheet: Sheet[four_alike.Position], seats: Seats, now: float) -> list[Swapped]:
        halves = [(stay, True) for stay in self._centre if stay not in self._dealt]
        halves += [(stay, False) for stay in self._centre if stay.left is not None]
        hands = whose_hands({half: self._spread.handled[half] for half in halves}, seats, self._table.view)
        owners = {
            stay.card: odds
            for fan in self._called
            for odds in [fan.whose(seats).odds(seats.count)]
            for stay in fan.stays
        }
        before = [
            swap
            for swap in self._pairer.swaps
            if not swap.exchange.taken or swap.exchange.taken.left is not None
        ]
        settled = [
            swap
            for swap in before
            if swap.exchange.given
            and swap.exchange.taken
            and max(swap.t, swap.exchange.taken.missed_at)
            < now - _SETTLED_S * (1 if swap.chance > 0.95 else 2.5)
        ]
        fouls = [swap.exchange for swap in before if miscounts.was_called(sheet, swap)]
        self._pairer.update(hands, owners, settled, fouls, now)
        return self._pairer.swaps

    def prompt(self, sheet: Sheet[four_alike.Position], now: float) -> Remark | None:
        seen = self._lifts and self._lifts.in_hand
        if seen and self._seating and seen.players == self.seats and sheet.position.winner is None:
            return Remark(seen.seen_at, Topic.TWO_PILES, self._seating.at(seen.middle))
        return sheet.prompt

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
