"""Tells the cards of the centre from those that are laid aside as finished piles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Final

from referee.rules import Card, Cards, Suit, parse_card
from referee.rules.four_alike.position import PILE
from referee.table.laying import AT_ONCE_S
from referee.table.seats import Credit, Seats
from referee.table.spread import Stay
from referee.table.view import View

# In card heights.
_BESIDE: Final = 1.35
_IN_A_FAN: Final = 0.55
_TOGETHER_S: Final = 1.0
_HELD_OVER_S: Final = 1.5  # at most


@dataclass(frozen=True)
class Fan:
    """Cards laid face up together, away from the centre."""

    stays: tuple[Stay, ...]
    in_hand: bool  # it is where a player has been holding cards

    @property
    def maybe_held(self) -> bool:
        return self.in_hand or not any(stay.laying.whole for stay in self.stays)

    @cached_property
    def t(self) -> float:
        return min(stay.laying.t for stay in self.stays)

    @property
    def centre(self) -> complex:
        return sum(stay.centre for stay in self.stays) / len(self.stays)

    @cached_property
    def cards(self) -> Cards:
        """As read, from the bottom up as far as that shows."""
        return tuple(parse_card(stay.card) for stay in sorted(self.stays, key=lambda stay: stay.laying.whole))

    @cached_property
    def set_of_four(self) -> Cards:
        """All four cards of the commonest rank. Doubtful corners of a tight fan may all be misread alike."""
        surest = sorted(self.stays, key=lambda stay: -stay.laying.confidence)
        ranks = [parse_card(stay.card).rank for stay in surest]
        sure = ranks[: sum(stay.laying.confidence > 0.9 for stay in surest)]
        rank = max(ranks, key=lambda rank: (sure.count(rank), ranks.count(rank)))
        shown = tuple(dict.fromkeys(card for card in self.cards if card.rank is rank))
        return tuple(Card(rank, suit) for suit in Suit if Card(rank, suit) not in shown) + shown

    @property
    def alike(self) -> int:
        return sum(card in self.cards for card in self.set_of_four)

    def whose(self, seats: Seats) -> Credit:
        """It lies in front of its owner, who may have laid it with either hand."""
        by = max((seats.whose(stay.laying.reach) for stay in self.stays), key=lambda by: by.clarity)
        return by if by.certain else Credit(seats.at(self.centre), 0.1)

    @property
    def taken_back(self) -> bool:
        return all(stay.left is not None for stay in self.stays)


def find_centre(lying: Sequence[Stay], view: View) -> list[Stay]:
    """Of the cards that lie singly, the four nearest each other and the middle. One may be unreadable."""
    single = [s for s in lying if all(o is s or o.apart(s.centre) > _IN_A_FAN for o in lying)]
    single = sorted(single, key=lambda stay: stay.apart(view.middle))[:6]
    for count in (PILE, PILE - 1):
        for stays in combinations(single, count):
            if _lie_together(stays) and len({stay.card for stay in stays}) == count:
                return sorted(stays, key=lambda stay: stay.centre.real * (-1 if view.mirrored else 1))
    return []


def _lie_together(stays: Sequence[Stay]) -> bool:
    """In mid-game, a row may have gaps in it."""
    one, other = max(combinations(stays, 2), key=lambda pair: pair[0].apart(pair[1].centre))
    length, along = one.apart(other.centre), other.centre - one.centre
    in_a_row = all(abs(((stay.centre - one.centre) / along).imag) * length < 0.5 for stay in stays)
    return length < (5.6 if in_a_row and len(stays) == PILE else 4.2)


def sort_stays(stays: Sequence[Stay], dealt: Sequence[Stay]) -> tuple[list[Stay], list[Fan]]:
    """Those that came to the centre, which creeps, and the fans."""
    lying = [stay for stay in stays if stay not in dealt and stay.laying.left_lying]
    tops = [stay for stay in lying if stay.laying.whole and stay.left is None]
    under = [s for s in stays if s.left is None and not s.laying.left_lying and _is_under(s, tops)]
    groups = _clusters(lying + under)
    # Where a player holds cards, there is a hand on them, or they are all sorts.
    held = [stay for stay in stays if not stay.laying.released and stay.laying.rested_s > 1]
    held += [stay for group in groups if len({each.card[:-1] for each in group}) > 2 for stay in group]
    fans = []
    for group in groups:
        first, whole = group[0], any(stay.laying.whole for stay in group)
        apart = min(first.apart(stay.centre) for stay in dealt)
        # In a tight fan, only the top card may be readable.
        if (
            len(group) > 2
            or (apart > _BESIDE and len(group) == 2)
            or (apart > 1.6 and whole and not first.left)
        ):
            in_hand = sum(stay.apart(first.centre) < 0.7 for stay in held if stay not in group) > 1
            fans.append(Fan(tuple(group), in_hand))
    centre, fanned = list(dealt), {stay for fan in fans for stay in fan.stays if len(fan.stays) > 1}
    for stay in sorted(stays, key=lambda stay: stay.laying.t):
        if stay not in fanned and stay not in dealt and _in_centre(stay, [*dealt, *centre[-6:]]):
            centre.append(stay)
    centre = [stay for stay in centre if stay in dealt or not _only_over(stay, centre)]
    return centre, [fan for fan in fans if fan.stays[0] not in centre]


def with_called(fans: Sequence[Fan], called: Sequence[Fan]) -> list[Fan]:
    """Fans that were called fouls stay as they were read, unless the fourth card has shown after all."""

    def same(one: Fan, other: Fan) -> bool:
        return not set(one.stays).isdisjoint(other.stays)

    upheld = [old for old in called if not any(fan.alike == PILE for fan in fans if same(fan, old))]
    return upheld + [fan for fan in fans if not any(same(fan, old) for old in upheld)]


def _only_over(stay: Stay, others: Sequence[Stay]) -> bool:
    """Whether it was held over a card that lay there before and after, or was a misread corner of that."""
    own = stay.laying
    lay = own.whole and own.left_lying and own.last_seen > own.t + _HELD_OVER_S
    return not lay and any(
        other is not stay
        and other.laying.t < own.t + 0.2
        and other.laying.last_seen >= own.last_seen
        and other.laying.whole
        and other.laying.left_lying
        and other.apart(stay.centre) < 0.45
        for other in others
    )


def _is_under(corner: Stay, tops: Sequence[Stay]) -> bool:
    """Whether it came with an equal card that lies free. At the edge, a hand may seem to hold it."""
    return not corner.laying.whole and any(
        top.laying.rank == corner.laying.rank
        and abs(top.laying.t - corner.laying.t) < AT_ONCE_S
        and top.apart(corner.centre) < 2 * _IN_A_FAN
        for top in tops
    )


def _in_centre(stay: Stay, others: Sequence[Stay]) -> bool:
    return any(stay.apart(other.centre) < _BESIDE for other in others)


def _clusters(stays: Sequence[Stay]) -> list[list[Stay]]:
    """Cards that overlap, and came together. One of the same rank may have been read later."""
    gone: list[list[Stay]] = []
    groups: list[list[Stay]] = []
    for stay in sorted(stays, key=lambda stay: stay.laying.t):
        earlier, groups, joined = groups, [], []
        for group in earlier:
            lying = [other for other in group if other.left is None or other.left > stay.laying.t]
            together = stay.laying.t - group[0].laying.t < _TOGETHER_S
            alike = len(group) > 1 and {other.card[0] for other in group} == {stay.card[0]}
            if (together or alike) and any(other.apart(stay.centre) < _IN_A_FAN for other in lying):
                joined += group  # the two ends of a wide fan are joined by a card between them
            else:
                (groups if lying else gone).append(group)
        groups.append(sorted([*joined, stay], key=lambda stay: stay.laying.t))
    return gone + groups
