"""How much the referee can trust its own account of a game of Vändtia, and so whether it may accuse."""

from dataclasses import dataclass, field
from typing import Final

from referee.calls import Call, Doubt
from referee.rules import Code, EventKind, Ruling, Seat
from referee.rules.cards import known, ranks_in
from referee.rules.vandtia import Position
from referee.table.laying import Laying, card_of
from referee.table.seats import Credit, guess
from referee.watchers.vandtia.runs import Run

# How clear an arm must be to outweigh whose turn it is, and to have the whistle blown for that.
_PLAIN: Final = 0.45
_BEYOND_DOUBT: Final = 0.7
_BY_SIGHT: Final = (Code.TOO_LOW, Code.OUT_OF_TURN, Code.MIXED_RANKS)
_BY_COUNTING: Final = (Code.BANNED_FINISH, Code.WRONG_OPENER, Code.CAN_PLAY)


@dataclass(slots=True)
class Knowledge:
    miscounted: set[Seat]  # who may have other cards, or more or fewer, than the position says
    turn: bool
    pile: bool  # every card in it
    stock_gone: bool = False
    lying: list[Laying] = field(default_factory=list)  # the pile, as the position has it

    def counts(self, seat: Seat) -> bool:
        return seat not in self.miscounted

    def lose_count(self, position: Position) -> None:
        self.miscounted = set(range(len(position.players)))

    def learn(self, call: Call, layings: list[Laying], before: Position, after: Position) -> None:
        kinds, seat = {event.kind for event in call.ruling.events}, getattr(call.ruling.move, "by", None)
        if call.doubt:
            self.lose_count(after)
        if seat is not None and len(after.players[seat].up) < len(before.players[seat].up):
            self.stock_gone = True  # a face-up card is played only when the hand and the stock are gone
            self.miscounted.discard(seat)
        if seat is not None and EventKind.PICKUP in kinds and not self.pile:
            self.miscounted.add(seat)
        self.lying = [*self.lying, *layings] if after.pile.cards else []
        self.pile = (self.pile and not call.doubt) or not after.pile.cards
        self.turn = call.player_known and not call.doubt and (self.turn or EventKind.INSERT not in kinds)

    def doubt(
        self, ruling: Ruling, run: Run, by: Credit, position: Position, taken_back: bool
    ) -> Doubt | None:
        """Why a move that the rules refuse may be no foul."""
        code, first = ruling.code, run.layings[0]
        if not run.top.well_read or run.top.reach is None:
            return Doubt.MISREAD
        if code is Code.MIXED_RANKS:
            return (
                None
                if taken_back and all(laying.confidence > 0.95 for laying in run.layings)
                else Doubt.MISREAD
            )
        if code is Code.WRONG_SOURCE and taken_back and self.counts(by.seat):
            return None
        if code in _BY_COUNTING:
            return (
                None
                if taken_back or (self.counts(by.seat) and by.certain and code is not Code.WRONG_OPENER)
                else Doubt.MISSED
            )
        if code not in _BY_SIGHT:
            return Doubt.MISSED if code is Code.WRONG_SOURCE else Doubt.MISREAD
        if taken_back:  # the players agree
            return None
        top = self.lying[-1] if self.lying else None
        if run.may_hide_one or (top and (first.on is not top or top.found or top.stray_corners)):
            return Doubt.MISSED
        if code is Code.OUT_OF_TURN:
            skips_one_out = position.options.play_on and bool(self.miscounted)
            sure = (
                self.turn
                and by.clarity > _BEYOND_DOUBT
                and not skips_one_out
                and (top is None or top.well_read)
            )
            return None if sure else Doubt.PLAYER
        return self._doubt_of_low_card(run, by, position)

    def _doubt_of_low_card(self, run: Run, by: Credit, position: Position) -> Doubt | None:
        options, own, card = position.options, position.players[by.seat], run.cards[0]
        deciding = [
            laying for laying in self.lying if options.transparent_rank not in ranks_in((card_of(laying),))
        ]
        if not (deciding and deciding[-1].well_read):
            return Doubt.MISREAD
        maybe_fourth = not self.pile and sum(c.rank is card.rank for c in known(position.pile.cards)) >= 2
        maybe_blind = not own.up and card not in own.hand and not self.counts(by.seat)
        maybe_chance = (
            not (position.stock or self.stock_gone)
            and bool(self.miscounted)
            and card not in own.hand + own.up
        )
        return Doubt.MISSED if maybe_fourth or maybe_blind or maybe_chance else None


def whose_run(run: Run, position: Position, knowledge: Knowledge) -> Credit:
    """The player whose arm brought the cards, unless that is unclear and the cards or the turn say more."""
    by, turn = run.by, position.turn
    owners = [seat for seat, own in enumerate(position.players) if set(run.cards) & {*own.up}]
    holders = [seat for seat, own in enumerate(position.players) if set(run.cards) & {*own.hand}]
    if by.certain and by.seat in owners + holders:
        return Credit(by.seat, 1)
    if (
        len(owners) == 1
        and (not position.players[owners[0]].hand or by.clarity < _PLAIN)
        and not position.stock
    ):
        return Credit(owners[0], 1)
    if len(holders) == 1 and not knowledge.miscounted and by.clarity < 0.7:
        return Credit(holders[0], 1 if holders[0] == turn else _PLAIN)
    if turn is None or (by.seat not in position.out and (by.clarity > _PLAIN or run.taken_back)):
        return by
    if by.seat == turn:
        return Credit(turn, max(by.clarity, _PLAIN * knowledge.turn))
    inserts = position.options.insert and bool(ranks_in(run.cards) & ranks_in(position.pile.cards[:1]))
    return (
        by
        if by.seat not in position.out and (inserts or (by.certain and not knowledge.turn))
        else guess(turn)
    )
