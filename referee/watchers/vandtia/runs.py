"""Groups the cards that came to the pile into the runs that one player laid as one move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from referee.rules import Card, Cards, Rank
from referee.rules.cards import ranks_in
from referee.table.heap import AT_ONCE_S, Clearing, Heap, lies_alongside
from referee.table.laying import UNSEEN_PLAY_S, Laying, card_of
from referee.table.seats import Credit, Seats, guess
from referee.watchers.vandtia.hands import Hands

# An equal card that comes later than this, or after a draw, is an insertion of the player's own.
_ONE_BY_ONE_S: Final = 1.45


@dataclass(frozen=True, slots=True)
class Run:
    layings: tuple[Laying, ...]  # bottom first
    by: Credit
    # Another card may have come and been covered while the pile was out of sight.
    may_hide_one: bool = False

    @property
    def top(self) -> Laying:
        return self.layings[-1]

    @property
    def t(self) -> float:
        return self.top.t

    @property
    def cards(self) -> Cards:
        """Empty for a card that could not be read."""
        return tuple(card for card in map(card_of, self.layings) if isinstance(card, Card))

    @property
    def taken_back(self) -> bool:
        return self.top.taken_back


def landed(laying: Laying) -> float:
    """A card under a flat hand landed well before it was seen."""
    return laying.t - min(max(laying.hidden_s - 0.25, 0), 0.5)


def pile_acts(heaps: Sequence[Heap], seats: Seats, hands: Hands, inserts: bool) -> list[Run | Clearing]:
    acts: list[Run | Clearing] = []
    for heap in heaps:
        clearings = {clearing.top: clearing for clearing in heap.clearings}
        for laying in heap.history:
            run, last = _run(laying, seats, hands), acts[-1] if acts else None
            if isinstance(last, Run) and _continues(last, run, hands, inserts):
                by = max(last.by, run.by, key=lambda by: by.clarity)
                acts[-1] = Run((*last.layings, laying), by, last.may_hide_one)
            else:
                acts.append(run)
            # Cards that were taken back may lie between the top and its clearing, in the history.
            acts += [clearings[laying]] if laying in clearings else []
    acts.sort(key=lambda act: act.t)
    for n, act in enumerate(acts):
        from_bare = (
            isinstance(act, Run)
            and act.layings[0].on is None
            and n + 1 < len(acts)
            and isinstance(acts[n + 1], Clearing)
        )
        acts[n] = _without_strays(act) if isinstance(act, Run) and not from_bare else act
    return acts


def _run(laying: Laying, seats: Seats, hands: Hands) -> Run:
    by, hider = _credit(laying, seats, hands), seats.whose(laying.hider)
    others = hands.on_pile(laying.t - laying.hidden_s, laying.t - 0.3) - {by.seat}
    alone = not (others or laying.second_reach or (hider.certain and hider.seat != by.seat))
    return Run(
        (laying,),
        by,
        laying.found or laying.after_gap or laying.hidden_s > UNSEEN_PLAY_S * (2 if alone else 1),
    )


def _without_strays(run: Run) -> Run:
    """A corner of another rank was misread, unless the players take the cards back."""
    if (
        run.taken_back
        or len({card.rank for card in run.cards}) < 2
        or all(each.whole for each in run.layings)
    ):
        return run
    best = max(run.layings, key=lambda laying: (laying.whole, laying.confidence))
    return replace(
        run,
        layings=tuple(
            each
            for each in run.layings
            if each.whole or ranks_in((card_of(each),)) == ranks_in((card_of(best),))
        ),
    )


def _credit(laying: Laying, seats: Seats, hands: Hands) -> Credit:
    """If the card was read only as the hand left, that is the hand that had been on the pile."""
    by = seats.whose(laying.reach)
    if by.clarity > 0.6:
        return by
    hider, stopped = seats.whose(laying.hider), hands.on_pile(laying.t - 0.7, laying.t + 0.1)
    if len(stopped) == 1 and (by.seat in stopped or (hider.certain and hider.seat in stopped)):
        return Credit(stopped.pop(), 0.6)
    if by.certain:
        return by
    return guess(stopped.pop()) if len(stopped) == 1 else guess(hider.seat) if hider.certain else by


def _continues(run: Run, next_card: Run, hands: Hands, inserts: bool) -> bool:
    last, new = run.top, next_card.top
    if not (run.cards and next_card.cards) or new.on is not last or new.taken_back != last.taken_back:
        return False
    at_once = new.t - last.t < AT_ONCE_S and lies_alongside(last, new)
    same_hand, apart = run.by.seat == next_card.by.seat, landed(new) - landed(last)
    if run.cards[-1].rank is not next_card.cards[0].rank:
        if new.taken_back:
            return at_once or (same_hand and apart < _ONE_BY_ONE_S)
        # After a 2 or a 10 the same player goes on, perhaps in the same movement.
        plays_again = run.cards[-1].rank in (Rank.TWO, Rank.TEN)
        plainly = min(run.by.clarity, next_card.by.clarity) > 0.6 and same_hand and apart < 0.8
        plainly &= not at_once
        return not plays_again and (plainly or (at_once and last.hidden_s < 0.6))
    drew = hands.at_stock(run.by.seat, last.t + 0.1, new.t - 0.3)
    return (
        at_once
        or (same_hand and apart < _ONE_BY_ONE_S and not drew)
        or (not inserts and (same_hand or (not run.by.certain and apart < 1)))
    )
