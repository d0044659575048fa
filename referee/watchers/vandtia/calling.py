"""Calls a game of Vändtia: puts what the watcher saw to the rules, and accuses only on clear evidence."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Final

from referee.calls import Call, Doubt
from referee.remarks import Remark, Topic
from referee.rules import (
    Code,
    Move,
    Rank,
    Ruling,
    Status,
    judge,
    parse_card,
    vandtia,
)
from referee.rules.vandtia import Pickup, Play, Position
from referee.sheet import Sheet, standing
from referee.table.heap import Clearing
from referee.table.laying import AT_ONCE_S
from referee.table.seats import Credit
from referee.watchers.vandtia import mending
from referee.watchers.vandtia.book import Book
from referee.watchers.vandtia.clearings import Clearings
from referee.watchers.vandtia.endings import end_by_last_card, goes_out_too_soon
from referee.watchers.vandtia.evidence import doubt_of, went_with_pile
from referee.watchers.vandtia.face_up import RowAct, call_row
from referee.watchers.vandtia.hands import Hands
from referee.watchers.vandtia.naming import is_blind, name_run, whose_run
from referee.watchers.vandtia.rows import FaceUp
from referee.watchers.vandtia.runs import Run
from referee.watchers.vandtia.unseen import enter_pickup, enter_twin, follows_unseen_pickup

Following = Run | Clearing | None

_OF_PLAYING: Final = (Code.TOO_LOW, Code.OUT_OF_TURN)
_OF_HOLDING: Final = (Code.NOT_HELD, Code.DUPLICATE_CARD, Code.WRONG_SOURCE)


@dataclass(frozen=True, slots=True)
class Account:
    at_pile: list[Run | Clearing]
    at_rows: list[RowAct]
    hands: Hands
    face_up: FaceUp
    joined: bool  # the game had begun before the camera saw it


def call_game(sheet: Sheet[Position], account: Account, now: float) -> Sheet[Position]:
    book = Book(sheet.copy(), account.joined, account.face_up)
    Caller(book, account, now)
    end_by_last_card(book)
    if book.position.status is Status.WON and len(book.position.players) - len(book.position.out) > 1:
        book.sheet.prompt = Remark(book.sheet.calls[-1].t, Topic.FOR_PLACES)
    return book.sheet


class Caller:
    def __init__(self, book: Book, account: Account, now: float) -> None:
        self._book, self._sheet, self._hands = book, book.sheet, account.hands
        self._clearings = Clearings(book, account.hands, now)
        self._explained: Following = None  # an act that was part of the one before it
        self._runs = [act for act in account.at_pile if isinstance(act, Run)]
        self._next_at_pile = {id(act): following for act, following in pairwise(account.at_pile)}
        acts: list[Run | Clearing | RowAct] = [*account.at_pile, *account.at_rows]
        for act in sorted(acts, key=lambda act: act.t):
            book.sheet.catch_up(act.t)
            following = self._next_at_pile.get(id(act))
            if act is self._explained or book.position.status is not Status.PLAYING:
                continue
            if isinstance(act, Run):
                self._run(act, following)
            elif isinstance(act, RowAct):
                call_row(act, book)
            elif self._was_put_back(act, following):
                self._explained = following
                book.lose_turn()  # unless it was picked up after all
            else:
                self._clearings.call(act)
        self._clearings.remind()

    def _was_put_back(self, clearing: Clearing, following: Following) -> bool:
        """Whether the pile was only lifted. Whoever picks it up may play its top again, but not at once."""
        lying = self._book.lying
        if not (isinstance(following, Run) and lying and following.top.card == lying[-1].card):
            return False
        return not clearing.sure or following.t < clearing.t + 1.5

    def _run(self, run: Run, following: Following) -> None:
        book, top = self._book, run.top
        snatched = all(laying.snatched for laying in run.layings)
        if run.taken_back and (snatched or run.layings[0].came_off_with_another or not run.cards):
            self._sheet.uphold(run.cards, run.t)
            return
        strays = [each.slipped_under and each.rank != top.rank for each in run.layings[:-1]]
        if strays and all(strays) and self._sheet.was_whistled(_OF_PLAYING, run.cards[-1:], [run.t]):
            run = replace(run, layings=(top,))  # what showed under a foul after the whistle is no part of it
        if run.from_row is not None and book.stock_is_thick and not run.taken_back:
            run = replace(run, from_row=None)  # it was swapped into the hand unnoticed
        self._clearings.played_on(run)
        if follows_unseen_pickup(run, book):
            enter_pickup(book, run)
        by = whose_run(run, following, book)
        if not run.cards:
            # On a pale table, the bare place may pass for a card that cannot be read.
            if not (isinstance(following, Run) and follows_unseen_pickup(following, book)):
                self._unread(run, by)
            return
        self._pass_for_the_banned(run, by)
        if is_blind(run, by.seat, book, self._hands):
            self._sheet.position = mending.down_to_blind(book.position, by.seat)
        move = name_run(run, by.seat, following, book, self._hands)
        if book.corrected(run.t, move, run):
            return
        ruling, after = self._sheet.judge(move)
        if goes_out_too_soon(ruling, run, by.seat, self._runs, book):
            self._sheet.position = mending.with_one_more(book.position, by.seat)
            ruling, after = self._sheet.judge(move)
        if ruling.code is Code.OUT_OF_TURN and not run.taken_back and self._twin_came_first(run, move):
            ruling, after = self._sheet.judge(move)
        if ruling.code in _OF_HOLDING and isinstance(move, Play):
            ruling = self._beyond_holding(move) or ruling
        goes_on = isinstance(following, Run) or (following is not None and run.cards[-1].rank is Rank.TEN)
        played_on = ruling.code is Code.MIXED_RANKS and goes_on and not run.taken_back
        played_on &= not self._sheet.was_whistled([ruling.code], run.cards, run.times)
        two_sources = ruling.code in _OF_HOLDING and run.from_row is not None
        if (played_on or two_sources) and top.t - run.layings[0].t > 0.3:
            # Two moves after all: two players', or the last card of a hand and an equal face-up card.
            last = replace(run, layings=(top,), unearthed=())
            self._run(replace(run, layings=run.layings[:-1], from_row=None), last)
            self._run(last, following)
        elif ruling.accepted and run.from_row is not None and book.position.players[by.seat].hand:
            # With two decks, a face-up card passes for its twin.
            self._refused(run, by, replace(ruling, code=Code.WRONG_SOURCE, events=()), following)
        elif not ruling.accepted or (book.joining and not run.taken_back):
            self._refused(run, by, ruling, following)
        elif run.taken_back:
            self._seemed_legal(run, by)
        elif not self._was_no_move(run, following):
            below, inserted = book.top, by.seat != book.position.turn
            book.enter(Call(run.t, ruling, player_known=by.certain), after, run, by.clarity)
            # An insertion does not show whose turn it is, and somebody may have taken theirs unseen.
            if inserted and below and self._hands.on_pile_since(below, run.layings[0].t - 0.4) - {by.seat}:
                book.lose_turn()

    def _seemed_legal(self, run: Run, by: Credit) -> None:
        """Cards that were left lying are taken back for a reason, such as another rank beside them."""
        top = run.top
        went_too = [parse_card(name) for name, t in top.beside.items() if abs(t - top.last_seen) < AT_ONCE_S]
        if len(went_too) == 1 and top.whole and top.well_read and top.free_s > 0.6 and not self._book.joining:
            ruling = self._sheet.judge(Play(by.seat, (*went_too, *run.cards)))[0]
            if ruling.code is Code.MIXED_RANKS:
                call = Call(run.t, ruling, player_known=by.certain, taken_back=True)
                self._book.enter(call, self._book.position, run, by.clarity)
                return
        self._sheet.uphold(run.cards, run.t)
        self._book.lose_turn()  # it may lie there still, under a card that cannot be read

    def _twin_came_first(self, run: Run, move: Move) -> bool:
        until = run.layings[0].t - 0.3
        return enter_twin(self._book, self._hands, until, lambda after: judge(after, move)[0].accepted)

    def _beyond_holding(self, play: Play) -> Ruling | None:
        """What else is wrong with a play. Who holds which card is only the referee's own bookkeeping."""
        mended = mending.with_cards(self._book.position, play)
        ruling, same_top = vandtia.judge(mended, play)[0], mended.tops == self._book.position.tops
        return ruling if same_top and ruling.code in _OF_PLAYING else None

    def _was_no_move(self, run: Run, following: Following) -> bool:
        """One suspect card, and the next is legal only without it."""
        if not (run.suspect and len(run.layings) == 1 and isinstance(following, Run) and following.cards):
            return False
        if run.from_row is not None or following.taken_back:
            return False
        after = self._sheet.judge(Play(run.by.seat, run.cards))[1]
        then = Play(following.by.seat, following.cards)
        return self._sheet.judge(then)[0].accepted and not vandtia.judge(after, then)[0].accepted

    def _refused(self, run: Run, by: Credit, ruling: Ruling, following: Following) -> None:
        book = self._book
        then = self._next_at_pile.get(id(following))
        went = isinstance(following, Clearing) and went_with_pile(
            ruling.code, run, by, following, then.by if isinstance(then, Run) else None, self._hands, book
        )
        taken_back = run.taken_back or went
        doubt = doubt_of(ruling, run, by, taken_back, book, self._hands)
        if isinstance(following, Clearing) and not went and self._may_be_chance(run, ruling):
            doubt = doubt or Doubt.MISSED
        released = run.taken_back or any(
            each.let_go or (each.left_lying and following) for each in run.layings
        )
        codes = _OF_PLAYING if ruling.code in _OF_PLAYING else [ruling.code]
        if doubt := self._sheet.doubt_now(doubt, codes, run.cards, run.times):
            if run.taken_back:
                self._sheet.uphold(run.cards, run.t)
            elif self._is_believed(run, ruling, following):
                self._doubted(run, by, ruling, doubt)
            else:
                book.lose_turn()
        elif not released or (following is None and self._may_be_chance(run, ruling)):
            return  # the players will show what it is
        elif taken_back or following is None:
            self._explained = following if went and run.layings[0].on is None else None
            call = Call(run.t, ruling, player_known=by.certain, taken_back=taken_back)
            book.enter(call, book.position, run, by.clarity)
        else:
            self._let_pass(run, by, ruling, None)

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
        book, move = self._book, ruling.move
        position, plain = book.position, run.top.whole and run.top.well_read and ruling.code in _OF_HOLDING
        # A card from the hand that was thought to lie in a row has been swapped unnoticed.
        swapped = ruling.code is Code.WRONG_SOURCE and book.stock_is_thick
        if (
            plain
            and isinstance(move, Play)
            and run.from_row is None
            and (swapped or not book.counts(by.seat))
        ):
            mended, after = vandtia.judge(mending.with_cards(position, move), move)
            if mended.accepted:
                book.enter(Call(run.t, mended, player_known=by.certain), after, run, by.clarity)
                return
        fits = position.turn == by.seat and position.pile.fits(run.cards[0].rank, position.options)
        if plain and fits and not book.counts(by.seat):
            self._let_pass(run, by, Ruling(Code.OK, move), None)
        else:
            self._let_pass(run, by, ruling, doubt)

    def _may_be_chance(self, run: Run, ruling: Ruling) -> bool:
        book = self._book
        one_low = ruling.code is Code.TOO_LOW and len(run.cards) == 1 and not run.taken_back
        allowed = book.position.options.chance != "off" and not book.stock_gone
        if not (one_low and allowed):
            return False
        return self._hands.near_stock(run.top) or self._hands.at_stock(run.by.seat, run.t - 1.5, run.t)

    def _let_pass(self, run: Run, by: Credit, ruling: Ruling, doubt: Doubt | None) -> None:
        if run.from_row is not None:
            self._sheet.position = mending.empty_handed(self._sheet.position, run.from_row)
        stood, after = self._sheet.let_pass(ruling.move)
        if ruling.code is not Code.OK:
            ruling = replace(ruling, move=standing(ruling.move), stands=True)
        self._book.enter(
            Call(run.t, replace(ruling, events=stood.events), doubt, by.certain), after, run, by.clarity
        )

    def _unread(self, run: Run, by: Credit) -> None:
        book = self._book
        if run.top.on and not book.position.pile.cards:
            return  # a burnt pile has been turned over where it lay
        after = mending.with_unread_card(book.position, by.seat)
        resync = mending.resync(after)
        if not book.corrected(run.t, resync, run):
            book.enter(Call(run.t, Ruling(Code.OK, resync), Doubt.UNREAD, by.certain), after, run, by.clarity)

    def _pass_for_the_banned(self, run: Run, by: Credit) -> None:
        """A player whose last card is banned may pass on an empty pile, with nothing to see (VT-18)."""
        sheet = self._sheet
        while (
            by.certain
            and (turn := sheet.position.turn) not in (None, by.seat)
            and not sheet.position.pile.cards
        ):
            assert turn is not None
            ruling, after = sheet.judge(Pickup(turn))
            if run.taken_back or not ruling.accepted or after.status is not Status.PLAYING:
                return
            sheet.enter(Call(run.t - 0.5, ruling), after)
