"""The score sheet of a game of Vändtia, with how far each part of its position can be trusted."""

from typing import Final

from referee.calls import Call
from referee.remarks import Remark, Topic
from referee.rules import EventKind, Move, Rank, Seat
from referee.rules.cards import known, ranks_in
from referee.rules.vandtia import Blind, Position
from referee.sheet import Sheet
from referee.table.laying import Laying
from referee.watchers.vandtia.rows import FaceUp
from referee.watchers.vandtia.runs import Run
from referee.watchers.vandtia.turn import everybody, may_be_next

_THICK: Final = 12


class Book:
    def __init__(self, sheet: Sheet[Position], joined: bool, face_up: FaceUp) -> None:
        self.sheet, self.face_up = sheet, face_up
        self.joining = joined  # the game had begun before the camera saw it, and nothing is entered yet
        self.sure_of_pile = not joined
        self.turns = everybody(sheet.position)  # who may be on turn
        self.stock_gone = False
        self.lying: list[Laying] = []  # the pile, as the position has it
        self.burnt: Run | None = None  # the run that burnt the pile, until that has been cleared
        self._miscounted: set[Seat] = set()
        self._had_gap = joined  # any number of cards may have been drawn unseen

    @property
    def position(self) -> Position:
        return self.sheet.position

    @property
    def top(self) -> Laying | None:
        return self.lying[-1] if self.lying else None

    @property
    def sure_of_turn(self) -> bool:
        return len(self.turns) == 1 or (self.position.turn is None and not self.joining)

    @property
    def in_stride(self) -> bool:
        """Whether the last few moves were all seen clearly, and were as they should be."""
        return not any(call.doubt or call.ruling.stands for call in self.sheet.calls[-2:])

    @property
    def sure_of_top(self) -> bool:
        """Whether the last move was seen clearly, and the players have not just ignored a foul."""
        calls = self.sheet.calls
        ignored = any(call.ruling.stands and not call.doubt for call in calls[-2:])
        return not (ignored or any(call.doubt for call in calls[-1:]))

    @property
    def flawless(self) -> bool:
        """Whether the count has never been in doubt. With two decks it always is."""
        return self.position.decks == 1 and self.counts() and not any(call.doubt for call in self.sheet.calls)

    @property
    def stock_is_thick(self) -> bool:
        """Whether there surely is a stock, however a card may seem to come from a row."""
        return not self._had_gap and len(self.position.stock) > _THICK

    def lies_alone(self, run: Run) -> bool:
        """Whether it came to the bare table. That may not have shown, between a sweeping arm and the next."""
        first = run.layings[0]
        swept = not self.position.pile.cards and all(each.last_seen < first.t - 0.5 for each in first.below)
        return first.on is None or swept

    def counts(self, seat: Seat | None = None) -> bool:
        """Whether a player, or every player, surely has the cards that the position says."""
        return not self._miscounted if seat is None else seat not in self._miscounted

    def lose_count(self) -> None:
        self._miscounted = set(range(len(self.position.players)))

    def lose_turn(self) -> None:
        self.turns = everybody(self.position)

    def remark(self, t: float, topic: Topic, seat: Seat | None = None) -> None:
        self.sheet.remarks.append(Remark(t, topic, seat))

    def corrected(self, t: float, move: Move, run: Run | None = None) -> bool:
        entered, before = len(self.sheet.calls), self.position
        if not self.sheet.corrected(t, 0, move, run is not None and run.taken_back):
            return False
        for call in self.sheet.calls[entered:]:
            self._learn(call, run, before, clarity=1)
        return True

    def enter(self, call: Call, after: Position, run: Run | None, clarity: float) -> None:
        """`clarity` is that of whose move it was."""
        before = self.position
        self.sheet.enter(call, after)
        self._learn(call, run, before, clarity)
        if run and self.burnt is run and run.cards[0].rank is not Rank.TEN:
            uppermost = (*run.cards, *before.pile.cards)[:4]
            if ranks_in(uppermost) != {run.cards[0].rank}:
                self.remark(run.t, Topic.BURIED_BURN)

    def _learn(self, call: Call, run: Run | None, before: Position, clarity: float) -> None:
        if call.taken_back and run and run.may_hide_one:
            self.lose_turn()
        if call.taken_back or not (call.ruling.accepted or call.doubt):
            return
        after, seat = self.position, getattr(call.ruling.move, "by", None)
        emptied = not after.pile.cards
        picked_up = any(event.kind is EventKind.PICKUP for event in call.ruling.events)
        self.joining = False
        self._had_gap |= bool(run and run.top.found)
        self.burnt = run if run and run.cards and emptied and not picked_up else None
        if call.doubt:
            self.lose_count()
        if (
            seat is not None
            and len(after.players[seat].up) < len(before.players[seat].up)
            and not self.stock_is_thick
        ):
            self.stock_gone = True  # a face-up card is played only when the hand and the stock are gone
            self._miscounted.discard(seat)
        may_have_burnt = picked_up and self._may_have_burnt(before, run)
        if seat is not None and may_have_burnt:
            self._miscounted.add(seat)
        self.lying = [] if emptied else [*self.lying, *(run.layings if run else ())]
        self.sure_of_pile = emptied or (self.sure_of_pile and not call.doubt)
        self.turns = may_be_next(call, run, before, after, self.turns, clarity)
        # A blind card that was its player's last may have been barred, and gone home with the pile.
        may_be_barred = after.options.finish_ban and isinstance(call.ruling.move, Blind) and not self.flawless
        if may_have_burnt or may_be_barred:
            self.lose_turn()

    def _may_have_burnt(self, before: Position, run: Run | None) -> bool:
        """Whether a pile that seemed to be picked up may have been burnt, by cards that were missed."""
        taken = [card.rank for card in known((*(run.cards if run else ()), *before.pile.cards))]
        one_more_would_burn = bool(taken) and taken.count(taken[0]) > 2
        return one_more_would_burn or not self.sure_of_pile or bool(run and run.may_hide_one)
