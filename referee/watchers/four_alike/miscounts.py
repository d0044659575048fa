"""Calls half a swap, which leaves three cards in the centre or five (FK-3)."""

from typing import Final

from referee.calls import Call, Doubt
from referee.remarks import Remark, Topic
from referee.rules import parse_card
from referee.rules.four_alike import Position, Swap
from referee.rules.four_alike.position import PILE
from referee.sheet import SAME_MOMENT_S, Sheet
from referee.table.exchanges import SWAP_S
from referee.table.spread import Stay
from referee.watchers.four_alike import piles
from referee.watchers.four_alike.account import Account
from referee.watchers.four_alike.swaps import PUT_RIGHT_S, Swapped

_REMIND_S: Final = 1.8
# A card that is put back sooner than this was only being looked at, or laid straight.
_GIVEN_S: Final = 1.1
_TAKEN_S: Final = 1.5
_LET_GO_S: Final = 0.2
_FROM_HAND: Final = 2.0  # card heights between the centre and cards that are held, however still
_LONG_AGO_S: Final = 8.0  # a foul that has not been called by then is let be
# How likely the foul must be beside all legal explanations: at once, and when no more will be learnt.
_PLAIN: Final = 0.97
_LIKELY: Final = 0.8


class Miscounts:
    def __init__(self, sheet: Sheet[Position], account: Account, now: float) -> None:
        self._sheet, self._account, self._now = sheet, account, now
        self._lying = [stay for stay in account.centre if stay.left is None]
        self._unread = False  # a card was taken for one that was not seen, and may lie there still

    def call(self, act: Swapped) -> None:
        exchange = act.exchange
        stay = exchange.given if exchange.gave_first else exchange.taken
        assert stay
        since = stay.laying.t if exchange.gave_first else stay.missed_at
        if was_called(self._sheet, act):
            self._enter(act, stay, since, foul=True)
        elif exchange.given and exchange.taken:
            self._put_right(act, exchange.given, exchange.taken)
        elif self._has_passed(until := since + PUT_RIGHT_S):
            self._enter(act, stay, until, self._has_stayed(act, stay, until))
        elif self._has_passed(due := since + _REMIND_S):
            spare = sum(each.laying.released for each in self._lying) - PILE
            if self._account.at_rest and (spare > 0 if exchange.gave_first else len(self._lying) < PILE):
                topic = Topic.SPARE_CARD if exchange.gave_first else Topic.SHORT_CENTRE
                self._sheet.prompt = Remark(due, topic)
            else:
                self._sheet.review_by(self._now + 0.3)

    def _has_passed(self, t: float) -> bool:
        if self._now < t:
            self._sheet.review_by(t + 0.01)
        return self._now >= t

    def _put_right(self, act: Swapped, given: Stay, taken: Stay) -> None:
        """A card was given and taken back, or taken and put back."""
        gave, began = act.exchange.gave_first, act.exchange.began
        stay, until = (given, taken.missed_at) if gave else (taken, given.laying.t)
        if until - began < (_GIVEN_S if gave else _TAKEN_S):
            return
        if gave:
            seen = self._is_a_card(given) and given.laying.free_s > _LET_GO_S and not given.replaced
        else:  # it was seen to be away, and came back for good
            back = given.laying.released or given.left is not None
            seen = self._is_a_card(taken) and taken.laying.released and not taken.replaced and back
        foul = seen and self._may_call(act, until)
        if foul and not self._has_passed(until + SWAP_S):
            # Until then it may be the first half of a swap, and a card that is hidden may have been taken.
            in_sight = all(each.laying.last_seen > until + 0.1 for each in self._lying)
            if not (act.chance > _PLAIN and in_sight and len(self._lying) == PILE):
                self._sheet.review_by(self._now + 0.3)
                foul = False
        self._enter(act, stay, until, foul)

    def _is_a_card(self, stay: Stay) -> bool:
        """A corner that is not there is read on some other card."""
        own, fans = stay.laying, self._account.fans
        fanned = [each for fan in fans for each in fan.stays]
        if any(
            each.laying.t < own.t < each.laying.last_seen + (3 if each.apart(stay.centre) < 1.2 else 1.5)
            for fan in fans
            for each in fan.stays
            if each.card == stay.card and not (fan.in_hand and each.apart(stay.centre) > _FROM_HAND)
        ):
            return False  # it is of a pile that was laid beside the centre, and is being taken up
        return own.well_read and (
            own.whole
            or not any(
                other is not stay
                and other.laying.t < own.last_seen
                and own.t + 0.5 < other.laying.last_seen
                and other.apart(stay.centre) < 0.75
                for other in (*self._account.centre, *fanned)
            )
        )

    def _may_call(self, act: Swapped, until: float) -> bool:
        watched = self._account.lapses.watched(act.exchange.began - 1, until + 1)
        watched &= not (self._unread and act.exchange.gave_first)
        return watched and act.chance > _LIKELY and self._now < until + _LONG_AGO_S

    def _has_stayed(self, act: Swapped, stay: Stay, until: float) -> bool:
        """Whether the centre has been left with five cards, or with three and none that cannot be read."""
        if not (self._is_a_card(stay) and stay.laying.left_lying and self._may_call(act, until)):
            return False
        self._sheet.review_by(self._now + 0.5)
        if not act.exchange.gave_first:
            return self._account.short_s > SWAP_S
        # For longer than any swap takes, there were never fewer than five.
        return all(
            sum(
                each.laying.whole and each.laying.left_lying and each.laying.t < t < each.laying.last_seen
                for each in self._account.centre
            )
            > PILE
            for t in (self._now - 0.5 - SWAP_S * n / 7 for n in range(8))
        )

    def _enter(self, act: Swapped, stay: Stay, until: float, foul: bool) -> None:
        sheet, exchange, cards = self._sheet, act.exchange, (parse_card(stay.card),)
        t, righted = exchange.began, bool(exchange.given and exchange.taken)
        move = Swap(act.by.seat, cards, ()) if exchange.gave_first else Swap(act.by.seat, (), cards)
        if sheet.corrected(t, move.by, move, righted):
            return
        ruling = sheet.judge(move)[0]
        if foul:
            taken_back = righted or (
                len(self._lying) <= PILE if exchange.gave_first else len(self._lying) >= PILE
            )
            sheet.enter(Call(t, ruling, None, act.by.certain, taken_back, place=move.by), sheet.position)
        elif stay.laying.whole and not righted:
            lying = [
                parse_card(each.card)
                for each in self._account.centre
                if each.laying.t <= until and (each.left is None or each.left > until)
            ]
            after = piles.with_centre(sheet.position, lying)
            self._unread = not exchange.gave_first
            if after.centre != sheet.position.centre:
                sheet.enter(Call(t, ruling, Doubt.MISSED, act.by.certain, place=move.by), after)


def was_called(sheet: Sheet[Position], act: Swapped) -> bool:
    """Whether play has been stopped for it. What the cards do afterwards is no reason to read it anew."""
    exchange = act.exchange
    stay = exchange.given if exchange.gave_first else exchange.taken
    assert stay
    return any(
        isinstance(move := call.ruling.move, Swap)
        and abs(call.t - exchange.began) < SAME_MOMENT_S
        and (move.cards if exchange.gave_first else move.taken) == (parse_card(stay.card),)
        for call in sheet.whistled
    )
