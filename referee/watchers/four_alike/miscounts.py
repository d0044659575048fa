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
_MEANT_S: Final = 1.1


class Miscounts:
    def __init__(self, sheet: Sheet[Position], account: Account, now: float) -> None:
        self._sheet, self._account, self._now = sheet, account, now

    def call(self, act: Swapped) -> None:
        t, given, taken = act.exchange.began, act.exchange.given, act.exchange.taken
        gave = given is not None and given.laying.t == t
        stay = given if gave else taken
        assert stay
        since = t if gave else stay.missed_at
        if given and taken:
            until = taken.laying.last_seen if gave else given.laying.t
            # Putting it right may be the first half of a swap.
            if self._has_passed(until + SWAP_S) and until - t >= _MEANT_S:
                self._enter(act, stay, gave, since, until)
        elif self._has_passed(since + _STAYS_S):
            self._enter(act, stay, gave, since, since + _STAYS_S)
        elif self._has_passed(due := since + _REMIND_S):
            if self._account.at_rest and self._is_off(due - 0.2, gave):
                self._sheet.prompt = Remark(due, Topic.SPARE_CARD if gave else Topic.SHORT_CENTRE)
            else:
                self._sheet.review_by(self._now + 0.3)

    def _has_passed(self, t: float) -> bool:
        if self._now < t:
            self._sheet.review_by(t + 0.01)
        return self._now >= t

    def _enter(self, act: Swapped, stay: Stay, gave: bool, since: float, until: float) -> None:
        sheet, t, laying, cards = self._sheet, act.exchange.began, stay.laying, (parse_card(stay.card),)
        move = Swap(act.by.seat, cards, ()) if gave else Swap(act.by.seat, (), cards)
        righted = bool(act.exchange.given and act.exchange.taken)
        if sheet.corrected(t, move.by, move, righted):
            return
        ruling, centre = sheet.judge(move)[0], self._account.centre
        # A card that was given for the one taken may be unreadable; then that one would not come back.
        seen = (
            laying.well_read and laying.whole and (laying.left_lying if gave else righted and stay.seen_bare)
        )
        moments = [self._is_off(since + (until - since) * part, gave) for part in (0.25, 0.5, 0.7, 0.9)]
        in_sight = sum(
            each.laying.whole and each.laying.t < until - 1 < each.laying.last_seen for each in centre
        )
        if seen and (sum(moments) >= 2 if righted else all(moments) and in_sight > PILE):
            taken_back = righted or stay.left is not None
            sheet.enter(Call(t, ruling, None, act.by.certain, taken_back, place=move.by), sheet.position)
        elif laying.whole and not righted:
            lying = [
                each for each in centre if each.laying.t <= until and (each.left is None or each.left > until)
            ]
            after = piles.with_centre(sheet.position, [parse_card(each.card) for each in lying])
            if after.centre != sheet.position.centre:
                sheet.enter(Call(t, ruling, Doubt.MISSED, act.by.certain, place=move.by), after)

    def _is_off(self, t: float, too_many: bool) -> bool:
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
                surely_a_swap = given.apart(taken.centre) < 0.45 and abs(given.laying.t - gone) < 2
                if surely_a_swap or (under_way < 0) == too_many:
                    count += under_way
        return count > PILE if too_many else count < PILE
