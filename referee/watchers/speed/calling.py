"""Calls a round of Speed: puts what the watcher saw to the rules, and accuses only on clear evidence."""

from dataclasses import replace
from typing import Final

from referee.calls import Call, Doubt
from referee.rules import UNSEEN, Card, Code, Ruling, Show, speed
from referee.rules.seats import put
from referee.sheet import Sheet, standing
from referee.table.laying import Laying, card_of
from referee.table.seats import Credit
from referee.watchers.speed.account import Account
from referee.watchers.speed.credits import credit
from referee.watchers.speed.evidence import cards_between, doubt_of_misfit, is_no_move
from referee.watchers.speed.flips import Flipped, Played, fits_its_pile
from referee.watchers.speed.mending import adopt, in_play, with_tops

# A foul that lies this long while play goes on elsewhere is being ignored.
_STANDS_S: Final = 4.0
_RECOUNTS: Final = 4
_MISFITS: Final = (Code.NOT_ADJACENT, Code.TOO_LATE)

SpeedSheet = Sheet[speed.Position]


def call_round(sheet: SpeedSheet, account: Account, now: float) -> SpeedSheet:
    """If the players go on after a win by counting, a doubtful card was the other's, or was never played."""
    credits = credit(account.plays, account.seats)
    guesses = [laying for laying, by in credits.items() if not by.certain and not laying.taken_back]
    guesses.sort(key=lambda laying: credits[laying].clarity)
    if account.waiting:
        sheet.review_by(now + 0.05)
    for _ in range(_RECOUNTS):
        called = sheet.copy()
        if not _Caller(called, account, credits, now).goes_on or 0 not in called.position.left:
            break
        winner, position = called.position.left.index(0), sheet.position
        if guess := next((laying for laying in guesses if credits[laying].seat == winner), None):
            guesses.remove(guess)
            credits[guess] = credits[guess].other()
        elif any(call.doubt for call in called.calls):
            stocks = put(position.stocks, winner, (*position.stocks[winner], UNSEEN))
            sheet.position = replace(position, stocks=stocks)
        else:
            break
    return called


class _Caller:
    def __init__(
        self, sheet: SpeedSheet, account: Account, credits: dict[Laying, Credit], now: float
    ) -> None:
        self._sheet, self._account, self._credits, self._now = sheet, account, credits, now
        self._tops: list[Laying | None] = [None, None]  # as the position has them
        self._calls: dict[Laying | None, Call] = {}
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
        if is_no_move(laying, sheet.position.open_cards[pile], self._account.plays):
            return
        by, entered = self._credits[laying], len(sheet.calls)
        move = speed.Play(by.seat, (card_of(laying),), pile)
        ruling, after = sheet.judge(move)
        if sheet.corrected(laying.t, pile, move, laying.taken_back):
            if any(call.ruling.accepted and not call.taken_back for call in sheet.calls[entered:]):
                self._tops[pile] = laying
        elif ruling.code in _MISFITS:
            self._misfit(played, move)
        elif not laying.taken_back:
            # If it is thought to be elsewhere, a misreading is far likelier than a second copy.
            doubt = Doubt.UNREAD if laying.card is None else None if ruling.accepted else Doubt.MISREAD
            self._enter(played, ruling, after if ruling.accepted else sheet.let_pass(move)[1], by, doubt)

    def _misfit(self, played: Played, move: speed.Play) -> None:
        sheet, laying, by = self._sheet, played.laying, self._credits[played.laying]
        doubt = doubt_of_misfit(played, self._tops[played.pile], self._calls.get(self._tops[played.pile]))
        if laying.taken_back if doubt else not (laying.left_lying or laying.covered):
            return
        top = sheet.position.open_cards[played.pile]
        if doubt is Doubt.MISSED and cards_between(card_of(laying), top) == 1 and not played.half_flip:
            self._count_unseen(played)
            if laying.second_reach:  # the card was slid in under the hand that hid the pile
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
        if doubt:
            after = adopt(after, put(after.open_cards, played.pile, card_of(laying)))
        self._calls[laying] = Call(laying.t, ruling, doubt, by.certain, laying.taken_back, played.pile)
        self._sheet.enter(self._calls[laying], after)

    def _count_unseen(self, played: Played) -> None:
        """Count the one card that would make this play legal, unless it would end the game."""
        sheet, laying = self._sheet, played.laying
        by = self._account.seats.whose(laying.hider or laying.reach)
        t = max(laying.t - max(laying.hidden_s, 0.4) / 2, sheet.calls[-1].t)
        move = speed.Play(by.seat, (UNSEEN,), played.pile)
        if sheet.position.left[by.seat] > 1 and not sheet.corrected(t, played.pile, move):
            ruling, after = sheet.judge(move)
            sheet.enter(Call(t, ruling, Doubt.UNREAD, by.certain, place=played.pile), after)

    def _played_on(self, foul: Laying) -> bool:
        if self._now - foul.t <= _STANDS_S:
            self._sheet.review_by(foul.t + _STANDS_S + 0.01)
            return foul.covered
        return foul.covered or any(played.laying.t > foul.t + 0.5 for played in self._account.plays)
