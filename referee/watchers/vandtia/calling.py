"""Calls a game of Vändtia: puts what the watcher saw to the rules, and accuses only on clear evidence."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Final

from referee.calls import Call, Doubt
from referee.remarks import Remark, Topic
from referee.rules import UNSEEN, Code, EventKind, Move, Rank, Ruling, Status, vandtia
from referee.rules.cards import ranks_in
from referee.rules.seats import put
from referee.rules.vandtia import Blind, Chance, Pickup, Play, Position
from referee.sheet import Sheet, standing
from referee.table.heap import Clearing
from referee.table.laying import Laying
from referee.table.seats import Credit, Seats, guess
from referee.watchers.vandtia import mending
from referee.watchers.vandtia.evidence import Knowledge, whose_run
from referee.watchers.vandtia.face_up import RowAct
from referee.watchers.vandtia.hands import Hands
from referee.watchers.vandtia.runs import Run, landed

Act = Run | Clearing | RowAct

_RECOUNTS: Final = 4
_SNATCHED_S: Final = 0.25
_SWEEP_WITHIN_S: Final = 6.0


@dataclass(frozen=True, slots=True)
class Account:
    acts: list[Act]
    seats: Seats
    hands: Hands
    joined: bool  # the game had begun before the camera saw it


def call_game(sheet: Sheet[Position], account: Account, now: float) -> Sheet[Position]:
    """If the winner by counting goes on playing, a card was counted that they never played."""
    for _ in range(_RECOUNTS):
        called = sheet.copy()
        caller, winner = _Caller(called, account, now), called.position.winner
        players = {run.by.seat for run in caller.after_the_end if run.by.certain}
        if winner is None or winner not in players or len(players) < 2 or caller.known.counts(winner):
            break
        own = sheet.position.players[winner]
        more = put(sheet.position.players, winner, replace(own, down=(*own.down, UNSEEN)))
        sheet.position = replace(sheet.position, players=more)
    position = called.position
    if position.status is Status.WON and len(position.players) - len(position.out) > 1:
        called.prompt = Remark(called.calls[-1].t, Topic.FOR_PLACES)
    return called


class _Caller:
    def __init__(self, sheet: Sheet[Position], account: Account, now: float) -> None:
        self._sheet, self._seats, self._hands = sheet, account.seats, account.hands
        self.known = Knowledge(set(), turn=not account.joined, pile=not account.joined)
        self._joining = account.joined
        self._burnt: Run | None = None  # the run that burnt the pile, until that has been cleared
        self._put_aside = 0  # how many burnt piles were seen to be
        self._skipped: set[int] = set()
        self.after_the_end: list[Run] = []
        on_pile = [act for act in account.acts if not isinstance(act, RowAct)]
        following = {id(act): after for act, after in pairwise(on_pile)}
        for act in account.acts:
            sheet.catch_up(act.t)
            if id(act) in self._skipped:
                continue
            if sheet.position.status is not Status.PLAYING:
                self.after_the_end += [act] if isinstance(act, Run) and act.top.whole else []
            elif isinstance(act, Run):
                self._run(act, following.get(id(act)))
            elif isinstance(act, Clearing):
                self._clearing(act, following.get(id(act)))
            else:
                self._row(act)
        if self._burnt and sheet.position.status is Status.PLAYING:
            due = self._burnt.t + _SWEEP_WITHIN_S
            if now < due:
                sheet.review_by(due)
            elif self._burnt.top.last_seen > due - 0.5:
                sheet.prompt = Remark(due, Topic.NOT_SWEPT)

    def _run(self, run: Run, following: Act | None) -> None:
        sheet, top = self._sheet, run.top
        below = run.layings[0].on
        if run.taken_back and (top.free_s < _SNATCHED_S or (below and below.taken_back) or not run.cards):
            return
        if self._burnt and not run.taken_back:
            self._played_on_burnt(self._burnt, run)
        by = whose_run(run, sheet.position, self.known)
        if isinstance(following, Clearing) and self._is_tried(run) and sheet.position.turn is not None:
            by = by if by.clarity > 0.8 or not self.known.turn else Credit(sheet.position.turn, 0.5)
        if not run.cards:
            self._unread(run, by)
            return
        self._pass_for_the_banned(run, by)
        move = self._name(run, by, following)
        entered, before = len(sheet.calls), sheet.position
        if sheet.corrected(run.t, 0, move, run.taken_back):
            for call in sheet.calls[entered:]:
                self._note(call, run, before)
            return
        ruling, after = sheet.judge(move)
        if ruling.code in (Code.WRONG_SOURCE, Code.NOT_HELD) and top.t - run.layings[0].t > 0.5:
            # The last card of the hand, and then an equal face-up card, are two moves.
            self._run(replace(run, layings=run.layings[:-1]), replace(run, layings=(top,)))
            self._run(replace(run, layings=(top,)), following)
        elif ruling.accepted and not run.taken_back and not self._joining:
            if top.released or len(run.layings) > 1 or not self._was_feint(run, following):
                self._enter(Call(run.t, ruling, player_known=by.certain), after, run)
        elif not ruling.accepted or not run.taken_back:
            self._refused(run, by, ruling, following)

    def _is_tried(self, run: Run) -> bool:
        """Whether it is one card that does not fit, as a chance or a blind card may be."""
        position = self._sheet.position
        return len(run.cards) == 1 and not position.pile.fits(run.cards[0].rank, position.options)

    def _was_feint(self, run: Run, following: Act | None) -> bool:
        """Never seen free of a hand, and the next card is legal only without it."""
        if not (isinstance(following, Run) and following.cards):
            return False
        after = self._sheet.judge(Play(run.by.seat, run.cards))[1]
        then = Play(following.by.seat, following.cards)
        return self._sheet.judge(then)[0].accepted and not vandtia.judge(after, then)[0].accepted

    def _name(self, run: Run, by: Credit, following: Act | None) -> Move:
        """A card is a play, unless it came from the stock or from under the face-up cards."""
        position, cards = self._sheet.position, run.cards
        own = position.players[by.seat]
        if len(cards) > 1 or cards[0] in own.hand or cards[0] in own.up:
            return Play(by.seat, cards)
        if not own.up and own.down and UNSEEN not in own.hand and not position.stock:
            return Blind(by.seat, cards)
        in_turn = position.turn == by.seat or not self.known.turn
        if not (in_turn and position.stock and position.pile.cards) or run.taken_back:
            return Play(by.seat, cards)
        if position.pile.fits(cards[0].rank, position.options):
            tried = self._hands.came_from_stock(by.seat, run.top)
        else:
            tried = isinstance(following, Clearing) or (
                self._hands.paused(by.seat, run.top) and not isinstance(following, Run)
            )
        return Chance(by.seat, cards) if tried and position.options.chance != "off" else Play(by.seat, cards)

    def _refused(self, run: Run, by: Credit, ruling: Ruling, following: Act | None) -> None:
        sheet, move, top = self._sheet, ruling.move, run.top
        # A card that is taken back from a bare table, or with the whole pile, leaves a clearing.
        cleared = following if isinstance(following, Clearing) else None
        taker = self._seats.whose(cleared.taker) if cleared else None
        if run.layings[0].on is None:
            plain = by.clarity >= 0.6 and self.known.turn and run.cards[0].rank is not Rank.TEN
            withdrawn = bool(taker and (taker.seat == by.seat or not taker.certain))
            withdrawn &= plain or ruling.code is not Code.OUT_OF_TURN
        else:
            withdrawn = bool(taker and taker.seat == by.seat and ruling.code is Code.TOO_LOW)
            withdrawn &= self.known.counts(by.seat)
        taken_back = run.taken_back or withdrawn
        doubt = (
            Doubt.JOINED if self._joining else self.known.doubt(ruling, run, by, sheet.position, taken_back)
        )
        if doubt is None and ruling.code is Code.TOO_LOW and following is None and not taken_back:
            may_be_tried = sheet.position.stock and sheet.position.options.chance != "off"
            if may_be_tried and len(run.cards) == 1 and self._hands.near_stock(top):
                return  # the players will show whether it was a chance card
        if doubt is None:
            if not (top.left_lying or top.covered):
                return
            if taken_back or following is None:
                if cleared and run.layings[0].on is None:
                    self._skipped.add(id(cleared))
                call = Call(run.t, ruling, player_known=by.certain, taken_back=taken_back)
                self._enter(call, sheet.position, run)
            else:
                stood, after = sheet.let_pass(move)
                self._enter(Call(run.t, replace(stood, stands=True), player_known=by.certain), after, run)
        elif not run.taken_back and (top.released or top.whole):
            stood, after = sheet.let_pass(move)
            if after.pile.cards or not sheet.position.pile.cards or stood.accepted:
                stood = replace(stood, move=standing(move))
            self._joining = False
            self._enter(Call(run.t, stood, doubt, by.certain), after, run)

    def _unread(self, run: Run, by: Credit) -> None:
        sheet = self._sheet
        if self._burnt or (run.top.on and not sheet.position.pile.cards):
            return  # the pile has been turned over where it lay
        after = mending.with_unread_card(sheet.position, by.seat)
        resync = mending.resync(after)
        if not sheet.corrected(run.t, 0, resync):
            self._enter(Call(run.t, Ruling(Code.OK, resync), Doubt.UNREAD, by.certain), after, run)

    def _pass_for_the_banned(self, run: Run, by: Credit) -> None:
        """A player whose last card is banned may pass on an empty pile, with nothing to see (VT-18)."""
        sheet = self._sheet
        while by.certain and sheet.position.turn not in (None, by.seat) and not sheet.position.pile.cards:
            assert sheet.position.turn is not None
            ruling, after = sheet.judge(Pickup(sheet.position.turn))
            if run.taken_back or not ruling.accepted or after.status is not Status.PLAYING:
                return
            sheet.enter(Call(run.t - 0.5, ruling), after)

    def _played_on_burnt(self, burnt: Run, run: Run) -> None:
        """The players may not agree that it burnt."""
        if burnt.top.last_seen > landed(run.layings[0]) - 0.6 and run.cards:
            self._sheet.remarks.append(Remark(run.t, Topic.NOT_SWEPT))
            self.known.turn = False
            self.known.lose_count(self._sheet.position)
        self._burnt = None if run.cards else burnt

    def _clearing(self, clearing: Clearing, following: Act | None) -> None:
        sheet, position, taker = self._sheet, self._sheet.position, self._seats.whose(clearing.taker)
        burnt, self._burnt = self._burnt, None
        aside = self._hands.put_aside(taker.seat, clearing)
        if burnt:
            self._put_aside += aside
            sheet.review_by(clearing.t + 1.3) if following is None and not aside else None
            if not aside and self._put_aside and taker.certain and taker.seat != position.turn and following:
                sheet.remarks.append(Remark(clearing.t, Topic.TOOK_BURNT, taker.seat))
        if not position.pile.cards or position.turn is None:
            return
        if isinstance(following, Run) and following.cards[-1:] == position.pile.cards[:1]:
            self._skipped.add(id(following))  # the pile was lifted, and put back
            return
        last = next((c.ruling.move for c in reversed(sheet.calls) if c.ruling.accepted), None)
        if taker.certain and taker.seat != position.turn and taker.seat == getattr(last, "by", None):
            if aside and self.known.pile:
                sheet.remarks.append(Remark(clearing.t, Topic.SWEPT_UNBURNT))
            sheet.position = mending.swept(position, taker.seat)
            self.known.turn, self.known.pile, self.known.lying = False, True, []
            return
        by = taker if taker.certain and (taker.clarity > 0.6 or not self.known.turn) else guess(position.turn)
        tried = (
            self._hands.at_stock(by.seat, clearing.t - 2, clearing.t - 0.5)
            or position.options.chance == "required"
        )
        tried = tried and bool(position.stock) and position.options.chance != "off"
        move = Chance(by.seat, (UNSEEN,)) if tried else Pickup(by.seat)
        if not sheet.corrected(clearing.t, 0, move):
            ruling, after = sheet.let_pass(move)
            known = clearing.sure and (by.certain or by.seat == taker.seat)
            self._enter(
                Call(clearing.t, ruling, None if ruling.accepted else Doubt.MISSED, known), after, None
            )

    def _row(self, act: RowAct) -> None:
        sheet, move, place = self._sheet, act.move, 1 + act.owner
        own = sheet.position.players[act.owner]
        if sheet.position.turn is not None and isinstance(move, vandtia.Swap) and not sheet.position.stock:
            return  # a blind card, turned where it lay
        if isinstance(move, vandtia.Swap) and self._undoes(move):
            return
        if all(card in own.up for card in move.cards) or sheet.corrected(act.t, place, move):
            return
        ruling, after = sheet.judge(move)
        taken_back = act.stay.left is not None and act.stay.left < act.t + 6
        if ruling.accepted:
            sheet.enter(Call(act.t, ruling, player_known=act.sure, place=place), after)
        elif act.sure and act.stay.laying.well_read and ruling.code in _ROW_FOULS and not self._joining:
            sheet.enter(Call(act.t, ruling, taken_back=taken_back, place=place), after)
        elif act.stay.laying.whole and not taken_back:
            sheet.enter(Call(act.t, ruling, Doubt.MISREAD, act.sure, place=place), sheet.let_pass(move)[1])
            self.known.lose_count(sheet.position)

    def _undoes(self, swap: vandtia.Swap) -> bool:
        back = vandtia.Swap(swap.by, swap.taken, swap.cards)
        return any(call.ruling.move == back and not call.ruling.accepted for call in self._sheet.calls[-4:])

    def _enter(self, call: Call, after: Position, run: Run | None) -> None:
        before = self._sheet.position
        self._sheet.enter(call, after)
        self._note(call, run, before)
        if run and self._burnt is run and run.cards[0].rank is not Rank.TEN:
            laid = (*run.cards, *before.pile.cards)[:4]
            if ranks_in(laid) != {run.cards[0].rank}:
                self._sheet.remarks.append(Remark(run.t, Topic.BURIED_BURN))

    def _note(self, call: Call, run: Run | None, before: Position) -> None:
        if call.taken_back or not (call.ruling.accepted or call.doubt):
            return
        position = self._sheet.position
        picked_up = any(event.kind is EventKind.PICKUP for event in call.ruling.events)
        self._burnt = run if run and run.cards and not position.pile.cards and not picked_up else None
        laid: list[Laying] = list(run.layings) if run else []
        self.known.learn(call, laid, before, position)


_ROW_FOULS: Final = (Code.NO_MATCH, Code.MUST_STACK, Code.OPTION_OFF, Code.WRONG_PHASE, Code.MIXED_RANKS)
