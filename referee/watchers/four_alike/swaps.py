"""Works out who swapped what with the centre, though arms cross and hide it.

Three things are weighed: whose arm was at each card; that a card is mostly laid where, and about when,
another is taken; and that only the player who took a card can give it again.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from referee.table.exchanges import SWAP_S, Exchange
from referee.table.seats import Credit, Seats
from referee.table.spread import Stay
from referee.watchers.four_alike.centre import Fan

Odds = list[float]  # by seat
Half = tuple[Stay, bool]  # with whether it was given, or taken

# Costs are in the logarithm of how unlikely something is.
_ALONE: Final = 2.8
_PUT_RIGHT_S: Final = 7.0


@dataclass(frozen=True, slots=True)
class Swapped:
    exchange: Exchange
    by: Credit

    @property
    def t(self) -> float:
        return self.exchange.t


def find_swaps(
    centre: Sequence[Stay], dealt: Sequence[Stay], fans: Sequence[Fan], seats: Seats
) -> list[Swapped]:
    count = seats.count
    arms = {(s, True): seats.whose(s.laying.reach).odds(count) for s in centre if s not in dealt}
    arms |= {(s, False): seats.whose(s.taker).odds(count) for s in centre if s.left is not None}
    owners = {stay.card: fan.whose(seats).odds(count) for fan in fans for stay in fan.stays}
    links: dict[Half, Half] = {}
    for stay in sorted(centre, key=lambda stay: stay.laying.t):
        if earlier := [
            s for s in centre if s.card == stay.card and s.left is not None and s.left < stay.laying.t
        ]:
            links[stay, True], links[earlier[-1], False] = (earlier[-1], False), (stay, True)

    odds, partners = dict(arms), dict[Half, Half]()
    for _ in range(2):
        told = {half: _both(arms[half], odds.get(partners.get(half))) for half in arms}  # type: ignore[arg-type]
        for half in arms:
            hint = told.get(links[half]) if half in links else None if half[1] else owners.get(half[0].card)
            odds[half] = _both(arms[half], hint and [0.95 * p + 0.05 / count for p in hint])
        partners = _pair_up(odds)

    swaps = []
    for (stay, given), own in odds.items():
        partner = partners.get((stay, given))
        if not stay.laying.released and (partner is None or partner[0] is stay):
            continue  # a feint
        if given or partner is None:
            second, first = sorted(both := _both(own, partner and odds[partner]))[-2:]
            exchange = Exchange(stay, partner and partner[0]) if given else Exchange(None, stay)
            swaps.append(Swapped(exchange, Credit(both.index(first), max(0, 2 * (first - second) - 1))))
    return sorted(swaps, key=lambda swap: swap.t)


def _both(one: Odds, other: Odds | None) -> Odds:
    product = [a * b for a, b in zip(one, other, strict=True)] if other else one
    total = sum(product)
    return [each / total for each in product]


def _pair_up(odds: dict[Half, Odds]) -> dict[Half, Half]:
    """The likeliest pairs first; then partners are exchanged as long as that helps."""
    gains = {
        (given, taken): 2 * _ALONE - cost
        for given in odds
        if given[1]
        for taken in odds
        if not taken[1] and abs(given[0].laying.t - taken[0].missed_at) < _PUT_RIGHT_S
        if (cost := _cost(given[0], taken[0], odds[given], odds[taken])) < 2 * _ALONE
    }
    partners: dict[Half, Half] = {}
    ranked, improved = sorted(gains, key=gains.__getitem__, reverse=True), True
    while improved:
        improved = False
        for given, taken in ranked:
            old_taken, old_given = partners.get(given), partners.get(taken)
            if old_taken == taken:
                continue
            lost = (gains[given, old_taken] if old_taken else 0) + (
                gains[old_given, taken] if old_given else 0
            )
            rest = (
                [(old_given, old_taken)]
                if old_given and old_taken and (old_given, old_taken) in gains
                else []
            )
            if gains[given, taken] + sum(gains[pair] for pair in rest) > lost + 1e-6:
                for half in (old_taken, old_given):
                    partners.pop(half, None)  # type: ignore[arg-type]
                for one, other in [(given, taken), *rest]:
                    partners[one], partners[other] = other, one
                improved = True
    return partners


def _cost(given: Stay, taken: Stay, giver: Odds, taker: Odds) -> float:
    assert taken.left is not None
    if given is taken and not given.laying.released:
        return 1.0
    two_players = -math.log(sum(a * b for a, b in zip(giver, taker, strict=True)))
    if given.card == taken.card:
        return 2.2 + two_players if given is taken or taken.left < given.laying.t else math.inf
    gap = max(taken.left - given.laying.t, given.laying.t - taken.missed_at, 0)
    apart = given.apart(taken.centre)
    return math.inf if gap > SWAP_S else 0.8 * gap + (apart > 0.45) * (0.5 + 0.3 * apart) + two_players
