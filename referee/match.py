"""One match, as a fold over observations and corrections. The same ones always give the same calls."""

from collections import deque
from collections.abc import Sequence
from typing import Any, Final

from referee.calls import Call, Verdict
from referee.corrections import Add, Amend, Correction, Rule, Signal
from referee.records import read_move, read_players, write_layout, write_move, write_summary
from referee.remarks import Remark, Topic
from referee.rules import Code, GameOptions, MalformedError, Position, Ruling, Status, find_game, vandtia
from referee.sheet import ADDED, SAME_MOMENT_S, Order, Sheet
from referee.watchers.registry import WATCHERS
from referee.watchers.speed.deadlocks import Deadlock, find_deadlocks
from referee.watchers.watcher import Spot, Watcher
from vision.sightings import Observation

# How long the cards must be gone before others are a new deal: after a round, and during one.
_SWEPT_S: Final = 1.0
_ABANDONED_S: Final = 10.0
_DEALING_S: Final = 8.0
# Longer than any call is held back.
_AFTERWARDS_S: Final = 5.0
_NEVER: Final = float("inf")


class Match:
    def __init__(self, game: str, players: Sequence[str] | None, options: GameOptions) -> None:
        """Without names, the players are p1, p2 and so on: as many as the table shows."""
        self.game, self.options = find_game(game), options
        self.named = None if players is None else read_players(list(players), self.game)
        self.t = 0.0
        self.paused = False
        self.calls: tuple[Call, ...] = ()
        self.prompt: Remark | None = None  # what the players should be told just now, besides the last call
        self.watcher = self._new_watcher()
        self._rounds: list[tuple[Watcher[Any], float]] = []  # those that are over, and when they ended
        self._earlier: Sheet[Any] | None = None  # their calls
        self._next: Watcher[Any] | None = None
        self._gone_at = 0.0
        self._dealing: deque[Observation] = deque()  # the last of what that watcher saw
        self._orders: list[list[Order]] = []  # for each correction that can be undone
        self._whistled: dict[tuple[float, int], Call] = {}
        self._prompted: list[Remark] = []
        self._review()

    def observe(self, observation: Observation) -> None:
        self.t = observation.t
        if self.paused:
            return
        self.watcher.update(observation)
        self._watch_for_deal(observation)
        if self.watcher.revision != self._revision or self.t >= self._sheet.review_at:
            self._review()
        self._update_prompt()

    def correct(self, correction: Correction) -> None:
        """Raises `MalformedError`, and changes nothing, if it makes no sense."""
        before = self.options, list(self._orders)
        try:
            if isinstance(correction, Signal):
                self._signal(correction)
            else:
                self._orders.append([self._order(correction)])
            self._earlier = None
            self._review()
        except MalformedError:
            self.options, self._orders = before
            self._earlier = None
            raise
        # A correction names players, so their number must stay.
        self.named, self.watcher.seats_known = self.players, True
        self._update_prompt()

    def finish(self) -> None:
        """The video has ended: call what was being held back."""
        self._review(self.t + _AFTERWARDS_S)

    def rematch(self) -> tuple[Match, list[Observation]] | None:
        """If the players have dealt again: a new match, and the observations of the deal to give it."""
        if not (self._next and self._next.dealt_afresh):
            return None
        return Match(self.game.name, self.named, self.options), list(self._dealing)

    @property
    def players(self) -> tuple[str, ...]:
        return self.named or tuple(f"p{seat + 1}" for seat in range(len(self.position.left)))

    @property
    def position(self) -> Position:
        position: Position = self._sheet.position
        return position

    @property
    def remarks(self) -> list[Remark]:
        return sorted({*self._sheet.remarks, *self._prompted}, key=lambda remark: (remark.t, remark.topic))

    @property
    def spots(self) -> tuple[Spot, ...]:
        return self.watcher.spots

    @property
    def lying_foul(self) -> Call | None:
        """The latest move that should be taken back, and still may be."""
        return next((call for call in reversed(self.calls) if call.lying and not call.corrected), None)

    @property
    def glimpse(self) -> Call | None:
        """A card that has come to rest and would be legal. It is no call yet, since a hand is still on it."""
        seen = None if self.paused or self.lying_foul else self.watcher.glimpse(self.position, self.t)
        if seen is None:
            return None
        t, move = seen
        ruling = self._sheet.judge(move)[0]
        return Call(t, Ruling(Code.OK, move), player_known=False) if ruling.accepted else None

    @property
    def question(self) -> Call | None:
        """The latest call that the referee is unsure of, unless play has left it well behind."""
        return next((call for call in self.calls[:-4:-1] if call.verdict is Verdict.UNSURE), None)

    @property
    def can_undo(self) -> bool:
        return bool(self._orders)

    @property
    def counted_surely(self) -> bool:
        """Whether every card, and who played it, was seen. If not, a win by counting is only likely."""
        return not self._sheet.recounted and all(call.player_known and not call.doubt for call in self.calls)

    @property
    def deadlocks(self) -> list[Deadlock]:
        return find_deadlocks(self.calls, self.remarks)

    def record(self) -> dict[str, object]:
        """The game record, merged with its judgement."""
        game, names, layout = self.game.name, self.players, self.watcher.layout
        remarks = [remark for remark in self.remarks if remark.topic not in (Topic.STUCK, Topic.SHOW)]
        calls = self.watcher.for_the_record(self.calls, len(names))
        return {
            "game": game,
            "players": list(names),
            "options": self.options.write(),
            **({} if layout is None else {"position": write_layout(game, layout, names)}),
            "moves": [write_move(game, c.ruling.move, names) | {"t": round(c.t, 2)} for c in calls],
            "rulings": [call.write(names) for call in calls],
            **write_summary(self.position, names),
            "counted_surely": self.counted_surely,
            "deadlocks": [{"t": round(d.t, 2), "certainty": d.certainty.value} for d in self.deadlocks],
            "remarks": [
                {"t": round(r.t, 2), "topic": r.topic.value, "message": r.explain(names)[0]} for r in remarks
            ],
        }

    def _new_watcher(self) -> Watcher[Any]:
        return WATCHERS[self.game.name](self.options, len(self.named) if self.named else None)

    def _review(self, now: float | None = None) -> None:
        """Call the round afresh, since a new card can change what an earlier one meant."""
        watcher, self._revision = self.watcher, self.watcher.revision
        sheet = self._earlier
        if sheet is None or not self._rounds:
            position = self.game.start(self.options, watcher.seats, watcher.layout)
            sheet = Sheet(position, [order for orders in self._orders for order in orders], watcher)
            sheet.final = True
            for earlier, ended in self._rounds:
                sheet.now = ended
                sheet = earlier.call(sheet, ended + _AFTERWARDS_S, ended)
                sheet.catch_up(ended)
                earlier.deal_again(sheet, ended)
            self._earlier, sheet.review_at = sheet, _NEVER
        sheet = sheet.copy()
        sheet.now, sheet.final = self.t, now is not None
        fouls = (call for call in self.calls if call.verdict in (Verdict.FOUL, Verdict.TOO_LATE))
        self._whistled.update({(call.t, call.place): call for call in fouls if not call.corrected})
        sheet.whistled = list(self._whistled.values())
        self._sheet: Sheet[Any] = watcher.call(sheet, self.t if now is None else now, _NEVER)
        self._sheet.catch_up(_NEVER)
        self.calls = tuple(self._sheet.calls)

    def _update_prompt(self) -> None:
        prompt = self.watcher.prompt(self._sheet, self.t)
        if prompt and prompt != self.prompt:
            self._prompted.append(prompt)
        self.prompt = prompt

    def _watch_for_deal(self, observation: Observation) -> None:
        """While the cards are gone, a second watcher looks for new ones. If the old ones return, it goes."""
        if not self.watcher.dealt:
            return
        if self._next is None:
            mid_round = self.position.status in (Status.PLAYING, Status.DEADLOCK)
            if self.t - self.watcher.seen_at < (_ABANDONED_S if mid_round else _SWEPT_S):
                return
            self._next, self._gone_at = self._new_watcher(), self.watcher.seen_at
            self._dealing.clear()
        self._next.update(observation)
        self._dealing.append(observation)
        while self.t - self._dealing[0].t > _DEALING_S:
            self._dealing.popleft()
        if self.watcher.remains(self._gone_at):
            self._next = None
        elif self._next.dealt_afresh and self.watcher.deal_again(self._sheet.copy(), self._gone_at):
            self._rounds.append((self.watcher, self._gone_at))
            self.watcher, self._next, self._earlier = self._next, None, None
            self._review()

    def _order(self, correction: Rule | Amend | Add) -> Order:
        move = (
            None if isinstance(correction, Rule) else read_move(self.game.name, correction.move, self.players)
        )
        if isinstance(correction, Add):
            t = self.t if correction.t is None else min(max(correction.t, 0), self.t)
            while any(
                abs(o.t - t) < SAME_MOMENT_S for orders in self._orders for o in orders if o.do == "add"
            ):
                t += SAME_MOMENT_S  # or the two could not be told apart
            return Order("add", t, ADDED, move)
        return Order(correction.do, correction.t, correction.place, move)

    def _signal(self, signal: Signal) -> None:
        match signal.do:
            case "pause" | "unpause":
                self.paused = signal.do == "pause"
            case "undo":
                del self._orders[-1:]
            case "deadlock":
                self.watcher.asked_at = self.t
            case "for-places":
                if not isinstance(self.options, vandtia.Options):
                    raise MalformedError("only Vändtia is played on for places")
                self.options = self.options.model_copy(update={"play_on": True})
            case "as-it-lies":
                orders = [Order("play-on", call.t, call.place) for call in self.calls if call.lying]
                self._orders.append(orders)
                self._review()
                if resync := self.watcher.as_it_lies(self.position):
                    orders.append(Order("add", self.t, ADDED, resync))
