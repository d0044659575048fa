"""One match of Speed, as a fold over observations. The same observations always give the same calls."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Final

from referee.calls import Call, Doubt
from referee.records import read_players, write_move, write_summary
from referee.rules import Code, EventKind, MalformedError, Ruling, Status, speed
from referee.speed_calls import STANDS_S, call_round
from referee.table.place import Place
from referee.table.speed import SpeedWatcher
from vision.sightings import Observation

IDLE_S: Final = 3.0
# How long both piles must be gone before two new ones are a new deal: after a round, and during one.
_SWEPT_S: Final = 1.0
_ABANDONED_S: Final = 10.0


class Certainty(StrEnum):
    PROVEN = "proven"  # by counting the cards
    DECLARED = "declared"  # by the players, who flipped
    SUSPECTED = "suspected"  # nobody has played for a while


@dataclass(frozen=True, slots=True)
class Deadlock:
    t: float
    certainty: Certainty


class Match:
    def __init__(self, players: Sequence[str], options: speed.Options) -> None:
        if options.refill != "auto":
            raise MalformedError("a camera cannot see cards being drawn, so refill must be auto")
        self.players = read_players(list(players), speed.GAME)
        self.options = options
        self.position = self._dealt = speed.start(options, len(self.players))
        self.calls: tuple[Call, ...] = ()
        self.t = 0.0
        self.watcher = SpeedWatcher()
        self._earlier: tuple[Call, ...] = ()  # of the rounds that are over
        self._next: SpeedWatcher | None = None
        self._gone_at = 0.0
        self._revision = 0
        self._review_at = float("inf")
        self._suspicions: list[float] = []

    def observe(self, observation: Observation) -> None:
        self.t = observation.t
        self.watcher.update(observation)
        self._watch_for_deal(observation)
        if self.watcher.revision != self._revision or self.t >= self._review_at:
            self._review()
        if self._idle and not self.suspects_deadlock:
            self._suspicions.append(self.t)

    def finish(self) -> None:
        """The video has ended: call what was being held back."""
        self._review(now=self.t + STANDS_S + 1)

    def rematch(self) -> "Match | None":
        """The next match between the same players, if this one is over and they have dealt again."""
        if not (self.position.status.is_final and self._next and self._next.piles):
            return None
        match = Match(self.players, self.options)
        match.watcher = self._next
        return match

    @property
    def piles(self) -> tuple[Place, ...]:
        return self.watcher.piles or ()

    @property
    def lying_foul(self) -> Call | None:
        """The latest card that should be taken back, and still may be."""
        lying = (c for c in reversed(self.calls) if not (c.ruling.accepted or c.taken_back or c.doubt))
        return next((call for call in lying if isinstance(call.ruling.move, speed.Play)), None)

    @property
    def suspects_deadlock(self) -> bool:
        playing = self.position.status is Status.PLAYING and bool(self.calls)
        return playing and bool(self._suspicions) and self._suspicions[-1] > self.calls[-1].t

    @property
    def counted_surely(self) -> bool:
        """Whether every card, and who played it, was seen. If not, a win by counting is only likely."""
        return all(call.player_known and not call.doubt for call in self.calls)

    @property
    def deadlocks(self) -> list[Deadlock]:
        found = [Deadlock(t, Certainty.SUSPECTED) for t in self._suspicions]
        opening, proven = True, False
        for call in self.calls:
            move = call.ruling.move
            if isinstance(move, speed.Flip) and not opening and not proven:
                found.append(Deadlock(call.t, Certainty.DECLARED))
            if call.ruling.accepted:
                proven = any(event.kind is EventKind.DEADLOCK for event in call.ruling.events)
                found += [Deadlock(call.t, Certainty.PROVEN)] * proven
            opening = isinstance(move, speed.Deal)
        return sorted(found, key=lambda deadlock: deadlock.t)

    def record(self) -> dict[str, object]:
        """The game record, merged with its judgement."""
        names = self.players
        return {
            "game": "speed",
            "players": list(names),
            "options": self.options.write(),
            "moves": [write_move("speed", c.ruling.move, names) | {"t": round(c.t, 2)} for c in self.calls],
            "rulings": [call.write(names) for call in self.calls],
            **write_summary(self.position, names),
            "counted_surely": self.counted_surely,
            "deadlocks": [{"t": round(d.t, 2), "certainty": d.certainty.value} for d in self.deadlocks],
        }

    @property
    def _idle(self) -> bool:
        piles = self.watcher.piles
        if piles is None or not self.calls or self.position.status is not Status.PLAYING:
            return False
        in_sight = all(self.t - pile.seen_at < 0.5 and not pile.busy(self.t) for pile in piles)
        since = max(pile.top.t for pile in piles if pile.top)
        return in_sight and self.t - max(self.calls[-1].t, since) > IDLE_S and not self.lying_foul

    def _review(self, now: float | None = None, until: float = float("inf")) -> None:
        """Call the round afresh, since a new card can change what an earlier one meant."""
        now = self.t if now is None else now
        self._revision, self._review_at = self.watcher.revision, float("inf")
        account = self.watcher.account(now, until)
        if account is None:
            return
        calls, self.position = call_round(self._dealt, account, now)
        self.calls = (*self._earlier, *calls)
        lying = [c for c in calls if not (c.ruling.accepted or c.taken_back) and c.t + STANDS_S > now]
        self._review_at = (
            now + 0.05
            if account.waiting
            else min((c.t + STANDS_S + 0.01 for c in lying), default=float("inf"))
        )

    def _watch_for_deal(self, observation: Observation) -> None:
        """While the piles are gone, a second watcher looks for new ones. If the old ones return, it goes."""
        piles = self.watcher.piles
        if piles is None:
            return
        mid_round = self.position.status in (Status.PLAYING, Status.DEADLOCK)
        if self._next is None:
            gone_at = max(pile.seen_at for pile in piles)
            if self.t - gone_at < (_ABANDONED_S if mid_round else _SWEPT_S):
                return
            self._next, self._gone_at = SpeedWatcher(), gone_at
        self._next.update(observation)
        if any(
            pile.top and pile.top.t < self._gone_at < pile.top.last_seen and pile.top.card for pile in piles
        ):
            self._next = None
        elif self._next.piles and not self.position.status.is_final:
            self._review(until=self._gone_at)
            self._deal()
            self.watcher, self._next = self._next, None
            self._review()

    def _deal(self) -> None:
        ruling, self._dealt = speed.judge(self.position, speed.Deal())
        call = Call(self._gone_at, ruling)
        if not ruling.accepted:  # the end of the round may have been missed
            self._dealt = speed.judge(self.position, speed.Resync(speed.Layout()))[1]
            call = Call(self._gone_at, Ruling(Code.OK, speed.Deal()), Doubt.MISSED)
        self._earlier = (*self.calls, call)
