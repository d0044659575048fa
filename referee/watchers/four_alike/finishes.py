"""Checks the piles that are laid face up (FK-4)."""

import math
from dataclasses import replace
from typing import Final

from referee.calls import Call, Doubt
from referee.rules import Code, parse_card
from referee.rules.cards import ranks_in
from referee.rules.four_alike import Done, Position
from referee.rules.four_alike.position import PILE
from referee.sheet import SAME_MOMENT_S, Sheet
from referee.table.seats import Credit, likeliest
from referee.table.spread import Stay
from referee.watchers.four_alike.account import Account
from referee.watchers.four_alike.centre import Fan

# Until every corner of a fan has been read, and any that is not there has faded.
_READ_S: Final = 0.45
# A pile that is taken up again so soon was not finished.
_WITHDRAWN_S: Final = 5.0


class Finishes:
    def __init__(self, sheet: Sheet[Position], account: Account, now: float) -> None:
        self._sheet, self._account, self._now = sheet, account, now

    def owner(self, fan: Fan) -> Credit:
        """Whoever laid it, and took its cards from the centre."""
        seats = self._account.seats
        takers = {
            act.exchange.taken.card: act.by
            for act in self._account.swaps
            if act.exchange.taken and act.t < fan.t
        }
        cards = map(str, fan.set_of_four if fan.alike < 3 else fan.cards)  # the others may be misread
        signs = [fan.whose(seats), *(takers[card] for card in cards if card in takers)]
        return likeliest(
            [math.prod(odds) for odds in zip(*(by.odds(seats.count) for by in signs), strict=True)]
        )

    def check(self, fan: Fan, by: Credit) -> tuple[Done, Doubt | None] | None:
        """The pile that a fan finishes, if any. A foul is entered."""
        done, alike, read = Done(by.seat, fan.set_of_four), fan.alike, len(fan.cards)
        if was_called(self._sheet, fan):
            self._not_alike(fan, by)
            return None
        in_berth = any(fan.stays[0].apart(berth) < 0.6 for berth in self._account.berths)
        maybe_held = fan.in_hand or (fan.maybe_held and not in_berth)
        if (maybe_held and (alike < PILE - 1 or alike < read)) or self._was_moved(fan):
            return None
        if alike == PILE:
            return done, None
        if fan.in_hand and not in_berth:
            return None  # three alike, in a hand that keeps still
        if not self._has_lain(fan, _READ_S):
            return None
        odd = [stay for stay in fan.stays if parse_card(stay.card) not in fan.set_of_four]
        if (
            alike > 1
            and read == alike + 1  # nobody lays two pairs as finished: those are being looked at
            and any(map(_is_there, odd))
            and any(stay.laying.reach for stay in fan.stays)
        ):
            if self._is_plain(fan, odd) or _was_withdrawn(fan):
                self._not_alike(fan, by)
                return None
            if not self._has_lain(fan, _WITHDRAWN_S):
                self._not_alike(fan, by, Doubt.MISREAD)
                return None
        elif odd and not self._has_lain(fan, 4 * _READ_S):
            self._sheet.review_by(self._now + 0.1)
            return None
        if fan.taken_back or (alike <= 2 and read > alike and all(map(_is_there, odd))):
            return None
        return done, None if alike > 2 and not any(map(_is_there, odd)) else Doubt.UNREAD

    def _has_lain(self, fan: Fan, seconds: float) -> bool:
        if self._now < fan.t + seconds:
            self._sheet.review_by(fan.t + seconds)
        return self._now >= fan.t + seconds

    def _is_plain(self, fan: Fan, odd: list[Stay]) -> bool:
        """Whether three alike and one other were read, and the other can hardly be the fourth, misread."""
        if (fan.alike, len(odd)) != (PILE - 1, 1) or odd[0].laying.confidence < 0.95:
            return False
        (fourth,) = set(fan.set_of_four) - set(fan.cards)
        # A corner that is misread keeps its rank or its suit.
        return parse_card(odd[0].card).suit is not fourth.suit or any(
            stay.card == str(fourth) and stay.laying.whole and stay.laying.last_seen > fan.t
            for stay in self._account.centre
        )

    def _was_moved(self, fan: Fan) -> bool:
        """Whether it is a pile that was finished before."""
        finished = (own.piles[n] for own in self._sheet.position.players for n in own.aside)
        return any(ranks_in(pile) == ranks_in(fan.set_of_four) for pile in finished)

    def _not_alike(self, fan: Fan, by: Credit, doubt: Doubt | None = None) -> None:
        sheet, move = self._sheet, Done(by.seat, fan.cards)
        taken_back = sum(stay.left is not None for stay in fan.stays) > 1
        if not sheet.corrected(fan.t, by.seat, move, taken_back):
            ruling = replace(sheet.judge(move)[0], code=Code.NOT_FOUR_ALIKE)
            sheet.enter(Call(fan.t, ruling, doubt, taken_back=taken_back, place=by.seat), sheet.position)


def was_called(sheet: Sheet[Position], fan: Fan) -> bool:
    """Whether play has been stopped for it, and its fourth card has not shown after all."""
    return fan.alike < PILE and any(
        isinstance(move := call.ruling.move, Done)
        and abs(call.t - fan.t) < SAME_MOMENT_S
        and not set(move.cards).isdisjoint(fan.cards)
        for call in sheet.whistled
    )


def _is_there(stay: Stay) -> bool:
    """A corner that is not there mostly fades at once."""
    return stay.laying.confidence > 0.9 and stay.laying.last_seen > stay.laying.t + _READ_S - 0.1


def _was_withdrawn(fan: Fan) -> bool:
    lefts = [stay.left for stay in fan.stays if stay.left is not None and stay.seen_bare]
    return len(lefts) > 1 and fan.t + 0.7 < max(lefts) < fan.t + _WITHDRAWN_S
