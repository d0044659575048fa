"""Checks the piles that are laid face up (FK-4)."""

import math
from dataclasses import replace
from typing import Final

from referee.calls import Call, Doubt
from referee.rules import Code, parse_card
from referee.rules.cards import ranks_in
from referee.rules.four_alike import Done, Position
from referee.rules.four_alike.position import PILE
from referee.sheet import Sheet
from referee.table.seats import Credit, likeliest
from referee.watchers.four_alike.account import Account
from referee.watchers.four_alike.centre import Fan

# Until every corner of a fan has been read, and any that is not there has faded.
_READ_S: Final = 0.45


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
        signs = [fan.whose(seats), *(takers[stay.card] for stay in fan.stays if stay.card in takers)]
        return likeliest(
            [math.prod(odds) for odds in zip(*(by.odds(seats.count) for by in signs), strict=True)]
        )

    def check(self, fan: Fan, by: Credit) -> tuple[Done, Doubt | None] | None:
        """The pile that a fan finishes, if any. A foul is entered."""
        done, alike, read = Done(by.seat, fan.set_of_four), fan.alike, len(fan.cards)
        if fan in self._account.whistled.fans:
            self._not_alike(fan, by)
            return None
        if (fan.maybe_held and (alike < PILE - 1 or alike < read)) or self._was_moved(fan):
            return None
        if alike == PILE:
            return done, None
        if self._now < fan.t + _READ_S:
            self._sheet.review_by(fan.t + _READ_S)
            return None
        odd = [stay for stay in fan.stays if parse_card(stay.card) not in fan.set_of_four]
        clear = all(stay.laying.confidence > (0.95 if stay in odd else 0.9) for stay in fan.stays)
        if alike + 1 == read == PILE and clear and any(stay.laying.reach for stay in fan.stays):
            if odd[0].laying.last_seen > odd[0].laying.t + _READ_S - 0.1:
                self._account.whistled.fans.append(fan)
                self._not_alike(fan, by)
                return None
            if self._now < fan.t + 4 * _READ_S:
                self._sheet.review_by(self._now + 0.05)
                return None
        if not fan.taken_back and (alike > 2 or not clear or alike == read):
            return done, None if alike == read > 2 or (alike > 2 and not clear) else Doubt.UNREAD
        return None

    def _was_moved(self, fan: Fan) -> bool:
        """Whether it is a pile that was finished before."""
        finished = (own.piles[n] for own in self._sheet.position.players for n in own.aside)
        return any(ranks_in(pile) == ranks_in(fan.set_of_four) for pile in finished)

    def _not_alike(self, fan: Fan, by: Credit) -> None:
        sheet, move = self._sheet, Done(by.seat, fan.cards)
        taken_back = sum(stay.left is not None for stay in fan.stays) > 1
        if not sheet.corrected(fan.t, by.seat, move, taken_back):
            ruling = replace(sheet.judge(move)[0], code=Code.NOT_FOUR_ALIKE)
            sheet.enter(Call(fan.t, ruling, taken_back=taken_back, place=by.seat), sheet.position)
