"""Calls a round of Speed: puts what the watcher saw to the rules, and accuses only on clear evidence."""

from dataclasses import replace
from typing import Final

from referee.calls import Call, Doubt
from referee.rules import UNSEEN, Card, Code, Ruling, Show, Unseen, speed
from referee.rules.seats import put
from referee.sheet import Sheet, standing
from referee.table.laying import AT_ONCE_S, UNSEEN_PLAY_S, Laying, card_of
from referee.table.seats import Credit
from referee.watchers.speed.account import Account
from referee.watchers.speed.evidence import cards_between, doubt_of_misfit, find_bridge, is_no_move
from referee.watchers.speed.flips import Flipped, Played, fits_its_pile
from referee.watchers.speed.mending import adopt, in_play, with_tops
from referee.watchers.speed.take_backs import RACE_SETTLED_S

# A foul that lies this long while play goes on elsewhere is being ignored.
_STANDS_S: Final = 4.0
_MISFITS: Final = (Code.NOT_ADJACENT, Code.TOO_LATE)

SpeedSheet = Sheet[speed.Position]


class Caller:
    def __init__(
        self, sheet: SpeedSheet, account: Account, credits: dict[Laying, Credit], now: float
    ) -> None:
        self._sheet, self._account, self._credits, self._now = sheet, account, credits, now
        self._tops: list[Laying | None] = [None, None]  # as the position has them
        self._calls: dict[Laying | None, Call] = {}
        self._spent: set[str | None] = set()  # the cards that have surely lain on a pile
        self._shown = list(account.shown)
        self.goes_on = False
        for act in account.acts:
            layings = act.layings if isinstance(act, Flipped) else (act.laying,)
            self._show_until(layings[0].t)
            sheet.catch_up(layings[0].t)
            if not in_play(sheet.position):
                # A card that was on its way as the last one landed means nothing, and nor does tidying up.
                late = layings[0].t > sheet.calls[-1].t + 0.7 and all(laying.whole for laying in layings)
                self.goes_on |= late and (isinstance(act, Flipped) or fits_its_pile(act.laying))
            elif isinstance(act, Flipped):
                self._flip(act)
            else:
                self._play(act)
        self._show_until(float("inf"))

    def _show_until(self, t: float) -> None:
        """Only a whole hand is a show. Part of one proves nothing, and may be a card on its way."""
        sheet = self._sheet
        while self._shown and self._shown[0].t < t:
            hand = self._shown.pop(0)
            move = Show(self._account.seats.whose(hand.reach).seat, hand.cards)
            held = sheet.position.hands[move.by]
            if len(held) == len(move.cards) and set(held) != set(move.cards) and in_play(sheet.position):
                ruling, after = sheet.judge(move)
                if not sheet.corrected(hand.t, 2 + move.by, move) and ruling.accepted:
                    sheet.enter(Call(hand.t, ruling, place=2 + move.by), after)

    def _flip(self, flipped: Flipped) -> None:
        sheet, t = self._sheet, max(laying.t for laying in flipped.layings)
        tops = tuple(card_of(laying) for laying in flipped.layings)
        cards = tuple(card for card in tops if isinstance(card, Card))
        if not cards:
            return  # both piles are out of sight, which says nothing
        self._tops = list(flipped.layings)
        self._spend(*flipped.layings)
        move = speed.Flip(cards) if len(cards) == 2 else with_tops(sheet.position, tops)
        if sheet.corrected(t, 0, move):
            if not sheet.position.started:
                sheet.position = adopt(sheet.position, (UNSEEN, UNSEEN))
            return
        ruling, after = sheet.let_pass(move)
        # A foul here rests on counting every card of the round, and one may have been missed unnoticed.
        doubt = None if ruling.accepted and flipped.in_full else Doubt.MISSED
        if not flipped.in_full:
            doubt, after = Doubt.MISSED if sheet.position.started else Doubt.JOINED, adopt(after, tops)
        sheet.enter(Call(t, ruling, Doubt.UNREAD if len(cards) == 1 else doubt), after)

    def _play(self, played: Played) -> None:
        sheet, laying, pile = self._sheet, played.laying, played.pile
        top = sheet.position.open_cards[pile]
        fits = speed.fits(card_of(laying), top)
        # A card that has lain on a pile never comes back to a hand, so it has only been uncovered.
        if (laying.card in self._spent and not fits) or is_no_move(laying, top, self._account.plays):
            if laying.taken_back:
                sheet.uphold((card_of(laying),), laying.t, pile)
            return
        if not (fits or laying.taken_back) and (bridge := find_bridge(laying, top)):
            self._count(bridge.t, card_of(bridge), pile, self._whose(bridge), None)
        by, entered = self._whose(laying), len(sheet.calls)
        move = speed.Play(by.seat, (card_of(laying),), pile)
        ruling, after = sheet.judge(move)
        if sheet.corrected(laying.t, pile, move, laying.taken_back):
            if any(call.ruling.accepted and not call.taken_back for call in sheet.calls[entered:]):
                self._tops[pile] = laying
        elif ruling.code in _MISFITS:
            self._misfit(played, move)
        elif laying.taken_back:
            sheet.uphold((card_of(laying),), laying.t, pile)
        else:
            # If it is thought to be elsewhere, a misreading is far likelier than a second copy.
            doubt = Doubt.UNREAD if laying.card is None else None if ruling.accepted else Doubt.MISREAD
            self._enter(played, ruling, after if ruling.accepted else sheet.let_pass(move)[1], by, doubt)

    def _whose(self, laying: Laying) -> Credit:
        """A card that was shown is known to be its holder's, whatever arm seemed to bring it."""
        hands = enumerate(self._sheet.position.hands)
        if holders := [seat for seat, hand in hands if laying.card and card_of(laying) in hand]:
            return Credit(holders[0], 1)
        return self._credits.get(laying) or self._account.seats.whose(laying.reach)

    def _misfit(self, played: Played, move: speed.Play) -> None:
        sheet, laying, by = self._sheet, played.laying, self._whose(played.laying)
        if laying.presumed_gone and self._now < (settled := laying.last_seen + RACE_SETTLED_S):
            sheet.review_by(settled + 0.01)  # it may yet show again, from under a foul
            return
        below = self._tops[played.pile]
        doubt = doubt_of_misfit(played, below, self._calls.get(below), self._account.plays)
        # One hand does not lay two cards at once, so unless it lost a race, one of them was not there.
        at_once = below and laying.t - below.t < AT_ONCE_S and self._whose(below).seat == by.seat
        if at_once and not (laying.taken_back and laying.whole and laying.free_s > 0.5):
            doubt = doubt or Doubt.MISREAD
        doubt = sheet.doubt_now(doubt, _MISFITS, move.cards, [laying.t], played.pile)
        if laying.taken_back if doubt else not (laying.let_go or laying.covered):
            return
        top = sheet.position.open_cards[played.pile]
        missed = doubt is Doubt.MISSED or (doubt and laying.whole and laying.hidden_s > UNSEEN_PLAY_S)
        if missed and cards_between(card_of(laying), top) == 1 and not played.half_flip:
            t, hider = laying.t - max(laying.hidden_s, 0.4) / 2, laying.hider or laying.reach
            self._count(t, UNSEEN, played.pile, self._account.seats.whose(hider), Doubt.UNREAD)
            if laying.second_reach and by.clarity < 1:  # it was slid in under the hand that hid the pile
                by = self._account.seats.whose(laying.second_reach)
                move = replace(move, by=by.seat)
        ruling, after = sheet.judge(move)
        if ruling.code in _MISFITS and not laying.taken_back and (doubt or self._played_on(laying)):
            ruling, after = sheet.judge(standing(move))
        self._enter(played, ruling, after, by, doubt)

    def _enter(
        self, played: Played, ruling: Ruling, after: speed.Position, by: Credit, doubt: Doubt | None
    ) -> None:
        laying = played.laying
        if doubt or ruling.accepted:
            self._tops[played.pile] = laying
        if ruling.code is Code.OK and not doubt:
            self._spend(laying)
        if doubt:
            after = adopt(after, put(after.open_cards, played.pile, card_of(laying)))
        self._calls[laying] = Call(laying.t, ruling, doubt, by.certain, laying.taken_back, played.pile)
        self._sheet.enter(self._calls[laying], after)

    def _spend(self, *layings: Laying) -> None:
        self._spent.update(each.card for each in layings if each.whole and each.well_read and each.left_lying)

    def _count(self, t: float, card: Card | Unseen, pile: int, by: Credit, doubt: Doubt | None) -> None:
        """Count the one card that would make the next play legal, unless it would end the game."""
        sheet, move = self._sheet, speed.Play(by.seat, (card,), pile)
        t = max(t, sheet.calls[-1].t)
        if sheet.position.left[by.seat] > 1 and not sheet.corrected(t, pile, move):
            ruling, after = sheet.judge(move)
            if ruling.accepted:
                sheet.enter(Call(t, ruling, doubt, by.certain, place=pile), after)

    def _played_on(self, foul: Laying) -> bool:
        if self._now - foul.t <= _STANDS_S:
            self._sheet.review_by(foul.t + _STANDS_S + 0.01)
            return foul.covered
        return foul.covered or any(played.laying.t > foul.t + 0.5 for played in self._account.plays)
