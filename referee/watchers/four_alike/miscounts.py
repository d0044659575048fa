"""Calls half a swap, which leaves three cards in the centre or five (FK-3)."""

from typing import Final

from referee.calls import Call, Doubt
from referee.remarks import Remark, Topic
from referee.rules import parse_card
from referee.rules.four_alike import Position, Swap
from referee.rules.four_alike.position import PILE
from referee.sheet import Sheet
from referee.table.exchanges import SWAP_S
from referee.table.spread import Stay
from referee.watchers.four_alike import piles
from referee.watchers.four_alike.account import Account
from referee.watchers.four_alike.swaps import Swapped

# The centre is mentioned after this long, and is a foul when no swap takes so long.
_REMIND_S: Final = 1.8
_STAYS_S: Final = 7.0
# A card that is put back sooner than this was only being looked at, or laid straight.
_GIVEN_S: Final = 1.1
_TAKEN_S: Final = 1.5
_LONG_AGO_S: Final = 15.0  # a foul that has not been called by then is let be
# The cards must tell for a foul rather than for two swaps, if only by a little.
_MARGIN: Final = 0.05


class Miscounts:
    def __init__(self, sheet: Sheet[Position], account: Account, now: float) -> None:
        self._sheet, self._account, self._now = sheet, account, now

    def call(self, act: Swapped) -> None:
        exchange = act.exchange
        stay = exchange.given if exchange.gave_first else exchange.taken
        assert stay
        since = stay.laying.t if exchange.gave_first else stay.missed_at
        if exchange in self._account.whistled.exchanges:
            self._enter(act, stay, since, foul=True)
        elif exchange.given and exchange.taken:
            self._put_right(act, exchange.given, exchange.taken, since)
        elif self._has_passed(until := since + _STAYS_S):
            self._enter(act, stay, until, self._has_stayed(act, stay, since, until))
        elif self._has_passed(due := since + _REMIND_S):
            if self._account.at_rest and self._is_off(act, due - 0.2):
                self._sheet.prompt = Remark(
                    due, Topic.SPARE_CARD if exchange.gave_first else Topic.SHORT_CENTRE
                )
            else:
                self._sheet.review_by(self._now + 0.3)

    def _has_passed(self, t: float) -> bool:
        if self._now < t:
            self._sheet.review_by(t + 0.01)
        return self._now >= t

    def _put_right(self, act: Swapped, given: Stay, taken: Stay, since: float) -> None:
        """A card was given and taken back, or taken and put back."""
        gave = act.exchange.gave_first
        stay, until = (given, taken.laying.last_seen) if gave else (taken, given.laying.t)
        if until - act.exchange.began < (_GIVEN_S if gave else _TAKEN_S):
            return
        # Putting it right may be the first half of a swap, unless one player did both and all is in order.
        if not (self._has_passed(until + SWAP_S) or self._is_plain(act, given, taken, until)):
            self._sheet.review_by(self._now + 0.3)
            return
        seen = (
            stay.laying.well_read
            and stay.laying.whole
            and (given.laying.left_lying if gave else stay.seen_bare)
        )
        foul = seen and given.laying.released and act.margin > _MARGIN and self._now < until + _LONG_AGO_S
        self._enter(act, stay, until, foul and sum(self._moments(act, since, until)) >= 2)

    def _is_plain(self, act: Swapped, given: Stay, taken: Stay, until: float) -> bool:
        """Whether one arm clearly came twice, and four cards have been seen since, with no swap half made."""
        seats = self._account.seats
        if not all(
            by.seat == act.by.seat and by.clarity > 0.5
            for by in (seats.whose(given.laying.reach), seats.whose(taken.taker))
        ):
            return False
        lying = [stay for stay in self._account.centre if stay.left is None]
        halves = (
            other for other in self._account.swaps if not (other.exchange.given and other.exchange.taken)
        )
        return (
            len(lying) == PILE
            and all(stay.laying.left_lying and stay.laying.last_seen > until + 0.3 for stay in lying)
            and not any(half.t > act.exchange.began - SWAP_S for half in halves)
        )

    def _has_stayed(self, act: Swapped, stay: Stay, since: float, until: float) -> bool:
        """Whether the centre has been left with five cards, or with three and none that cannot be read."""
        laying = stay.laying
        if not (laying.well_read and laying.whole and laying.left_lying) or self._now > until + _LONG_AGO_S:
            return False
        if not all(self._moments(act, since, until)):
            return False
        if not act.exchange.gave_first:
            self._sheet.review_by(self._now + 0.5)
            was_full = not self._is_off(act, act.exchange.began - 0.1)
            return stay.seen_bare and was_full and self._account.short_s > SWAP_S
        in_sight = sum(
            each.laying.whole
            and max(each.laying.t, each.laying.shown_since) < until - 1 < each.laying.last_seen
            for each in self._account.centre
        )
        return in_sight > PILE

    def _enter(self, act: Swapped, stay: Stay, until: float, foul: bool) -> None:
        sheet, exchange, cards = self._sheet, act.exchange, (parse_card(stay.card),)
        t, righted = exchange.began, bool(exchange.given and exchange.taken)
        move = Swap(act.by.seat, cards, ()) if exchange.gave_first else Swap(act.by.seat, (), cards)
        if foul and exchange not in self._account.whistled.exchanges:
            self._account.whistled.exchanges.append(exchange)
        if sheet.corrected(t, move.by, move, righted):
            return
        ruling = sheet.judge(move)[0]
        if foul:
            full = sum(each.left is None for each in self._account.centre) >= PILE
            taken_back = righted or (stay.left is not None if exchange.gave_first else full)
            sheet.enter(Call(t, ruling, None, act.by.certain, taken_back, place=move.by), sheet.position)
        elif stay.laying.whole and not righted:
            lying = [
                parse_card(each.card)
                for each in self._account.centre
                if each.laying.t <= until and (each.left is None or each.left > until)
            ]
            after = piles.with_centre(sheet.position, lying)
            if after.centre != sheet.position.centre:
                sheet.enter(Call(t, ruling, Doubt.MISSED, act.by.certain, place=move.by), after)

    def _moments(self, act: Swapped, since: float, until: float) -> list[bool]:
        return [self._is_off(act, since + (until - since) * part) for part in (0.25, 0.5, 0.7, 0.9)]

    def _is_off(self, accused: Swapped, t: float) -> bool:
        """Whether the centre had too many cards or too few, allowing for the swaps that others had begun."""
        too_many = accused.exchange.gave_first
        # A card is counted only for as long as it is in the accused's favour.
        came = [s for s in self._account.centre if s.laying.t <= t]
        if too_many:
            count = sum(s.laying.released and s.laying.whole and s.laying.last_seen >= t for s in came)
        else:
            swapped = {s for act in self._account.swaps for s in (act.exchange.given, act.exchange.taken)}
            count = sum(
                s.left is None or (s.missed_at > t and (s.laying.released or s in swapped)) for s in came
            )
        for act in self._account.swaps:
            given, taken = act.exchange.given, act.exchange.taken
            if given and taken and taken.left is not None and given.card != taken.card:
                gone = taken.left if too_many else taken.missed_at
                if under_way := (gone <= t) - (given.laying.t <= t):
                    anothers = (
                        act.by.seat != accused.by.seat and min(act.by.clarity, accused.by.clarity) > 0.8
                    )
                    in_place = given.apart(taken.centre) < 0.45
                    sure = (anothers or in_place) and abs(given.laying.t - gone) < 2 and given.laying.released
                    count += under_way * (sure or (under_way < 0) == too_many)
        return count > PILE if too_many else count < PILE
