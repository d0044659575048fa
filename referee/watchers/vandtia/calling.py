"""Calls a game of Vändtia: puts each thing that the watcher saw to the rules, in order."""

from dataclasses import dataclass, replace
from itertools import pairwise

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
from referee.sheet import Sheet
from referee.table.heap import Clearing
from referee.table.laying import AT_ONCE_S
from referee.table.seats import Credit
from referee.watchers.vandtia import mending
from referee.watchers.vandtia.book import Book
from referee.watchers.vandtia.clearings import Clearings
from referee.watchers.vandtia.endings import end_by_last_card, goes_out_too_soon
from referee.watchers.vandtia.face_up import RowAct, call_row
from referee.watchers.vandtia.false_clearings import was_only_hidden, was_put_back
from referee.watchers.vandtia.hands import Hands
from referee.watchers.vandtia.naming import is_blind, name_run, whose_run
from referee.watchers.vandtia.refusals import OF_HOLDING, OF_PLAYING, Following, Refusals
from referee.watchers.vandtia.rows import FaceUp
from referee.watchers.vandtia.runs import Run
from referee.watchers.vandtia.unseen import enter_pickup, enter_twin, follows_unseen_pickup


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
        self._clearings, self._refusals = Clearings(book, account.hands, now), Refusals(book, account.hands)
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
            elif isinstance(following, Run) and was_put_back(act, following, book, self._hands):
                self._explained = following
                book.lose_turn()  # unless it was picked up after all
            elif isinstance(following, Run) and was_only_hidden(act, following, book, self._hands):
                book.lose_turn()
            else:
                self._clearings.call(act)
        self._clearings.remind()

    def _run(self, run: Run, following: Following) -> None:
        book, top = self._book, run.top
        snatched = all(laying.snatched for laying in run.layings)
        if run.taken_back and (snatched or run.layings[0].came_off_with_another or not run.cards):
            self._sheet.uphold(run.cards, run.t)
            return
        strays = [each.slipped_under and each.rank != top.rank for each in run.layings[:-1]]
        only_strays = bool(strays) and all(strays) and not run.went_together
        if only_strays and self._sheet.was_whistled(OF_PLAYING, run.cards[-1:], [run.t]):
            run = replace(run, layings=(top,))  # what showed under a foul after the whistle is no part of it
        if run.from_row is not None and book.stock_is_thick and not run.taken_back:
            run = replace(run, from_row=None)  # it was swapped into the hand unnoticed
        self._clearings.played_on(run)
        if follows_unseen_pickup(run, book) and not self._sheet.disputed(run.t, 0):
            enter_pickup(book, run)
        by = whose_run(run, following, book)
        if not run.cards:
            # On a pale table, the bare place may pass for a card that cannot be read.
            if not (isinstance(following, Run) and follows_unseen_pickup(following, book)):
                self._unread(run, by)
            return
        self._pass_for_the_banned(run, by)
        move = self._name(run, by, following)
        if book.corrected(run.t, move, run):
            return
        ruling, after = self._sheet.judge(move)
        if ruling.code is Code.OUT_OF_TURN and not run.taken_back and self._twin_came_first(run, move):
            ruling, after = self._sheet.judge(move)
        if ruling.code in OF_HOLDING and isinstance(move, Play):
            ruling = self._beyond_holding(move) or ruling
        goes_on = isinstance(following, Run) or (following is not None and run.cards[-1].rank is Rank.TEN)
        played_on = ruling.code is Code.MIXED_RANKS and goes_on and not run.taken_back
        played_on &= not self._sheet.was_whistled([ruling.code], run.cards, run.times)
        two_sources = ruling.code in OF_HOLDING and run.from_row is not None and not run.all_from_row
        two_sources = two_sources and len(run.cards) > 1 and self._are_two_plays(run, by)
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

    def _are_two_plays(self, run: Run, by: Credit) -> bool:
        """Whether the rules allow its last card as a play of its own, after the others."""
        first, after = self._sheet.judge(Play(by.seat, run.cards[:-1]))
        return first.accepted and judge(after, Play(by.seat, run.cards[-1:]))[0].accepted

    def _name(self, run: Run, by: Credit, following: Following) -> Move:
        """The move, with the count mended where the hands or the later play belie it."""
        book, sheet = self._book, self._sheet
        if is_blind(run, by.seat, book, self._hands) and not sheet.disputed(run.t, 0):
            sheet.position = mending.down_to_blind(book.position, by.seat)
        move = name_run(run, by.seat, following, book, self._hands)
        if goes_out_too_soon(move, run, by.seat, self._runs, book):
            sheet.position = mending.with_one_more(book.position, by.seat)
        return move

    def _refused(self, run: Run, by: Credit, ruling: Ruling, following: Following) -> None:
        if self._refusals.call(run, by, ruling, following, self._next_at_pile.get(id(following))):
            self._explained = following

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
        return ruling if same_top and ruling.code in OF_PLAYING else None

    def _was_no_move(self, run: Run, following: Following) -> bool:
        """One suspect card, and the next is legal only without it."""
        if not (run.suspect and len(run.layings) == 1 and isinstance(following, Run) and following.cards):
            return False
        if run.from_row is not None or following.taken_back:
            return False
        after = self._sheet.judge(Play(run.by.seat, run.cards))[1]
        then = Play(following.by.seat, following.cards)
        return self._sheet.judge(then)[0].accepted and not vandtia.judge(after, then)[0].accepted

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
