"""Calls a game of four alike: puts what the watcher saw to the rules, and accuses only on clear evidence."""

import math
from collections.abc import Sequence
from dataclasses import replace

from referee.calls import Call, Doubt
from referee.rules import Code, Event, EventKind, Move, Ruling, Status, four_alike, parse_card
from referee.rules.cards import ranks_in
from referee.rules.four_alike import Done, Position, Swap
from referee.rules.four_alike.position import PILE
from referee.sheet import Sheet
from referee.table.seats import Credit, likeliest
from referee.watchers.four_alike.account import Account
from referee.watchers.four_alike.centre import Fan
from referee.watchers.four_alike.miscounts import Miscounts
from referee.watchers.four_alike.swaps import Swapped


class Caller:
    def __init__(self, sheet: Sheet[Position], account: Account, now: float) -> None:
        self._sheet, self._account = sheet, account
        self._swapped_at, miscounts = 0.0, Miscounts(sheet, account, now)
        acts: Sequence[Swapped | Fan] = [*account.swaps, *account.fans]
        for act in sorted(acts, key=lambda act: act.t):
            self._run_clock(act.t)
            sheet.catch_up(act.t)
            if sheet.position.status is not Status.PLAYING:
                return
            if isinstance(act, Fan):
                self._fan(act)
                continue
            given, taken, self._swapped_at = act.exchange.given, act.exchange.taken, act.t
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

    def _owner(self, fan: Fan) -> Credit:
        """Whoever laid it, and took its cards from the centre."""
        seats = self._account.seats
        takers = {
            act.exchange.taken.card: act.by
            for act in self._account.swaps
            if act.exchange.taken and act.t < fan.t
        }
        signs = [fan.whose(seats), *(takers[stay.card] for stay in fan.stays if stay.card in takers)]
        return likeliest(
            [math.prod(odds) for odds in zip(*(by.odds(seats.count) for by in signs), strict=True)]
        )

    def _fan(self, fan: Fan) -> None:
        sheet, cards, by = self._sheet, fan.cards, self._owner(fan)
        finished = [
            pile for own in sheet.position.players for n, pile in enumerate(own.piles) if n in own.aside
        ]
        alike = sum(card in cards for card in fan.set_of_four)
        if fan.maybe_held and (alike < PILE - 1 or alike < len(cards)):
            return
        if any(ranks_in(pile) == ranks_in(fan.set_of_four) for pile in finished):
            return  # a finished pile has been moved
        odd = [stay for stay in fan.stays if parse_card(stay.card) not in fan.set_of_four]
        clear = all(stay.laying.confidence > (0.95 if stay in odd else 0.9) for stay in fan.stays)
        if alike + 1 == len(cards) == PILE and clear and any(stay.laying.reach for stay in fan.stays):
            move = Done(by.seat, cards)
            if not sheet.corrected(fan.t, by.seat, move, fan.taken_back):
                ruling = replace(sheet.judge(move)[0], code=Code.NOT_FOUR_ALIKE)
                sheet.enter(Call(fan.t, ruling, taken_back=fan.taken_back, place=by.seat), sheet.position)
        elif alike == PILE or (not fan.taken_back and (alike > 2 or not clear or alike == len(cards))):
            self._enter(
                fan.t, by.seat, Done(by.seat, fan.set_of_four), by, None if alike > 2 else Doubt.UNREAD
            )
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
