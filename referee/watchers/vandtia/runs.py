"""Groups the cards that came to the pile into the runs that one player laid as one move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

from referee.rules import Card, Cards, Rank, Seat
from referee.table.arms import Reach
from referee.table.heap import Clearing, Heap, lies_alongside
from referee.table.laying import AT_ONCE_S, UNSEEN_PLAY_S, Laying, card_of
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
    decks: int
    rivals: frozenset[Seat]  # others whose arms may have brought it
    agreement: float = 1  # how clear it is that one arm brought all its cards
    all_from_row: bool = False  # each of its cards was seen to leave that row
    unearthed: tuple[Laying, ...] = ()  # lower cards of the fan, which showed only as the next move was made

    @property
    def top(self) -> Laying:
        return self.layings[-1]

    @property
    def t(self) -> float:
        return self.top.t

    @property
    def times(self) -> list[float]:
        return [laying.t for laying in self.layings]

    @cached_property
    def cards(self) -> Cards:
        """Empty for a card that could not be read. One that shows more often than it exists has moved."""
        read = [card for card in map(card_of, self.unearthed + self.layings) if isinstance(card, Card)]
        return tuple(card for n, card in enumerate(read) if read[n:].count(card) <= self.decks)

    @property
    def taken_back(self) -> bool:
        return self.top.taken_back

    @property
    def went_together(self) -> bool:
        """Whether its cards, all well read, were taken back in one movement."""
        went = self.top.last_seen
        return self.taken_back and all(
            each.confidence > 0.98 and abs(each.last_seen - went) < AT_ONCE_S for each in self.layings
        )

    @property
    def suspect(self) -> bool:
        """Whether it may be no move: a feint, an old corner come to light, or an old card pushed."""
        return not any(each.released and each.whole and not each.is_twin for each in self.layings)

    @property
    def plain_corner(self) -> bool:
        """Whether it is one card, and surely a new one, though only a corner of it can be read."""
        top = self.top
        old = any(each.lies_as(top, 0.3) for each in top.below)
        new = self.decks == 1 and not (top.under or top.is_twin or top.showed_earlier or old)
        brought = top.reach is not None and top.reach.clarity > PLAIN and not top.handless
        return len(self.layings) == 1 and new and brought and top.confidence > 0.98 and top.free_s > 0.45

    @property
    def plainly_mixed(self) -> bool:
        """Whether one hand has surely laid different ranks. An old card's corner has no new rank."""
        first, top = self.layings[0], self.top
        if self.may_hide_one or self.agreement < 0.8 or first.rank == top.rank or top.t > first.t + 0.95:
            return False
        old = {each.rank for each in first.below}
        return top.whole and all(
            each.left_lying
            and each.confidence > 0.98
            and not each.is_twin
            and (each.whole or each.rank not in old)
            for each in self.layings
        )


def landed(laying: Laying) -> float:
    """A card under a flat hand landed well before it was seen."""
    return laying.t - min(max(laying.hidden_s - 0.25, 0), 0.5)


def pile_acts(
    heaps: Sequence[Heap], from_rows: Mapping[Laying, Seat], seats: Seats, hands: Hands, inserts: bool
) -> list[Run | Clearing]:
    acts: list[Run | Clearing] = []
    for heap in heaps:
        clearings = {clearing.top: clearing for clearing in heap.clearings}
        for n, laying in enumerate(heap.history):
            companion, last = _companion(laying, heap.history[n + 1 : n + 4]), acts[-1] if acts else None
            pushed = _was_pushed(laying, heap.history[max(0, n - 1) : n + 3])
            if pushed or (heap.stack.has_twins and _peeks_out(laying)):
                acts += [clearings[laying]] if laying in clearings else []
                continue
            if (
                companion
                and companion.card == laying.card
                and abs(companion.centre - laying.centre) < heap.height / 10
            ):
                continue
            equal = companion is not None and companion.rank == laying.rank
            swept = last.taker if isinstance(last, Clearing) else None
            by = _credit(companion if companion and equal else laying, swept, seats, hands)
            run = _run(laying, by, from_rows.get(laying), seats, hands, heap)
            if not isinstance(last, Run):
                acts.append(run)
            elif companion and not equal and _is_unearthed(laying, last):
                acts[-1] = replace(last, unearthed=(*last.unearthed, laying))
            elif _continues(last, run, hands, inserts):
                acts[-1] = _joined(last, run)
            else:
                acts.append(run)
            acts += [clearings[laying]] if laying in clearings else []
    acts.sort(key=lambda act: act.t)
    return [
        _without_strays(act, following) if isinstance(act, Run) else act
        for act, following in zip(acts, [*acts[1:], None], strict=False)
    ]


def _joined(run: Run, card: Run) -> Run:
    by = max(run, card, key=lambda each: (any(laying.whole for laying in each.layings), each.by.clarity)).by
    agreement = min(run.by.clarity, card.by.clarity) * (run.by.seat == card.by.seat)
    fanned = run.top.rank == card.top.rank and not (run.top.whole and card.top.whole)
    return replace(
        run,
        layings=(*run.layings, card.top),
        by=by,
        from_row=run.from_row if card.from_row is None else card.from_row,
        all_from_row=run.all_from_row and card.all_from_row,
        agreement=min(run.agreement, 1 if fanned else agreement),
    )


def _companion(corner: Laying, later: Sequence[Laying]) -> Laying | None:
    """The whole card that a lone corner showed with."""
    at_once = (each for each in later if each.whole and each.t < corner.t + AT_ONCE_S)
    return None if corner.whole else next(at_once, None)


def _was_pushed(laying: Laying, near: Sequence[Laying]) -> bool:
    """Whether what seemed a twin is the top itself, shoved by the card that came just then."""
    shoved = any(
        each.whole and each.card != laying.card and abs(each.t - laying.t) < AT_ONCE_S for each in near
    )
    below = laying.on and (laying.on.on if laying.on.t > laying.t - AT_ONCE_S else laying.on)
    return shoved and below is not None and below.card == laying.card


def _peeks_out(laying: Laying) -> bool:
    """Whether what seemed a twin is only an old card that shows again, after the pile was pushed."""
    return (laying.slipped_under or not laying.whole) and laying.is_twin


def _is_unearthed(corner: Laying, last: Run) -> bool:
    """Whether it belongs to the last run, and came out as the pile was brushed."""
    return corner.rank == last.top.rank and not (corner.taken_back or last.taken_back or corner.reach is None)


def _run(laying: Laying, by: Credit, row: Seat | None, seats: Seats, hands: Hands, heap: Heap) -> Run:
    by, hider = by if row is None else Credit(row, 1), seats.whose(laying.hider)
    alone = laying.hidden_s < UNSEEN_PLAY_S or not (
        hands.on_pile(laying.t - laying.hidden_s, laying.t - 0.3) - {by.seat}
        or laying.second_reach
        or (hider.certain and hider.seat != by.seat)
    )
    # Cards are carried past the pile at every draw, so white alone means little while the top shows.
    # With two decks, what shows may be its twin.
    unread = laying.after_other_card and (laying.hidden_s > 0.35 or laying.on is None or heap.stack.has_twins)
    unexplained = laying.found or laying.after_long_gap or unread
    unexplained |= laying.hidden_s > 2 * UNSEEN_PLAY_S or not alone
    if laying.on and (strays := laying.on.stray_corners):
        unexplained |= not strays <= {each.card for each in heap.history if each.t < laying.t + 0.5}
    arms = (seats.whose(laying.reach), *[hider] * laying.after_gap)
    rivals = frozenset(arm.seat for arm in arms if arm.certain) - {by.seat}
    return Run(
        (laying,), by, unexplained, row, 1 + heap.stack.has_twins, rivals, all_from_row=row is not None
    )


def _credit(laying: Laying, swept: Reach | None, seats: Seats, hands: Hands) -> Credit:
    """If the card was read only as the hand left, that is the hand that had been on the pile.

    `swept` is the arm that had just cleared it, which has hidden the place but brought nothing.
    """
    by = seats.whose(laying.reach)
    if by.clarity > PLAIN:
        return by
    if swept and laying.hider is swept and laying.reach and laying.reach.home is not None:
        return Credit(by.seat, max(by.clarity, 0.5))
    hider, stopped = seats.whose(laying.hider), hands.on_pile(laying.t - 0.7, laying.t + 0.1)
    below = laying.on
    if below and laying.reach and below.t > laying.t - 1.2 and (last := seats.whose(below.reach)).certain:
        # The hand that laid the last card may linger, and have hidden the pile ever since.
        newcomers = hands.came_to_pile(below.t, laying.t + 0.1) - {last.seat}
        arms = (by.seat, seats.whose(laying.second_reach).seat if laying.second_reach else None)
        if len(newcomers) == 1 and (seat := newcomers.pop()) in arms:
            return Credit(seat, PLAIN if seats.is_settled(laying.reach) else 0.5)
        if by.seat != last.seat and by.clarity > 0.4:
            return by
    if len(stopped) == 1 and (by.seat in stopped or (hider.certain and hider.seat in stopped)):
        return Credit(stopped.pop(), PLAIN if seats.is_settled(laying.reach or laying.hider) else 0.5)
    if by.certain:
        return by
    return guess(stopped.pop()) if len(stopped) == 1 else guess(hider.seat) if hider.certain else by


def _continues(run: Run, next_card: Run, hands: Hands, inserts: bool) -> bool:
    last, new = run.top, next_card.top
    below = next((each for each in new.below if each is last or not _peeks_out(each)), None)
    if not (run.cards and next_card.cards) or below is not last or new.taken_back != last.taken_back:
        return False
    at_once = new.t - last.t < AT_ONCE_S and lies_alongside(last, new)
    same_hand, apart = run.by.seat == next_card.by.seat, landed(new) - landed(last)
    if run.cards[-1].rank is next_card.cards[0].rank:
        one_turn = not inserts and run.cards[-1].rank is not Rank.TWO
        if at_once or (one_turn and (same_hand or (not run.by.certain and apart < 1))):
            return True
        apart = min(apart, hands.came_at(run.by.seat, new) + 0.3 - landed(last))
        drew = apart > 1.15 and hands.at_stock(run.by.seat, last.t + 0.1, new.t - 0.3)
        return same_hand and apart < _ONE_BY_ONE_S and not drew
    if new.taken_back:
        peeked = not new.whole and next_card.by.clarity < PLAIN and abs(new.last_seen - last.last_seen) < 0.1
        return at_once or ((same_hand or peeked) and apart < _ONE_BY_ONE_S)
    if run.cards[-1].rank in (Rank.TWO, Rank.TEN):
        return False  # the same player goes on, perhaps in the same movement
    if new.t - last.t < AT_ONCE_S:
        return last.hidden_s < 0.6 or (same_hand and not run.may_hide_one)
    return same_hand and apart < 1.1 and min(run.by.clarity, next_card.by.clarity) > PLAIN


def _without_strays(run: Run, following: Run | Clearing | None) -> Run:
    """A lone corner of another rank was misread, unless the players take the cards back."""
    if (
        run.taken_back
        or run.plainly_mixed
        or (run.layings[0].on is None and isinstance(following, Clearing) and len(run.layings) < 4)
        or not run.cards
    ):
        return run
    rank = max(run.layings, key=lambda laying: (laying.whole, laying.confidence)).rank
    return replace(run, layings=tuple(each for each in run.layings if each.whole or each.rank == rank))
