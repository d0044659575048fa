"""Calls cards that the rules refuse: as a foul, as a doubt, or as no move at all."""

from dataclasses import replace
from typing import Final

from referee.calls import Call, Doubt
from referee.rules import Code, Ruling, vandtia
from referee.rules.vandtia import Play
from referee.sheet import standing
from referee.table.heap import Clearing
from referee.table.seats import Credit
from referee.watchers.vandtia import mending
from referee.watchers.vandtia.book import Book
from referee.watchers.vandtia.evidence import doubt_of, went_with_pile
from referee.watchers.vandtia.hands import Hands
from referee.watchers.vandtia.runs import Run

Following = Run | Clearing | None

OF_PLAYING: Final = (Code.TOO_LOW, Code.OUT_OF_TURN)
OF_HOLDING: Final = (Code.NOT_HELD, Code.DUPLICATE_CARD, Code.WRONG_SOURCE)


class Refusals:
    def __init__(self, book: Book, hands: Hands) -> None:
        self._book, self._sheet, self._hands = book, book.sheet, hands

    def call(self, run: Run, by: Credit, ruling: Ruling, following: Following, then: Following) -> bool:
        """`following` and `then` are the next two acts. Returns whether the first only took these back."""
        book = self._book
        went = isinstance(following, Clearing) and went_with_pile(
            ruling.code, run, by, following, then.by if isinstance(then, Run) else None, self._hands, book
        )
        taken_back = run.taken_back or went
        covered_by = following if isinstance(following, Run) else None
        doubt = doubt_of(ruling, run, by, taken_back, covered_by, book, self._hands)
        if isinstance(following, Clearing) and not went and self._may_be_chance(run, ruling):
            doubt = doubt or Doubt.MISSED
        released = run.taken_back or any(
            each.let_go or (each.left_lying and following) for each in run.layings
        )
        codes = OF_PLAYING if ruling.code in OF_PLAYING else [ruling.code]
        if doubt := self._sheet.doubt_now(doubt, codes, run.cards, run.times):
            if run.taken_back:
                self._sheet.uphold(run.cards, run.t)
            elif self._is_believed(run, ruling, following):
                self._doubted(run, by, ruling, doubt)
            else:
                book.lose_turn()
        elif not released or (following is None and self._may_be_chance(run, ruling)):
            return False  # the players will show what it is
        elif taken_back or following is None:
            call = Call(run.t, ruling, player_known=by.certain, taken_back=taken_back)
            book.enter(call, book.position, run, by.clarity)
            return went and book.lies_alone(run)
        else:
            self._let_pass(run, by, ruling, None)
        return False

    def _is_believed(self, run: Run, ruling: Ruling, following: Following) -> bool:
        """Whether cards that the rules refuse were really laid, and were not a feint or a misread corner."""
        top = run.top
        if isinstance(following, Run) and not top.released:
            return False
        if top.whole:
            return True
        elsewhere = ruling.code is Code.DUPLICATE_CARD and self._book.counts() and top.confidence < 0.98
        lone = len(run.layings) == 1 and run.from_row is None
        if lone and isinstance(following, Run) and following.cards and following.by.certain:
            elsewhere |= self._sheet.judge(Play(following.by.seat, following.cards))[0].accepted
        return top.released and not elsewhere and not (lone and top.under)

    def _doubted(self, run: Run, by: Credit, ruling: Ruling, doubt: Doubt) -> None:
        """Once the count is lost, what a player should be holding says nothing against a plain move."""
        book, move, position = self._book, ruling.move, self._book.position
        plain = run.top.whole and run.top.well_read and ruling.code in OF_HOLDING
        miscounted = plain and not book.counts(by.seat)
        # A card from the hand that was thought to lie in a row has been swapped unnoticed.
        swapped = plain and ruling.code is Code.WRONG_SOURCE and book.stock_is_thick
        if (miscounted or swapped) and isinstance(move, Play) and run.from_row is None:
            mended, after = vandtia.judge(mending.with_cards(position, move), move)
            if mended.accepted:
                book.enter(Call(run.t, mended, player_known=by.certain), after, run, by.clarity)
                return
        # A card that was laid off may have been hidden ever since by the one laid with it.
        hidden = plain and run.from_row == by.seat and len(run.cards) > 1
        if (
            (miscounted or hidden)
            and position.turn == by.seat
            and position.pile.fits(run.cards[0].rank, position.options)
        ):
            self._let_pass(run, by, Ruling(Code.OK, move), None)
        else:
            self._let_pass(run, by, ruling, doubt)

    def _may_be_chance(self, run: Run, ruling: Ruling) -> bool:
        book = self._book
        one_low = ruling.code is Code.TOO_LOW and len(run.cards) == 1 and not run.taken_back
        allowed = book.position.options.chance != "off" and not book.stock_gone
        if not (one_low and allowed):
            return False
        hands, top = self._hands, run.top
        return hands.near_stock(top) or hands.lingered(top) or hands.at_stock(run.by.seat, run.t - 1.5, run.t)

    def _let_pass(self, run: Run, by: Credit, ruling: Ruling, doubt: Doubt | None) -> None:
        if run.from_row is not None:
            self._sheet.position = mending.empty_handed(self._sheet.position, run.from_row)
        stood, after = self._sheet.let_pass(ruling.move)
        if ruling.code is not Code.OK:
            ruling = replace(ruling, move=standing(ruling.move), stands=True)
        self._book.enter(
            Call(run.t, replace(ruling, events=stood.events), doubt, by.certain), after, run, by.clarity
        )
