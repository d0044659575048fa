"""Groups the cards that came to the pile into the runs that one player laid as one move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

from referee.rules import Card, Cards, Rank, Seat
from referee.table.heap import AT_ONCE_S, Clearing, Heap, lies_alongside
from referee.table.laying import UNSEEN_PLAY_S, Laying, card_of
from referee.table.seats import Credit, Seats, guess
from referee.watchers.vandtia.hands import Hands

# From this clarity on, an arm is plainly one player's.
PLAIN: Final = 0.6
# An equal card that comes later than this, or after a draw, is an insertion of the player's own.
_ONE_BY_ONE_S: Final = 1.45


@dataclass(frozen=True)
class Run:
    layings: tuple[Laying, ...]  # bottom first
    by: Credit
    may_hide_one: bool  # another card may have come and been covered while the pile was out of sight
    from_row: Seat | None  # whose face-up card it was
    seemed: Seat | None = None  # whose the arm looked like, if the hands' pauses spoke for another's

    @property
    def top(self) -> Laying:
        return self.layings[-1]

    @property
    def t(self) -> float:
        return self.top.t

    @cached_property
    def cards(self) -> Cards:
        """Empty for a card that could not be read."""
        return tuple(card for card in map(card_of, self.layings) if isinstance(card, Card))

    @property
    def taken_back(self) -> bool:
        return self.top.taken_back


def landed(laying: Laying) -> float:
    """A card under a flat hand landed well before it was seen."""
    return laying.t - min(max(laying.hidden_s - 0.25, 0), 0.5)


def pile_acts(
    heaps: Sequence[Heap], from_rows: Mapping[Laying, Seat], seats: Seats, hands: Hands, inserts: bool
) -> list[Run | Clearing]:
    acts: list[Run | Clearing] = []
    for heap in heaps:
        clearings = {clearing.top: clearing for clearing in heap.clearings}
        for laying in heap.history:
            run, last = _run(laying, from_rows.get(laying), seats, hands), acts[-1] if acts else None
            if isinstance(last, Run) and _continues(last, run, hands, inserts):
                by = max(
                    last, run, key=lambda each: (any(card.whole for card in each.layings), each.by.clarity)
                ).by
                row = last.from_row if run.from_row is None else run.from_row
                acts[-1] = Run((*last.layings, laying), by, last.may_hide_one, row, last.seemed)
            else:
                acts.append(run)
            acts += [clearings[laying]] if laying in clearings else []
    acts.sort(key=lambda act: act.t)
    return [
        _without_strays(act, following) if isinstance(act, Run) else act
        for act, following in zip(acts, [*acts[1:], None], strict=False)
    ]


def _run(laying: Laying, row: Seat | None, seats: Seats, hands: Hands) -> Run:
    by, hider = _credit(laying, seats, hands) if row is None else Credit(row, 1), seats.whose(laying.hider)
    alone = laying.hidden_s < UNSEEN_PLAY_S or not (
        hands.on_pile(laying.t - laying.hidden_s, laying.t - 0.3) - {by.seat}
        or laying.second_reach
        or (hider.certain and hider.seat != by.seat)
    )
    unexplained = laying.found or laying.after_gap or laying.after_unread
    unexplained |= laying.hidden_s > 2 * UNSEEN_PLAY_S or not alone
    arm = seats.whose(laying.reach)
    return Run((laying,), by, unexplained, row, arm.seat if arm.certain and arm.seat != by.seat else None)


def _credit(laying: Laying, seats: Seats, hands: Hands) -> Credit:
    """If the card was read only as the hand left, that is the hand that had been on the pile."""
    by = seats.whose(laying.reach)
    if by.clarity > PLAIN:
        return by
    hider, stopped = seats.whose(laying.hider), hands.on_pile(laying.t - 0.7, laying.t + 0.1)
    if len(stopped) == 1 and (by.seat in stopped or (hider.certain and hider.seat in stopped)):
        return Credit(stopped.pop(), PLAIN)
    if by.certain:
        return by
    return guess(stopped.pop()) if len(stopped) == 1 else guess(hider.seat) if hider.certain else by


def _continues(run: Run, next_card: Run, hands: Hands, inserts: bool) -> bool:
    last, new = run.top, next_card.top
    if not (run.cards and next_card.cards) or new.on is not last or new.taken_back != last.taken_back:
        return False
    at_once = new.t - last.t < AT_ONCE_S and lies_alongside(last, new)
    same_hand, apart = run.by.seat == next_card.by.seat, landed(new) - landed(last)
    if run.cards[-1].rank is next_card.cards[0].rank:
        one_turn = not inserts and run.cards[-1].rank is not Rank.TWO
        if at_once or (one_turn and (same_hand or (not run.by.certain and apart < 1))):
            return True
        drew = apart > 1.15 and hands.at_stock(run.by.seat, last.t + 0.1, new.t - 0.3)
        return same_hand and apart < _ONE_BY_ONE_S and not drew
    if new.taken_back:
        return at_once or (same_hand and apart < _ONE_BY_ONE_S)
    if run.cards[-1].rank in (Rank.TWO, Rank.TEN):
        return False  # the same player goes on, perhaps in the same movement
    if new.t - last.t < AT_ONCE_S:
        return last.hidden_s < 0.6 or (same_hand and not run.may_hide_one)
    return same_hand and apart < 1.1 and min(run.by.clarity, next_card.by.clarity) > PLAIN


def _without_strays(run: Run, following: Run | Clearing | None) -> Run:
    """A lone corner of another rank was misread, unless the players take the cards back."""
    if (
        run.taken_back
        or (run.layings[0].on is None and isinstance(following, Clearing) and len(run.layings) < 4)
        or not run.cards
    ):
        return run
    rank = run.cards[
        max(range(len(run.cards)), key=lambda n: (run.layings[n].whole, run.layings[n].confidence))
    ].rank
    kept = (
        laying
        for laying, card in zip(run.layings, run.cards, strict=True)
        if laying.whole or card.rank is rank
    )
    return replace(run, layings=tuple(kept))
