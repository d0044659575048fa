"""Calls a game of four alike: puts what the watcher saw to the rules, and accuses only on clear evidence."""

import math
from collections.abc import Sequence

from referee.calls import Call, Doubt
from referee.rules import Code, Event, EventKind, Facts, Move, Ruling, Status, four_alike, parse_card
from referee.rules.four_alike import Lift, Position, Swap
from referee.sheet import Sheet
from referee.table.seats import Credit
from referee.watchers.four_alike import piles
from referee.watchers.four_alike.account import Account
from referee.watchers.four_alike.centre import Fan
from referee.watchers.four_alike.finishes import Finishes
from referee.watchers.four_alike.lifts import TwoPiles
from referee.watchers.four_alike.miscounts import Miscounts
from referee.watchers.four_alike.swaps import Swapped


class Caller:
    def __init__(self, sheet: Sheet[Position], account: Account, now: float) -> None:
        self._sheet, self._account, self._finishes = sheet, account, Finishes(sheet, account, now)
        self._swapped_at, miscounts = 0.0, Miscounts(sheet, account, now)
        acts: Sequence[Swapped | Fan | TwoPiles] = [*account.swaps, *account.fans, *account.two_piles]
        for act in sorted(acts, key=lambda act: act.t):
            self._run_clock(act.t)
            sheet.catch_up(act.t)
            if sheet.position.status is not Status.PLAYING:
                return
            if isinstance(act, Fan):
                self._fan(act)
                continue
            if isinstance(act, TwoPiles):
                self._two_piles(act)
                continue
            given, taken = act.exchange.given, act.exchange.taken
            if not (given and taken and given.card == taken.card):  # a card that came back was no swap
                self._swapped_at = act.t
            if given and taken and given.card != taken.card:
                swap = Swap(act.by.seat, (parse_card(given.card),), (parse_card(taken.card),))
                self._enter(act.t, swap.by, swap, act.by)
            else:
                miscounts.call(act)
        self._run_clock(math.inf)

    def _run_clock(self, until: float) -> None:
        """The forced-swap clock (FK-6). It starts again after a pause, and waits for a swap under way."""
        sheet, limit, watched = self._sheet, self._sheet.position.options.forced_swap, self._account.watched
        for start, end in watched if limit else ():
            due = max(start, self._swapped_at) + limit
            while due < min(until, end - 1) and sheet.position.status is Status.PLAYING:
                self._enter(due, 0, four_alike.Timeout(), Credit(0, 1))
                self._swapped_at, due = due, due + limit
            if end == watched[-1][1] and until == math.inf and sheet.position.status is Status.PLAYING:
                sheet.review_by(due + 1.01)

    def _two_piles(self, seen: TwoPiles) -> None:
        sheet, seats = self._sheet, self._account.seats
        if seen.players != seats.count:
            return
        move, before = Lift(seats.at(seen.middle), seen.lifted), sheet.position
        # An arm on its way to the centre may hide a pile, and pass for table.
        if any(act.by.seat == move.by and -0.3 < act.t - seen.t < 1 for act in self._account.swaps):
            return
        sheet.position = piles.holding(before, move.by)  # for a correction to be judged by
        if not sheet.corrected(seen.t, move.by, move, taken_back=True):
            ruling = Ruling(Code.TWO_PILES, move, Facts(pile=seen.held))
            sheet.enter(Call(seen.t, ruling, taken_back=True, place=move.by), before)
        sheet.position = before

    def _fan(self, fan: Fan) -> None:
        sheet, by = self._sheet, self._finishes.owner(fan)
        if finished := self._finishes.check(fan, by):
            self._enter(fan.t, by.seat, finished[0], by, finished[1])
            # The call itself is spoken, and nobody would keep it back.
            if sheet.position.status is Status.PLAYING and not sheet.position.left[by.seat]:
                self._enter(fan.t + 0.2, by.seat, four_alike.Call(by.seat), by)

    def _enter(self, t: float, place: int, move: Move, by: Credit, doubt: Doubt | None = None) -> None:
        sheet = self._sheet
        if not sheet.corrected(t, place, move):
            ruling, after = sheet.let_pass(move)
            if isinstance(move, four_alike.Call) and not ruling.accepted:
                ruling = Ruling(Code.OK, move, events=(Event(EventKind.WIN, move.by),))
                doubt = Doubt.MISREAD
            doubt = doubt if ruling.accepted else Doubt.MISSED
            sheet.enter(Call(t, ruling, doubt, by.certain, place=place), after)
