"""The Speed watcher: finds the two piles, and calls what is laid on them."""

from itertools import permutations
from typing import Final

from referee.calls import Call, Doubt
from referee.remarks import Remark, Topic
from referee.rules import Code, MalformedError, Move, Ruling, Status, speed
from referee.rules.speed.position import lay_out
from referee.sheet import Sheet
from referee.table.laying import Laying, card_of
from referee.table.place import Place
from referee.table.table import Table
from referee.watchers.speed import mending
from referee.watchers.speed.account import give_account
from referee.watchers.speed.flips import Piles
from referee.watchers.speed.piles import find_piles
from referee.watchers.speed.recounts import call_round
from referee.watchers.speed.reserves import Approach
from referee.watchers.speed.shows import Shown
from referee.watchers.speed.take_backs import notice_take_back
from referee.watchers.watcher import Spot, Watcher
from vision.sightings import Observation

IDLE_S: Final = 3.0
_ASKING_S: Final = 20.0


class SpeedWatcher(Watcher[speed.Position]):
    force = staticmethod(mending.force)

    def __init__(self, options: speed.Options, seats: int | None) -> None:
        if options.refill != "auto":
            raise MalformedError("a camera cannot see cards being drawn, so refill must be auto")
        super().__init__(options, seats)
        self._table = Table(Place)
        self._shown = Shown()
        self._approaches: dict[Laying, Approach] = {}
        self._stuck: Remark | None = None
        self.piles: Piles | None = None

    def update(self, observation: Observation) -> None:
        self._table.update(observation, piled=observation.cards)
        if self._table.revision + len(self._shown.hands) != self.revision:
            self.piles = find_piles(self._table, self.piles)
            for pile, other in permutations(self.piles or (), 2):
                notice_take_back(pile, other)
                new = (laying for laying in pile.history if laying not in self._approaches)
                self._approaches.update({laying: Approach.of(laying, pile, other) for laying in new})
        if self.piles and (asked := self._asked_since(observation.t)) is not None:
            self._shown.update(observation, self.piles, asked)
        self.revision = self._table.revision + len(self._shown.hands)

    def call(self, sheet: Sheet[speed.Position], now: float, until: float) -> Sheet[speed.Position]:
        if not self.piles:
            return sheet
        account = give_account(self._table, self.piles, self._approaches, self._shown.hands, now, until)
        return call_round(sheet, account, now)

    @property
    def _played_at(self) -> float:
        return max(pile.top.t for pile in self.piles or () if pile.top)

    def _asked_since(self, now: float) -> float | None:
        """Since when the referee has been asking for the hands to be shown, if it is."""
        played_at = self._played_at
        asked = [self._stuck.t] if self._stuck else []
        asked += [self.asked_at] * (self.asked_at > now - _ASKING_S)
        return min((t for t in asked if t > played_at), default=None)

    def as_it_lies(self, position: speed.Position) -> Move | None:
        if not (self.piles and mending.in_play(position)):
            return None
        return mending.with_tops(position, tuple(card_of(pile.top) for pile in self.piles))

    def glimpse(self, position: speed.Position, now: float) -> tuple[float, Move] | None:
        landing = [(laying, n) for n, pile in enumerate(self.piles or ()) if (laying := pile.landing(now))]
        if not landing:
            return None
        laying, pile = max(landing, key=lambda each: each[0].t)
        return laying.t, speed.Play(int(position.left[1] > position.left[0]), (card_of(laying),), pile)

    def prompt(self, sheet: Sheet[speed.Position], now: float) -> Remark | None:
        if not (self.piles and sheet.calls) or sheet.position.status is not Status.PLAYING:
            return None
        played_at = self._played_at
        if max(played_at, now - _ASKING_S) < self.asked_at:
            return Remark(self.asked_at, Topic.SHOW)
        if self._stuck is None or self._stuck.t < played_at:
            in_sight = all(now - pile.seen_at < 0.5 and not pile.busy(now) for pile in self.piles)
            idle = in_sight and now - max(sheet.calls[-1].t, played_at) > IDLE_S
            self._stuck = Remark(now, Topic.STUCK) if idle and not any(c.lying for c in sheet.calls) else None
        return self._stuck

    @property
    def spots(self) -> tuple[Spot, ...]:
        return tuple(Spot(pile.centre, pile.height, pile.stack.names(1)) for pile in self.piles or ())

    @property
    def dealt(self) -> bool:
        return self.piles is not None

    @property
    def seen_at(self) -> float:
        return max(pile.seen_at for pile in self.piles or ())

    def remains(self, since: float) -> bool:
        return any(
            pile.top and pile.top.card and pile.top.t < since < pile.top.last_seen
            for pile in self.piles or ()
        )

    def deal_again(self, sheet: Sheet[speed.Position], t: float) -> bool:
        if sheet.position.status.is_final:
            return False
        ruling, dealt = sheet.judge(speed.Deal())
        if ruling.accepted:
            sheet.enter(Call(t, ruling), dealt)
        else:  # the end of the round may have been missed
            dealt = lay_out(sheet.position.options, speed.Layout(), sheet.position.scores)
            sheet.enter(Call(t, Ruling(Code.OK, speed.Deal()), Doubt.MISSED), dealt)
        return True
