"""Calls a game of four alike: puts what the watcher saw to the rules, and accuses only on clear evidence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from referee.calls import Call, Doubt
from referee.remarks import Remark, Topic
from referee.rules import Cards, Code, Event, EventKind, Move, Ruling, Status, four_alike, parse_card
from referee.rules.cards import ranks_in
from referee.rules.four_alike import Done, Position, Swap
from referee.rules.four_alike.position import PILE
from referee.sheet import Sheet
from referee.table.exchanges import SWAP_S
from referee.table.seats import Credit, Seats, likeliest
from referee.table.spread import Stay
from referee.watchers.four_alike import piles
from referee.watchers.four_alike.centre import Fan
from referee.watchers.four_alike.swaps import Swapped

# A centre of three or five is mentioned after this long, and is a foul when no swap takes so long.
_REMIND_S: Final = 1.8
_STAYS_S: Final = 7.0
# A card that is put back sooner than this was only being looked at, or laid straight.
_MEANT_S: Final = 1.1


@dataclass(frozen=True, slots=True)
class Account:
    began: float
    centre: list[Stay]
    swaps: list[Swapped]
    fans: list[Fan]
    seats: Seats
    at_rest: bool  # no hand is at the centre


def _cards(stay: Stay | None) -> Cards:
    return (parse_card(stay.card),) if stay else ()


class Caller:
    def __init__(self, sheet: Sheet[Position], account: Account, now: float) -> None:
        self._sheet, self._account, self._now = sheet, account, now
        self._swapped_at = account.began
        acts: Sequence[Swapped | Fan] = [*account.swaps, *account.fans]
        for act in sorted(acts, key=lambda act: act.t):
            self._run_clock(act.t)
            sheet.catch_up(act.t)
            if sheet.position.status is not Status.PLAYING:
                return
            if isinstance(act, Fan):
                self._fan(act)
            elif (
                act.exchange.given
                and act.exchange.taken
                and act.exchange.given.card != act.exchange.taken.card
            ):
                self._swap(act)
            else:
                self._half_swap(act)
        self._run_clock(now)

    def _run_clock(self, until: float) -> None:
        """The forced-swap clock (FK-6). A swap that is under way is waited for."""
        sheet, limit = self._sheet, self._sheet.position.options.forced_swap
        while limit and sheet.position.status is Status.PLAYING:
            due = self._swapped_at + limit
            if due > until or due + 1 > self._now:
                sheet.review_by(due + 1 if until >= self._now or due <= until else float("inf"))
                return
            self._swapped_at = due
            self._enter(due, 0, four_alike.Timeout(), Credit(0, 1))

    def _swap(self, act: Swapped) -> None:
        move = Swap(act.by.seat, _cards(act.exchange.given), _cards(act.exchange.taken))
        self._swapped_at = act.t
        self._enter(act.t, move.by, move, act.by)

    def _half_swap(self, act: Swapped) -> None:
        """A card was given and none taken, or the other way round. It may have been put right since."""
        sheet, t, given, taken = self._sheet, act.exchange.began, act.exchange.given, act.exchange.taken
        gave = given is not None and given.laying.t == t
        stay = given if gave else taken
        assert stay
        since = t if gave else stay.missed_at
        if given and taken:
            until = taken.laying.last_seen if gave else given.laying.t
            if self._now < until + SWAP_S:  # it may be the first half of a swap
                sheet.review_by(until + SWAP_S + 0.01)
            if until - t < _MEANT_S or self._now < until + SWAP_S:
                return
        elif self._now < (until := since + _STAYS_S):
            self._remind(since + _REMIND_S, gave)
            sheet.review_by(until + 0.01)
            return
        move, righted = (
            Swap(act.by.seat, *((_cards(stay), ()) if gave else ((), _cards(stay)))),
            bool(given and taken),
        )
        if sheet.corrected(t, move.by, move, righted):
            return
        ruling, laying = sheet.judge(move)[0], stay.laying
        # A card that was given for the one taken may be unreadable; then that one would not come back.
        seen = (
            laying.well_read and laying.whole and (laying.left_lying if gave else righted and stay.seen_bare)
        )
        moments = [self._miscounted(since + (until - since) * part, gave) for part in (0.25, 0.5, 0.7, 0.9)]
        in_sight = sum(
            s.laying.whole and s.laying.t < until - 1 < s.laying.last_seen for s in self._account.centre
        )
        if seen and (sum(moments) >= 2 if righted else all(moments) and in_sight > PILE):
            righted |= stay.left is not None
            sheet.enter(Call(t, ruling, None, act.by.certain, righted, place=move.by), sheet.position)
        elif not righted and laying.whole:
            after = piles.with_centre(sheet.position, [parse_card(each.card) for each in self._lying(until)])
            if after.centre != sheet.position.centre:
                sheet.enter(Call(t, ruling, Doubt.MISSED, act.by.certain, place=move.by), after)

    def _remind(self, due: float, too_many: bool) -> None:
        if self._now < due:
            self._sheet.review_by(due)
        elif self._miscounted(due - 0.2, too_many) and self._account.at_rest:
            self._sheet.prompt = Remark(due, Topic.SPARE_CARD if too_many else Topic.SHORT_CENTRE)
        else:
            self._sheet.review_by(self._now + 0.3)

    def _lying(self, t: float) -> list[Stay]:
        return [s for s in self._account.centre if s.laying.t <= t and (s.left is None or s.left > t)]

    def _miscounted(self, t: float, too_many: bool) -> bool:
        """Whether the centre had too many cards or too few, allowing for the swaps that others had begun."""
        # A card is counted only for as long as it is in the accused's favour.
        count = sum(
            s.laying.t <= t and (s.laying.last_seen >= t if too_many else s.left is None or s.missed_at > t)
            for s in self._account.centre
            if s.laying.released or not too_many
        )
        for act in self._account.swaps:
            given, taken = act.exchange.given, act.exchange.taken
            if given and taken and taken.left is not None and given.card != taken.card:
                gone = taken.left if too_many else taken.missed_at
                under_way = (gone <= t) - (given.laying.t <= t)
                count += (
                    under_way
                    if (given.apart(taken.centre) < 0.45 and abs(given.laying.t - gone) < 2)
                    or (under_way < 0) == too_many
                    else 0
                )
        return count > PILE if too_many else count < PILE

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
